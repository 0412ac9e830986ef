"""The Test tab, which asks the bots."""
