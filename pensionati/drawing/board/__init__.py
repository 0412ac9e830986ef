"""The town, and still pictures of a game."""
