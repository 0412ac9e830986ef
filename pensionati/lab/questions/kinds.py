"""Every question that can be asked, by the kind of its result."""

from pensionati.lab.answers.answer import Answer
from pensionati.lab.questions import comparison, health, readings, sweeps, worth
from pensionati.lab.questions.comparison import Comparison, ask_comparison
from pensionati.lab.questions.cross_checks import CrossCheck, ask_cross_check
from pensionati.lab.questions.health import Health, ask_health
from pensionati.lab.questions.readings import Readings, ask_readings
from pensionati.lab.questions.sweeps import Sweep, ask_sweep
from pensionati.lab.questions.worth import Worth, ask_worth

_USUAL: dict[type[Answer], int] = {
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
