"""Every question that can be asked, by the kind of its result."""

from pensionati.lab.answers.answer import Answer
from pensionati.lab.exploits.exploit import Exploit
from pensionati.lab.exploits.search import ask_exploit
from pensionati.lab.questions import comparison, cross_checks, health, readings, sweeps, worth
from pensionati.lab.questions.comparison import BUDGET, Comparison, Comparisons, ask_comparison
from pensionati.lab.questions.cross_checks import CrossCheck, ask_cross_check
from pensionati.lab.questions.health import ask_health
from pensionati.lab.questions.health_answer import Health
from pensionati.lab.questions.readings import Readings, ask_readings
from pensionati.lab.questions.sweeps import Sweep, ask_sweep
from pensionati.lab.questions.worth import Worth, ask_worth

GAMES = {
    Comparison.kind: comparison.GAMES,
    Health.kind: health.BUDGET,
    CrossCheck.kind: cross_checks.GAMES,
    Sweep.kind: sweeps.GAMES,
    Readings.kind: readings.GAMES,
    Worth.kind: worth.GAMES,
    Exploit.kind: 0,  # It takes as many as the length of the games allows.
}
KINDS: dict[str, type[Answer]] = {
    answer.kind: answer
    for answer in (Comparison, Comparisons, Health, CrossCheck, Sweep, Readings, Worth, Exploit)
}

__all__ = [
    "BUDGET",
    "GAMES",
    "KINDS",
    "ask_comparison",
    "ask_cross_check",
    "ask_exploit",
    "ask_health",
    "ask_readings",
    "ask_sweep",
    "ask_worth",
]
