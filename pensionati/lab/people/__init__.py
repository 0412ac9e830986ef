"""People’s games as figures beside the bots’, and length in minutes."""
