"""Lessons and puzzles: a staged position, a goal, and the search that proves it can be met."""
