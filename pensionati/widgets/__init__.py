"""The table and its panels. They keep no game state: all is redrawn from the game."""
