"""Training a bot for one set of rules: the games, their workers, and keeping the result."""
