"""The games of a playtest, with their tables and summary."""
