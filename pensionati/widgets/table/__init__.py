"""The table: a game to play by clicking."""
