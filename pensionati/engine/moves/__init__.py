"""One unit for each kind of move."""

from pensionati.engine.moves.end import End
from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.light import Light
from pensionati.engine.moves.mug import Cane, Mug, Yield
from pensionati.engine.moves.police import Police
from pensionati.engine.moves.push import Push
from pensionati.engine.moves.ride import Alight, Bus, Taxi
from pensionati.engine.moves.walk import Walk

__all__ = ["STANDARD_KINDS", "Alight", "Bus", "Cane", "End", "Light", "Mug", "Police", "Push"]
__all__ += ["Taxi", "Walk", "Yield"]

STANDARD_KINDS: tuple[MoveKind, ...] = (
    *(Walk(), Light(), Taxi(), Bus(), Police(), Mug(), Push()),
    *(Alight(), Cane(), Yield(), End()),
)
