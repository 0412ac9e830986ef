"""The parts of the rulebook: its chapters, its worked examples and their pictures."""
