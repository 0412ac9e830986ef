"""Replaying a game as if other rules had held from the start."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from pensionati.display import drawer
from pensionati.engine.chance import Seeded
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.sentences import rule_changes
from pensionati.engine.lookahead.turns import turn_ended
from pensionati.engine.moves.end import END
from pensionati.engine.moves.refusals import why_not
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import check_deal
from pensionati.engine.state.staging import edits_between
from pensionati.variants.differences import GameDifference, differences
from pensionati.words import InputError, Text, quote


class Moment(NamedTuple):
    """One entry of the game as played, and where the replay stood after it."""

    number: int
    played: Entry
    imagined: Entry
    differences: Sequence[GameDifference]
    refused: bool = False
    """Whether the new rules forbid the move, so that the replay stands before it."""

    @property
    def cells(self) -> list[str]:
        named = dict.fromkeys(cell for found in self.differences for cell in found.cells)
        return [cell for cell in named if self.played.position.board.kind(cell)]

    def text(self) -> Text:
        return Text.join(difference.text for difference in self.differences)


@dataclass(frozen=True, repr=False)
class WhatIf:
    """A game beside its replay. In a notebook it shows the two where they part."""

    original: Game
    """A copy of the game as played, standing where the two part."""
    replay: Game
    """The same moves under the new rules, standing where the two part. It can be played on."""
    moments: tuple[Moment, ...]
    choices: tuple[int, ...]
    """The numbers of the moves, before the parting, at which other moves would have been legal."""

    @property
    def parting(self) -> Moment | None:
        return next((moment for moment in self.moments if moment.differences), None)

    @property
    def parts_at(self) -> int | None:
        """The number of the entry at which the games first differ: 0 for the deal; or None."""
        return self.parting.number if self.parting else None

    @property
    def stops_at(self) -> int | None:
        """The number of the first move that could not be made at all, if there is one."""
        return self.moments[-1].number if self.moments[-1].refused else None

    def change(self) -> Text:
        """How the imagined rules differ from those that the game began with."""
        old, new = self.original.start.position.rules, self.replay.rules
        told = rule_changes(old, new).values.get("changes")
        parts = [*told] if isinstance(told, list) else []
        parts += [Text("whatif.other_deck")] * (old.deck != new.deck)
        return Text.join(parts or [Text("whatif.no_change")])

    def verdict(self) -> Text:
        """Where the games part and why."""
        parting = self.parting
        if not parting:
            return Text("whatif.never")
        where = "whatif.at_move" if parting.number else "whatif.at_deal"
        return Text.join([Text(where, number=parting.number), parting.text()])

    def sequel(self) -> Text:
        """How far the same moves go after the parting, and what choices differed before it."""
        parting, last, parts = self.parting, self.moments[-1], []
        if self.choices:
            parts.append(Text("whatif.choices", count=len(self.choices), first=self.choices[0]))
        if parting and parting is not last:
            key = "whatif.stops" if last.refused else "whatif.lasts"
            parts.append(Text(key, number=last.number, why=last.text()))
        return Text.join(parts)

    def sentence(self, lang: str = "en") -> str:
        """The whole finding.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> said = what_if(Game(seed=7), hand_size=4).sentence("it")
        """
        return Text.join([self.verdict(), self.sequel()]).render(lang)

    def draw(self, *, lang: str = "en") -> Any:
        """A matplotlib figure of the two games where they part, or at the end if they never do.

        Args:
            lang: ``"en"`` or ``"it"``.

        >>> figure = what_if(Game(seed=7), hand_size=4).draw()
        """
        return drawer("side_by_side")(self, lang)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.sentence()}>"

    def _repr_png_(self) -> bytes:
        picture: bytes = self.draw()._repr_png_()
        return picture


def what_if(game: Game, rules: Rules | None = None, /, **changes: Any) -> WhatIf:
    """Replay the moves that led to a game's present, under other rules from the start.

    The deal, the draws and the losses are the same wherever they can be.

    Args:
        game: The game to replay. It is not touched.
        rules: The rules to replay it under. By default they are those now in force.
        **changes: Options to change in those rules.

    >>> what_if(Game(seed=7), hand_size=4).parts_at
    0
    """
    if not isinstance(game, Game):
        raise InputError(Text("whatif.not_a_game", value=quote(game)))
    if not isinstance(rules, Rules | None):
        raise InputError(Text("game.not_rules", value=quote(rules)))
    original = game.copy()
    line = original.entry.line()
    rules = (rules or original.rules).replace(**changes).current()
    replay = Game.starting_at(_first_position(line, rules, game.seed), game.seed, line[0].draws)
    moments = tuple(_replayed(line, replay))
    found = WhatIf(original, replay, moments, tuple(_other_choices(moments)))
    shown = found.parting or moments[-1]
    original.go_to(shown.played)
    replay.go_to(shown.imagined)
    return found


def _first_position(line: Sequence[Entry], rules: Rules, seed: int) -> Position:
    start = line[0].position
    old = start.rules
    if rules.referee.missing:
        raise InputError(Text.join(rule.describe() for rule in rules.referee.missing))
    if rules.board != old.board or [t.id for t in rules.deck] != [t.id for t in old.deck]:
        raise InputError(Text("whatif.same_town"))
    position = start.under(rules)
    freshly_dealt = (start.round, start.tiles_used) == (1, 0) and all(
        start.pawns[colour] == old.board.post and len(start.hands[colour]) == old.hand_size
        for colour in start.players
    )
    if freshly_dealt and rules.hand_size != old.hand_size:
        check_deal(rules, len(start.players))
        _deal_again(position, line, seed)
    return position


def _deal_again(position: Position, line: Sequence[Entry], seed: int) -> None:
    """Cut or fill the hands, disturbing as little as can be of what happens later."""
    met = [id for entry in line for _, _, id, _, _ in entry.records if id is not None]
    soonest = {id: at for at, id in enumerate(dict.fromkeys(met))}
    size, bag, hands = position.rules.hand_size, list(position.bag), {}
    chance = Seeded(seed)
    for colour in position.players:
        hand = sorted(position.hands[colour], key=lambda id: soonest.get(id, len(soonest)))
        bag += hand[size:]
        while len(hand) < size and bag:
            hand.append(chance.choice([id for id in bag if id not in soonest] or bag))
            bag.remove(hand[-1])
        hands[colour] = tuple(sorted(hand[:size]))
    position.hands, position.bag = hands, tuple(sorted(bag))


def _replayed(line: Sequence[Entry], replay: Game) -> Iterator[Moment]:
    yield Moment(0, line[0], replay.entry, differences(line[0], replay.entry))
    steps = [(number, entry) for number, entry in enumerate(line) if entry.kind in ("move", "edit")]
    ended_early = False
    for at, (number, entry) in enumerate(steps):
        if ended_early:
            ended_early = False
        else:
            # A turn may now end a move sooner or later, and its draws go with it.
            coming = [later for _, later in steps[at + 1 : at + 2] if later.move == END]
            answers = [answer for one in (entry, *coming) for answer in one.answers]
            if refusal := _repeat(entry, replay, answers):
                yield Moment(number, entry, replay.entry, [refusal], refused=True)
                return
            ended_early = bool(coming) and _in_turn(entry) and _turn_ended(replay.entry)
        if ended_early:
            continue
        yield Moment(number, entry, replay.entry, differences(entry, replay.entry))
        if _turn_ended(entry) and _in_turn(replay.entry) and END in replay.legal_moves():
            given = len(replay.entry.answers)
            replay.play(END, answers=entry.answers[given:])


def _repeat(entry: Entry, replay: Game, answers: list[object]) -> GameDifference | None:
    """Do again what an entry did, or say why that cannot be."""
    assert entry.parent
    before, here = entry.parent.position, replay.entry.position
    if not entry.move:
        try:
            replay.stage(**edits_between(before, entry.position))
        except InputError as error:
            return GameDifference(Text("replay_differs.no_edit", why=error.text))
        return None
    if here.to_move and here.to_move != entry.who:
        return GameDifference(
            Text("replay_differs.out_of_turn", who=entry.who, move=entry.move, other=here.to_move)
        )
    kind = here.referee.kinds.get(entry.move.kind)
    if (
        kind
        and here.to_move
        and (needed := here.referee.tiles_needed(kind)) != len(entry.move.tiles)
    ):
        why = Text("replay_differs.other_tiles", needed=needed)
        return GameDifference(
            Text("replay_differs.illegal", who=entry.who, move=entry.move, why=why)
        )
    if refusal := why_not(here, entry.move):
        said = Text("replay_differs.illegal", who=entry.who, move=entry.move, why=refusal.text)
        return GameDifference(said, refusal.cells)
    replay.play(entry.move, answers=answers)
    return None


def _turn_ended(entry: Entry) -> bool:
    return turn_ended(entry.position, entry.records)


def _in_turn(entry: Entry) -> bool:
    return entry.position.phase == "act" and not _turn_ended(entry)


def _other_choices(moments: Sequence[Moment]) -> Iterator[int]:
    for moment, following in pairwise(moments):
        if moment.differences or following.refused:
            return
        assert following.played.parent
        old, new = following.played.parent.position, moment.imagined.position
        if following.played.move and not old.referee.missing:
            offered = set(old.referee.legal_moves(old))
            if offered != set(new.referee.legal_moves(new)):
                yield following.number
