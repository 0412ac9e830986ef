"""Every question that can be asked, by the kind of its result."""

from pensionati.lab.verdicts import comparison, health, readings, sweeps, worth
from pensionati.lab.verdicts.comparison import Comparison, ask_comparison
from pensionati.lab.verdicts.health import Health, ask_health
from pensionati.lab.verdicts.readings import Readings, ask_readings
from pensionati.lab.verdicts.repeats import CrossCheck, ask_cross_check
from pensionati.lab.verdicts.result import Result
from pensionati.lab.verdicts.sweeps import Sweep, ask_sweep
from pensionati.lab.verdicts.worth import Worth, ask_worth

_USUAL: dict[type[Result], int] = {
    Comparison: comparison.GAMES,
    Health: health.GAMES,
    CrossCheck: health.GAMES,
    Sweep: sweeps.GAMES,
    Readings: readings.GAMES,
    Worth: worth.GAMES,
}
KINDS = {result.kind: result for result in _USUAL}
GAMES = {result.kind: games for result, games in _USUAL.items()}

__all__ = [
    "GAMES",
    "KINDS",
    "ask_comparison",
    "ask_cross_check",
    "ask_health",
    "ask_readings",
    "ask_sweep",
    "ask_worth",
]
