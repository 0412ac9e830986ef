"""Lessons and puzzles to click through."""
