"""Which of the people who share a screen has it, in the players' view."""

from __future__ import annotations

from collections.abc import Sequence

from pensionati.engine.history.entries import Entry


class Cover:
    """A hand is face up from its owner's asking until the decision is another's."""

    def __init__(self) -> None:
        self.lifted_by: str | None = None

    def seat(self, entry: Entry, people: Sequence[str]) -> str | None:
        """Whose hand may be shown at this entry. One person among bots has nobody to hide from."""
        if len(people) == 1:
            self.lifted_by = None
            return people[0]
        deciding = self.lifted_by == entry.position.to_move
        if self.lifted_by not in people or not (deciding or self.lingers(entry)):
            self.lifted_by = None
        return self.lifted_by

    def lingers(self, entry: Entry) -> bool:
        """Whether a victim keeps the screen, to see what their last decision cost them."""
        who = self.lifted_by
        if who is None or who != entry.who or entry.position.to_move in (who, ""):
            return False
        return any(event.kind == "lost" and event.who == who for event in entry.events)
