"""Mending the game: targets for a set of rules, and the search for rules that meet them."""
