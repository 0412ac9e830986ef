"""Studies and answers in files."""
