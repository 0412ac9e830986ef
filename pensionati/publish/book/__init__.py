"""The parts of the rulebook: its worked examples and their pictures."""
