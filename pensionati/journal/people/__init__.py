"""People's games: the score sheet, reading it back, and people beside the bots."""
