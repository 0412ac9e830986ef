"""People’s games at the table: typing one in, and seeing them beside the bots’."""
