"""Whether what a player is shown, or what everyone sees happen, depends on something hidden."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random

from pensionati.engine.chance import Chance, Seeded
from pensionati.engine.history.events import Record, as_seen
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.turn import advance, set_up
from pensionati.engine.rules.house_rule import LIMITS
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.draft import Draft
from pensionati.engine.state.parts import EVERYONE
from pensionati.engine.state.position import ARRIVALS, Position
from pensionati.engine.state.tiles import Tile
from pensionati.lab.checking.faults import FaultLog, Scene
from pensionati.lab.checking.probing import reason_against
from pensionati.lab.checking.redealing import (
    TradedChance,
    secrets_from,
    trade_tiles,
    with_other_secrets,
    with_trades,
)
from pensionati.words import HouseRuleError, Text

_MAY_BE_MEANT = ("sides", "ending")
"""A secret ally, or an end that comes by surprise, may be just what the designer wants."""

_Sight = dict[str, object]


class LeakFinder:
    """Deals again what is hidden, and looks for a difference that ``others`` alone do not make."""

    def __init__(self, others: Rules, log: FaultLog, rng: Random) -> None:
        self._others, self._log, self._rng = others, log, rng

    def look_at_decision(
        self, scene: Scene, legal: Sequence[Move], refused: Sequence[Move]
    ) -> None:
        """What the player to move is shown, with the reasons against some refused moves."""
        position, rng = scene.entry.position, self._rng
        seat, real = position.to_move, _shown_to_mover(position, refused, legal)
        offered = [id for move in legal for id in move.tiles]
        twins = {"tiles": with_trades(position, trade_tiles(position, seat, rng, offered))}
        if secrets_from(position, seat):
            twins["secrets"] = with_other_secrets(position, seat, rng)
        for hidden, twin in twins.items():
            with suppress(HouseRuleError):  # Errors are sought in the samples that bots make.
                found = _differences(real, _shown_to_mover(twin, refused))
                if found and can_be_played_under(position, self._others):
                    under = (it.under(self._others) for it in (position, twin))
                    theirs = _differences(*(_shown_to_mover(it, refused) for it in under))
                    found = [what for what in found if what not in theirs]
                # Where the moves differ, so do their prices and the reasons against them.
                for what in found[:1] if "moves" in found else found:
                    self._tell("shown", what, hidden, scene)

    def look_at_move(self, scene: Scene) -> None:
        """What everyone sees of the scene's move."""
        position, move = scene.entry.position, scene.move
        assert move

        def play(start: Position, trades: Mapping[int, int], chance: Chance) -> Draft | None:
            made = move._replace(tiles=tuple(trades.get(id, id) for id in move.tiles))
            if start is position:
                return advance(start, move, chance)
            legal = start.legal_moves()
            if not trades and getattr(start.question, "secret", False):
                made = self._rng.choice([it for it in legal if not it.tiles] or [made])
            return advance(start, made, chance) if made in legal else None

        self._look_at_step(scene, scene.entry.draws, play)

    def look_at_set_up(self, scene: Scene, draws: int) -> None:
        """``scene`` is the deal, which took so many draws."""
        self._look_at_step(scene, draws, lambda start, _, chance: set_up(start, chance))

    def _look_at_step(
        self,
        scene: Scene,
        draws: int,
        step: Callable[[Position, Mapping[int, int], Chance], Draft | None],
    ) -> None:
        position, rng = scene.entry.position, self._rng

        def compare(start: Position, hidden: str) -> tuple[list[str], list[Draft]]:
            if not (real := step(start, {}, Seeded(scene.seed, draws))):
                return [], []
            if hidden == "tiles":
                trades = trade_tiles(start, None, rng, records=real.records)
                twin, rolls = with_trades(start, trades), None
            else:
                trades, rolls = {}, rng
                twin = with_other_secrets(start, None, rng, but=_revealed(real))
            chance = TradedChance(Seeded(scene.seed, draws), real.records, trades, rolls)
            if not (other := step(twin, trades, chance)):
                return [], [real]
            return _differences(_made_public(real), _made_public(other)), [real, other]

        with suppress(HouseRuleError):
            found, drafts = compare(position, "tiles")
            self._note_tiles_shown(drafts[0].records if drafts else (), scene)
            # A rule that turns up other tiles goes on from what everyone has then seen.
            if found and "turned_up" not in found and not self._is_theirs(scene, compare, "tiles"):
                self._tell("public", found[0], "tiles", scene)
            if drafts and _revealed(drafts[0]):
                self._log.add("leak", "plain", Text("check.leak.reveals"), scene)
            if not (drafts and _has_secrets(drafts[0])):
                return
            found, drafts = compare(position, "secrets")
            if found and not self._is_theirs(scene, compare, "secrets"):
                self._tell("public", found[0], "secrets", scene, _fate_of_secrets(drafts))

    def _is_theirs(
        self,
        scene: Scene,
        compare: Callable[[Position, str], tuple[list[str], list[Draft]]],
        hidden: str,
    ) -> bool:
        """Whether the house rules that are not being checked give as much away here."""
        position, others = scene.entry.position, self._others
        if not (others.house_rules and can_be_played_under(position, others)):
            return False
        return any(compare(position.under(others), hidden)[0] for _ in range(20))

    def _note_tiles_shown(self, records: Sequence[Record], scene: Scene) -> None:
        for kind, who, *_ in records:
            if kind == "shown":
                text = Text("check.leak.shows_one" if who else "check.leak.shows_all")
                self._log.add("leak", "plain", text, scene)

    def _tell(self, how: str, what: str, hidden: str, scene: Scene, fate: str = "kept") -> None:
        tone = "undecided" if what in _MAY_BE_MEANT or fate == "changed" else "problem"
        fact = Text(f"check.leak.{how}", what=what, hidden=hidden)
        advice = Text(f"check.leak.{hidden}_{fate}")
        self._log.add("leak", "plain" if fate == "gone" else tone, Text.join([fact, advice]), scene)


def can_be_played_under(position: Position, rules: Rules) -> bool:
    """Not if it waits for the answer to a question that these rules do not have."""
    return position.phase == "act" or position.phase in rules.referee.questions


def _differences(one: _Sight, other: _Sight) -> list[str]:
    return [what for what in one if one[what] != other[what]]


def _shown_to_mover(
    position: Position, refused: Sequence[Move], legal: Sequence[Move] = ()
) -> _Sight:
    referee, rules, players = position.referee, position.rules, position.players
    moves, asked = legal or position.legal_moves(), position.question
    if asked and asked.answer:
        # Tiles that are offered as answers are shown on purpose, wherever they lie.
        moves = tuple(move for move in moves if not move.tiles)
        refused = ()
    known = [move for move in refused if move.kind in referee.kinds]
    return {
        "moves": set(moves),
        "prices": {move: position.price(move) for move in moves if referee.prices},
        "reasons": [reason_against(position, move, moves) for move in known],
        "prompt": asked and str(asked.prompt(position)),
        "limits": [
            referee.limit(position, colour, name, getattr(rules, name, 1))
            for colour in (players if referee.limits else ())
            for name in LIMITS
        ],
        "sides": [(position.home(colour), position.allies(colour)) for colour in players],
    }


def _made_public(draft: Draft) -> _Sight:
    """In the order in which they are told: a difference in one often brings those after it."""
    position, records = draft.position, draft.records
    seen = (as_seen(it, position.rules, None).tile for it in records if it[2] is not None)
    return {
        "ending": position.phase == "over",
        "notes": [detail for kind, who, *_, detail in records if kind == "note" and not who],
        "cash": [record for record in records if record[0] == "paid"],
        "memory": {key: it.value for key, it in position.memory.items() if it.seen_by == EVERYONE},
        "extra": {key: value for key, value in position.extra.items() if key != ARRIVALS},
        "order": position.turns,
        "asked": (position.phase, position.to_move, position.pending),
        "about": position.about,
        "board": (position.pawns, [position.referee.fronts[id] for id in position.street.values()]),
        "rolls": [detail for kind, *_, detail in records if kind == "rolled"],
        "hands": ({colour: len(ids) for colour, ids in position.hands.items()}, position.lost),
        "turned_up": [tile.id for tile in seen if isinstance(tile, Tile)],
    }


def _has_secrets(draft: Draft) -> bool:
    secret_answer = getattr(draft.before.question, "secret", False)
    return bool(
        secret_answer or secrets_from(draft.before, None) + secrets_from(draft.position, None)
    )


def _revealed(draft: Draft) -> list[str]:
    """The secret memories that a move lays open to everyone."""
    before, part = draft.before.memory, draft.position.referee.part
    return [
        key
        for key, kept in draft.position.memory.items()
        if kept.seen_by == EVERYONE != getattr(part(key), "seat", EVERYONE)
        and kept != before.get(key)
    ]


def _fate_of_secrets(drafts: Sequence[Draft]) -> str:
    """A secret that is forgotten as it comes out was meant to, as was one made and revealed."""
    real = drafts[0]
    for key in _revealed(real):
        earlier = real.before.memory.get(key)
        if not earlier or earlier.value != real.position.memory[key].value:
            return "gone"
    pairs = [
        (draft.before.memory[key], draft.position.memory.get(key))
        for draft in drafts
        for key in secrets_from(draft.before, None)
        if key not in _revealed(real)
    ]
    if any(after is None for _, after in pairs):
        return "gone"
    return "changed" if any(before != after for before, after in pairs) else "kept"
