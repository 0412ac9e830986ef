"""Keeping panels' work on disk, and offering it back."""
