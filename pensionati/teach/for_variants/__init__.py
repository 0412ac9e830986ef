"""Lessons for a variant: one for each of its changes, and the shipped ones made to fit."""
