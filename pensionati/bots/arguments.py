"""What every bot asks of its arguments."""

from pensionati.engine.checks import is_number
from pensionati.engine.moves.kind import Move
from pensionati.engine.state.view import View
from pensionati.words import InputError, Text, quote

PATIENCE = 0.1, 10


def check_patience(given: object) -> float:
    least, most = PATIENCE
    if not is_number(given) or not least <= float(given) <= most:
        raise InputError(Text("bot.patience", value=quote(given)))
    return float(given)


def moves_to_choose_from(view: object, rng: object) -> tuple[Move, ...]:
    """The legal moves of a view, or an InputError if a bot cannot decide with these arguments."""
    if not isinstance(view, View):
        raise InputError(Text("bot.not_a_view", value=quote(view)))
    if not hasattr(rng, "getrandbits"):
        raise InputError(Text("bot.not_a_generator", value=quote(rng)))
    if moves := view.legal_moves():
        return moves
    if view.to_move is None:
        raise InputError(Text("bot.over"))
    if view.to_move != view.colour:
        raise InputError(Text("bot.out_of_turn", seat=view.colour, who=view.to_move))
    raise InputError(Text.join(rule.describe() for rule in view.rules.referee.missing))
