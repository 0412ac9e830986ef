"""The bot that teaches itself the rules in force: what it sees, how it judges, how it learns."""
