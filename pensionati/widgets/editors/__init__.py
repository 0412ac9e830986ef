"""The variant being edited, and the deck's editor."""
