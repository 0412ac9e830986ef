"""The planner's rules of thumb. They were tuned on the default town and deck.

Distances, money and danger are measured from the rules in play, in ``estimates``. These weights,
and the constants beside the formulas that use them, stay the same under any rules.
"""

from typing import NamedTuple, Self


class Weights(NamedTuple):
    # When to go home
    patience: float = 0.92
    """A win a round later is worth this much of a win now. Without it nobody need set out."""
    wait: float = 5.0
    """The rounds of waiting that are weighed against setting out at once."""
    long_shot: float = 0.8
    """Below this much of a fair share of wins, arriving feels like giving the game away."""
    boredom: float = 22.0
    """The rounds over which that feeling fades, and patience halves."""
    setting_out: float = 0.01
    """The chance in each round that a rival who has been idle sets out, early in the game."""
    pace: float = 0.95
    """The planner's pace in a hurry, as a share of a racer's."""
    their_pace: float = 0.9
    far: float = 4.0
    """The rounds of walking that are worth giving up a good tile for, to draw more walks."""

    # Money
    draws: float = 0.45
    """The new tiles seen for each that a turn may use."""
    lean: float = 0.25
    """The share of those draws that a run of bad luck is worth."""
    doubt: float = 1.6
    """The most tiles of one's own hand whose money at the count is in doubt."""
    spread: float = 2.0
    """How much more rivals' hands vary than their tiles alone would make them."""
    ties: float = 1.3
    """How much more often hands tie than smooth sums would, since money comes in lumps."""
    gamble: float = 1.5
    """The weight of the hope of a lucky draw, beyond what it brings on average."""
    greed: float = 1.15
    """The weight of money in hand against everything else."""

    # Getting on
    in_hand: float = 0.5
    """A step that is still in hand is worth this much of one that has been taken."""
    head_start: float = 0.7
    """The same for a step that the next turn will be spared."""

    # Mugging
    care: float = 0.55
    """The muggings that a careful walker suffers, as a share of what the traffic allows."""
    loiter: float = 2.0
    """The rounds of danger that it costs to wait on a square that faces the street."""
    fear: float = 1.15
    """The weight of the danger at the end of a turn."""
    cane: float = 0.75
    """The weight of a cane in hand."""
    mug: float = 0.3
    """The chance that a mug tile which is kept will find a victim."""
    spite: float = 1.0
    """The weight of what a mugging takes from a rival."""

    def with_patience(self, times: float) -> Self:
        """The same player, who lets so many times as many rounds go by before minding as much."""
        return self._replace(patience=self.patience ** (1 / times), boredom=self.boredom * times)


SENSIBLE = Weights()
