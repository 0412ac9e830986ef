"""Looking through a turn, and playing a game out."""
