"""Each kind of file that a user keeps: towns, decks, rules and games."""
