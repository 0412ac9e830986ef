"""Files to hand to other people, who need no Python to open them."""
