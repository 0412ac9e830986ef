"""What the printed pages need to know of house rules: what they do, where they stand, and their
pieces."""
