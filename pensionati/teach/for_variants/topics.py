"""What a lesson can be about: each way in which a variant differs from the game as written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from pensionati.engine.moves.kind import MoveKind
from pensionati.engine.moves.walk import crossed
from pensionati.engine.rules.guard import kinds_of
from pensionati.engine.rules.house_rule import HOOKS, LIMITS, HouseRule, answers
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import table_sizes
from pensionati.engine.state.tiles import COLOURS, Tile, name_tile
from pensionati.journal.changes import changes_between
from pensionati.teach.for_variants.scenes import opening
from pensionati.teach.played_go import PlayedGo
from pensionati.words import Text, as_text
from pensionati.words.text import catalogue

AS_WRITTEN = Rules()
_MOST_TOLD = 4
"""Of a town's changes, or of one sort of a deck's."""
_SPLIT = ("limit_for", "move_kinds", "why_not_players", "rulebook_paragraphs")
"""The hooks that a rule's parts leave nothing of to show."""
_STEPS = 2
"""Those of the tile by which a limit on walks or rides is told."""
_DEALS = 6
_NOTABLY = 1.1
"""A player would not notice a tile that is less than so many times as common."""


class LessonTopic:
    """Something to be shown by a go. Unless it has rules ``without`` it, it says if one does."""

    name: str
    """It seeds the search."""
    title: Text
    words: Text
    without: Rules | None = None
    alone: Rules | None = None
    """The rules with this change and no other, but for the town and the deck."""
    spots: Sequence[str] = ()
    """Cells near which it is likely to show."""
    learner: str | None = None
    """The colour that the learner must play, if it is one colour's."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def shown_by(self, go: PlayedGo) -> Text | None:
        """What the go shows of it, if anything."""
        return None

    def is_about(self, go: PlayedGo) -> bool:
        """False if what the go shows would be another part of the same rule."""
        return True

    def parts(self) -> Sequence[LessonTopic]:
        """What gets a lesson each."""
        return [self]


def _plain(rules: Rules) -> Rules:
    return AS_WRITTEN.replace(board=rules.board, deck=rules.deck)


class ChangedOption(LessonTopic):
    def __init__(self, rules: Rules, name: str) -> None:
        super().__init__(rules)
        option, value = OPTIONS[name], getattr(rules, name)
        self.name, self.without = name, rules.replace(**{name: option.default})
        self.alone = _plain(rules).replace(**{name: value})
        label = Text(f"option.{name}.label")
        self.title = Text("novelty.option", label=label, value=option.word(value))
        key = f"novelty.rule.{name}"
        own = f"{key}.{value}"
        self.words = Text(own if own in catalogue() else key, new=value, old=option.default)


class AddedRule(LessonTopic):
    def __init__(self, rules: Rules, rule: HouseRule) -> None:
        super().__init__(rules)
        self.rule, self.name, self.title = rule, rule.name, rule.label()
        self.without = rules.replace(house_rules=[it for it in rules.house_rules if it is not rule])
        self.alone = _plain(rules).replace(house_rules=[rule])
        key = "novelty.house_rule" if str(rule.describe()) else "novelty.no_words"
        self.words = Text(key, words=rule.describe(), rule=rule.label())

    def parts(self) -> Sequence[LessonTopic]:
        """A rule that gives colours limits of their own has a part for each, and for each move."""
        if not (limits := _own_limits(self.rules, self.rule)):
            return [self]
        parts: list[LessonTopic] = [ColoursLimits(self, *it) for it in limits.items()]
        parts += [AddedMove(self, kind) for kind in kinds_of(self.rule)]
        does_more = any(answers(self.rule, hook) for hook in HOOKS if hook not in _SPLIT)
        return [self, *parts] if does_more else parts


class ColoursLimits(AddedRule):
    def __init__(self, whole: AddedRule, colour: str, limits: dict[str, int]) -> None:
        super().__init__(whole.rules, whole.rule)
        self.name, self.learner = f"{whole.name} {colour}", colour
        self.title = Text("novelty.colours_part", rule=whole.title, who=colour)
        said = [
            Text(f"novelty.limit.{name}", who=colour, new=new, old=_usual(whole.rules, name))
            for name, new in limits.items()
        ]
        self.words = Text("novelty.house_rule", words=Text.join(said))

    def is_about(self, go: PlayedGo) -> bool:
        """A mugging would turn on the victim's limits."""
        return not go.start.question and all(move.kind != "mug" for move in go.progress.own)


class AddedMove(AddedRule):
    def __init__(self, whole: AddedRule, kind: MoveKind) -> None:
        super().__init__(whole.rules, whole.rule)
        self.name, self._kind = f"{whole.name} {kind.name}", kind.name
        called = whole.rules.referee.actions.get(kind.name, kind.name)
        self.title = Text("novelty.moves_part", rule=whole.title, kind=called)
        own = whole.rules.referee.kinds[kind.name].explain(whole.rules)
        self.words = Text("novelty.house_rule", words=as_text(own)) if own else whole.words

    def is_about(self, go: PlayedGo) -> bool:
        return any(move.kind == self._kind for move in go.progress.own)


def _usual(rules: Rules, limit: str) -> int:
    """A limit before any house rule. Walks and rides are those of a tile with so many steps."""
    by_tile = {"walk_steps": _STEPS, "ride_cells": _STEPS * rules.ride_factor}
    return by_tile[limit] if limit in by_tile else int(getattr(rules, limit))


def _own_limits(rules: Rules, rule: HouseRule) -> dict[str, dict[str, int]]:
    """By colour, what a rule changes. Nothing if all are alike, or it depends on the deal."""
    if not answers(rule, "limit_for"):
        return {}

    def changed(start: Position, colour: str) -> dict[str, int]:
        usual = {name: _usual(rules, name) for name in LIMITS}
        new = {name: rule.limit_for(start, colour, name, old) for name, old in usual.items()}
        return {name: it for name, it in new.items() if it not in (None, usual[name])}

    players = table_sizes(rules)[-1]
    starts = [opening(rules, players, seed)[-1] for seed in range(_DEALS)]
    first, *others = ([changed(it, colour) for colour in COLOURS[:players]] for it in starts)
    if any(it != first for it in others) or all(it == first[0] for it in first):
        return {}
    return {colour: its for colour, its in zip(COLOURS, first, strict=False) if its}


class OtherTown(LessonTopic):
    name, title = "board", Text("novelty.town.title")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._new, self._old = (
            rules.town,
            rules.replace(board=AS_WRITTEN.board, house_rules=()).town,
        )
        self.spots = [c for c, kind in self._new.kind.items() if kind != self._old.kind.get(c)]
        changes = changes_between(AS_WRITTEN, AS_WRITTEN.replace(board=rules.board))
        said = [Text("novelty.town.lead"), *(change.text for change in changes[:_MOST_TOLD])]
        new, old = (town.distance(town.post, town.home) for town in (self._new, self._old))
        self.words = Text.join(
            [*said, *[Text("novelty.town.way", new=new, old=old)] * (new != old)]
        )

    def shown_by(self, go: PlayedGo) -> Text | None:
        for cell in _cells_passed(go):
            if cell in self.spots:
                there = "building" if AS_WRITTEN.board.has(cell) else None
                old = self._old.kind.get(cell, there)
                return Text(f"novelty.town.{'other' if old else 'new'}_cell", cell=cell, old=old)
        start, end = (it.pawns[go.progress.learner] for it in (go.start, go.progress.position))
        if start in self.spots or end in self.spots:
            return None
        new, was = self._new.distance(start, end), self._old.distance(start, end)
        facts = {"start": start, "end": end, "new": new, "old": was}
        return Text("novelty.town.other_way", **facts) if new != was else None


class OtherDeck(LessonTopic):
    name, title = "deck", Text("novelty.deck.title")

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._decks = list(rules.referee.tiles.values()), list(AS_WRITTEN.deck)
        said = [*self._counts(), *self._money("richest", max)]
        said = said or [*self._money("money", sum)] or [Text("novelty.deck.paired")]
        self.words = Text.join([Text("novelty.deck.lead"), *said])

    def _tally(self, face: Callable[[Tile], object]) -> list[Counter[object]]:
        return [Counter(map(face, deck)) for deck in self._decks]

    @cached_property
    def _usual_backs(self) -> set[object]:
        return set(map(_back, AS_WRITTEN.deck))

    @cached_property
    def _actions(self) -> list[Counter[object]]:
        return self._tally(_SORTS["action"])

    @cached_property
    def _vehicles(self) -> list[Counter[object]]:
        return self._tally(lambda tile: tile.vehicle)

    def _counts(self) -> Iterator[Text]:
        for sort, face in _SORTS.items():
            new, old = self._tally(face)
            named = {
                face(tile): _name_of(sort, tile) for deck in self._decks[::-1] for tile in deck
            }
            changed = [it for it in named if it and new[it] != old[it]]
            if sort == "colour" and len({count for it, count in new.items() if it}) == 1:
                continue  # No colour has the advantage.
            changed.sort(key=lambda it: (bool(old[it]), -abs(new[it] - old[it])))
            counts = [
                Text("novelty.deck.count", what=named[it], new=new[it], old=old[it])
                for it in changed[:_MOST_TOLD]
            ]
            if counts:
                yield Text(
                    f"novelty.deck.{sort}s", counts=[*counts, *["…"] * bool(changed[_MOST_TOLD:])]
                )

    def _money(self, key: str, total: Callable[[list[int]], int]) -> Iterator[Text]:
        new, old = (total([tile.money for tile in deck]) for deck in self._decks)
        if new != old:
            yield Text(f"novelty.deck.{key}", new=new, old=old)

    def shown_by(self, go: PlayedGo) -> Text | None:
        """A tile or a vehicle that is used, and that is notably more common in this deck."""
        tiles = self.rules.referee.tiles
        for before, move, entry in go.own_moves:
            new, old = self._actions
            for tile in (tiles[id] for id in move.tiles if move.kind != "push"):
                if new[action := _SORTS["action"](tile)] > _NOTABLY * old[action]:
                    what = _name_of("action", tile)
                    return Text("novelty.deck.more", what=what, new=new[action], old=old[action])
                if _back(tile) not in self._usual_backs:
                    return Text("novelty.deck.new_tile", tile=name_tile(tile))
            new, old = self._vehicles
            ways = [cells for kind, _, _, cells, _ in entry.records if kind == "went"]
            for cell in [cell for way in ways for cell in (*way[1:2], *crossed(way))]:
                it = before.tile_at(cell).vehicle if cell in before.street else None
                if new[it] > _NOTABLY * old[it] and move.kind in (it, "walk"):
                    what = Text("novelty.deck.vehicle", it=it)
                    return Text("novelty.deck.more_traffic", what=what, new=new[it], old=old[it])
        return None


_SORTS: dict[str, Callable[[Tile], object]] = {
    "vehicle": lambda tile: tile.vehicle,
    "action": lambda tile: (tile.action, tile.steps),
    "colour": lambda tile: tile.colour,
}


def _name_of(sort: str, tile: Tile) -> Text:
    key = "steps" if sort == "action" and tile.steps else sort
    return Text(f"novelty.deck.{key}", it=getattr(tile, sort), steps=tile.steps)


def _back(tile: Tile) -> object:
    return tile.action, tile.steps, tile.money


def _cells_passed(go: PlayedGo) -> Iterator[str]:
    """The last first, since that is where the flag will be."""
    for *_, entry in go.own_moves[::-1]:
        for kind, who, _, cells, _ in entry.records:
            if kind == "went" and who == go.progress.learner:
                yield from (*cells[:0:-1], *crossed(cells))


def topics_of(rules: Rules) -> list[LessonTopic]:
    """The town and the deck first, since every other lesson is set in them."""
    changed = rules.differences()
    return [
        *(kind(rules) for kind in (OtherTown, OtherDeck) if kind.name in changed),
        *(ChangedOption(rules, name) for name in OPTIONS if name in changed),
        *(AddedRule(rules, rule) for rule in rules.house_rules),
    ]
