"""What is measured in games, and how a figure is judged."""
