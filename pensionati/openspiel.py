"""The engine as an OpenSpiel game. Importing this registers ``python_pensionati``.

Its parameters are ``players`` and any option of ``Rules``. Player 0 is red, and so on in colour
order. A win is worth 1, shared among the winners. Every draw and random loss is a chance node,
whose outcome is the tile's id; the first chance node picks who begins.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import permutations, product
from random import Random
from typing import Any, Self

import pyspiel

from pensionati.bots import Bot
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.lookahead.outcomes import Script, Scripted
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.ride import FARE, drives
from pensionati.engine.moves.turn import advance
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import count
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal, deal
from pensionati.engine.state.tiles import COLOURS, Front, Tile
from pensionati.engine.state.view import View
from pensionati.words import IllegalMove, InputError, Text

__all__ = ["as_bot"]

_TYPE = pyspiel.GameType(
    short_name="python_pensionati",
    long_name="Scippatori & Pensionati",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,  # Out of rounds, nobody wins.
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
    parameter_specification={"players": 4, **Rules().options()},
)


def as_bot(make: Callable[[Any, Random], Any]) -> Bot:
    """An OpenSpiel bot as one of ours. It is built afresh for each decision.

    Args:
        make: A function of an OpenSpiel game and a ``random.Random`` that builds the bot.

    >>> bot = as_bot(lambda game, rng: pyspiel.make_uniform_random_bot(0, rng.randrange(2**31)))
    """

    def bot(view: View, rng: Random) -> Move:
        if view.rules != Rules(**view.rules.options()):  # type: ignore[arg-type]
            raise InputError(Text("lab.openspiel.options_only"))
        parameters = {"players": len(view.players), **view.rules.options()}
        game = pyspiel.load_game(_TYPE.short_name, parameters)
        state = PensionatiState(game, _beginning_at(view.guess(rng)))
        move: Move = game.moves[make(game, rng).step(state)]
        return move

    bot.__name__ = getattr(make, "__name__", "openspiel")
    return bot


class PensionatiGame(pyspiel.Game):
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        options = dict(params or {})
        players = options.pop("players", 4)
        self.rules, self.moves, self.actions = _numbered(Rules(**options))
        rules = self.rules
        check_deal(rules, players)
        # Each tile of a turn may bring an answer, a loss and two draws; then come end and alight.
        # Chance nodes count too, since OpenSpiel bounds them by the same figure.
        longest = rules.max_rounds * players * (5 * rules.tiles_per_turn + 2) + len(rules.deck) + 1
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.moves),
            max_chance_outcomes=max(rules.referee.tiles) + 1,
            num_players=players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=None,
            max_game_length=longest,
        )
        super().__init__(_TYPE, info, dict(params or {}))

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling would bring it back with none of its attributes.
        return PensionatiGame, (self.get_parameters(),)

    def new_initial_state(self) -> PensionatiState:
        players = self.num_players()
        return PensionatiState(self, _run(_Node(self.rules, ("",) * players)))

    def make_py_observer(self, kind: Any = None, params: object = None) -> _Observer:
        one_seat = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if params or (kind and not (kind.public_info and kind.private_info == one_seat)):
            raise InputError(Text("lab.openspiel.one_seat"))
        return _Observer(recalls=bool(kind and kind.perfect_recall))


class PensionatiState(pyspiel.State):
    def __init__(self, game: PensionatiGame, now: _Node) -> None:
        super().__init__(game)
        self.now = now

    def current_player(self) -> int:
        position = self.now.position
        if self.now.options or not position:
            return int(pyspiel.PlayerId.CHANCE)
        over = position.phase == "over"
        return int(pyspiel.PlayerId.TERMINAL) if over else COLOURS.index(position.to_move)

    def is_terminal(self) -> bool:
        return self.current_player() == int(pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self.get_game().actions.__getitem__, self.now.legal))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(option, 1 / len(self.now.options)) for option in sorted(self.now.options)]

    def _apply_action(self, action: int) -> None:
        now, moves = self.now, self.get_game().moves
        if action in now.options:
            script = (*now.script, now.options.index(action))
            self.now = _run(replace(now, answers=(*now.answers, int(action)), script=script))
        elif not now.options and 0 <= action < len(moves) and moves[action] in now.legal:
            self.now = _run(replace(now, move=moves[action]))
        else:
            raise IllegalMove(Text("lab.openspiel.not_legal", action=action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player != int(pyspiel.PlayerId.CHANCE):
            return str(self.get_game().moves[action])
        first = not self.now.position and not self.now.answers and action < len(COLOURS)
        return f"first {COLOURS[action]}" if first else f"tile #{action}"

    def returns(self) -> list[float]:
        position = self.now.position
        winners = count(position).winners if position and self.is_terminal() else ()
        return [(c in winners) / (len(winners) or 1) for c in COLOURS[: len(self.now.memories)]]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> PensionatiState:
        """A state that looks the same to a player, with the rest dealt as ``view.sample`` does.

        It has no history and the rivals remember nothing, since either would give their tiles away.
        """
        position = self.now.position
        if self.now.options or not position:
            raise InputError(Text("lab.openspiel.mid_draw"))
        guess = _beginning_at(_view(position, player).guess(Random(sampler())))
        memories = list(guess.memories)
        memories[player] = self.now.memories[player]
        return PensionatiState(self.get_game(), replace(guess, memories=tuple(memories)))

    def __str__(self) -> str:
        now = self.now
        return f"{now.position.as_dict() if now.position else {}}\n{now.move} {list(now.answers)}"


@dataclass(frozen=True)
class _Node:
    """A position, and the move or deal that is waiting on chance, if one is."""

    rules: Rules
    memories: tuple[str, ...]
    """All that each player has seen."""
    position: Position | None = None
    move: Move | None = None
    answers: tuple[int, ...] = ()
    script: Script = ()
    """Where each answer stood among its options."""
    options: tuple[int, ...] = ()

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        return self.rules.referee.legal_moves(self.position) if self.position else ()

    def __deepcopy__(self, memo: object) -> Self:
        return self  # OpenSpiel clones by deep copy, and this never changes.


def _run(now: _Node) -> _Node:
    """Run the waiting move or deal from its start, and stop at chance's first open question."""
    chance = Scripted(now.script)
    draft = advance(now.position, now.move, chance) if now.position and now.move else None
    position = draft.position if draft else deal(now.rules, len(now.memories), chance)
    if unanswered := chance.offered[len(now.script) :]:
        return replace(now, options=tuple(unanswered[0]))
    if not (draft and now.position):
        return _beginning_at(position)
    before = Entry(None, "start", now.position, 0)
    entry = Entry(before, "move", draft.position, 0, None, now.move, tuple(draft.records))
    memories = []
    for colour, memory in zip(COLOURS, now.memories, strict=False):
        seen = entry.seen_by(colour)
        tiles = (f", {event.kind} {_face(event.tile)}" for event in seen.events if event.tile)
        memories.append(f"{memory}{seen.who}: {seen.notation}{''.join(tiles)}\n")
    return _Node(now.rules, tuple(memories), draft.position)


def _beginning_at(position: Position) -> _Node:
    seen = (_describe(_view(position, player)) for player in range(len(position.players)))
    return _Node(position.rules, tuple(seen), position)


class _Observer:
    tensor = None

    def __init__(self, recalls: bool) -> None:
        self.recalls = recalls
        self.dict: dict[str, object] = {}

    def set_from(self, state: PensionatiState, player: int) -> None:
        """There are no tensors."""

    def string_from(self, state: PensionatiState, player: int) -> str:
        now = state.now
        present = _describe(_view(now.position, player)) if now.position else f"{COLOURS[player]}\n"
        return now.memories[player] * self.recalls + present + "chance" * bool(now.options)


def _view(position: Position, player: int) -> View:
    return Game.starting_at(position, 0).view(COLOURS[player])


def _describe(view: View) -> str:
    def faces(tiles: Any) -> str:
        return f"[{' '.join(map(_face, tiles))}]"

    lines = [
        f"{view.colour} sees round {view.round}, turn {view.turn}, {view.tiles_used} used,"
        f" {view.phase} {view.to_move}",
        *(
            f"{who} at {view.pawns[who]}, lost {view.lost[who]}, hand {faces(view.hands[who])},"
            f" loot {faces(view.loots[who])}"
            for who in view.players
        ),
        " ".join(f"{cell}={_face(front)}" for cell, front in view.street.items()),
        f"bag {view.bag_size}, box {view.box_size}, discard {faces(view.discard)}\n",
    ]
    return "\n".join(lines)


def _face(tile: Tile | Front | None) -> str:
    if isinstance(tile, Tile):
        return f"#{tile.id}"
    return f"{tile.vehicle}/{tile.colour or '-'}" if tile else "?"


@lru_cache(maxsize=4)
def _numbered(rules: Rules) -> tuple[Rules, tuple[Move, ...], dict[Move, int]]:
    """An action means the same move in every state. Equal rules share their tables."""
    moves = tuple(_all_moves(rules))
    return rules, moves, {move: action for action, move in enumerate(moves)}


def _all_moves(rules: Rules) -> Iterator[Move]:
    """Every move that could be written. It is for the engine to say which are legal."""
    town, referee = rules.town, rules.referee

    def tiles(action: str) -> list[tuple[int, ...]]:
        return [(tile.id,) for tile in rules.deck if tile.action == action]

    squares = [(cell,) for cell in town.kind if cell not in town.streets]
    simple: dict[str, tuple[Any, Any]] = {
        "end": ([()], [()]),
        "yield": ([()], [()]),
        "alight": ([()], squares),
        "cane": (tiles("cane"), [()]),
        "mug": (tiles("mug"), product(COLOURS)),
        "walk": (tiles("walk"), squares),
        "light": (tiles("light"), squares),
        "push": (product(referee.tiles), town.lanes),
        "police": (tiles("police"), permutations(town.streets, 2)),
    }
    for kind, parts in simple.items():
        yield from (Move(kind, *chosen) for chosen in product(*parts))
    for kind, fare, start in product(("taxi", "bus"), tiles(FARE), town.streets):
        payments = [ticket + fare for ticket in tiles(kind)] if rules.ride_needs_ticket else [fare]
        for stop in drives(rules, start, referee.steps[fare[0]]):
            ends = product([start], [stop], town.exits[stop]) if kind == "taxi" else [(start, stop)]
            yield from (Move(kind, *chosen) for chosen in product(payments, ends))


pyspiel.register_game(_TYPE, PensionatiGame)
