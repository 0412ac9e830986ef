"""Plots of playtests. Every estimate is drawn with its interval."""
