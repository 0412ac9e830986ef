"""Playing many games, here or on workers."""
