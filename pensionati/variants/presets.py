"""Named sets of rules."""

from pensionati.engine.checks import one_of
from pensionati.engine.rules.rules import Rules
from pensionati.words import Text

# docs/findings.md says what the balanced rules achieve.
PRESETS: dict[str, dict[str, int]] = {
    "as_written": {},
    "balanced": {"ride_factor": 4, "arrival_bonus": 90},
}


def preset(name: str) -> Rules:
    """One of the named sets of rules.

    Args:
        name: ``"as_written"``, or ``"balanced"`` for the rules that mend their main faults.

    >>> preset("as_written") == Rules()
    True
    """
    return Rules().replace(**PRESETS[one_of(name, list(PRESETS), Text("preset.a_name"))])
