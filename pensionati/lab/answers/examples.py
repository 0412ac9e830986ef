"""A game that shows a finding, with what to look for in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pensionati.display import drawer
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.state.position import Position
from pensionati.lab.answers.document import Document, GamePicture
from pensionati.lab.intervals import local_digits
from pensionati.lab.measures.measures import family_of, wording
from pensionati.lab.measures.sample import Sample
from pensionati.lab.studies.describing import worded
from pensionati.lab.studies.muggings import Robbery, robberies
from pensionati.lab.studies.record import Record
from pensionati.words import Text, say


class Example(NamedTuple):
    """A game, and what to look for in it. It shows itself in a notebook."""

    game: Game
    """It stands at the move to look at. Undo and redo step through the rest."""
    text: Text
    """What to look for: who, and in which round."""
    lang: str = "en"

    def sentence(self, lang: str | None = None) -> str:
        return self.text.render(lang or self.lang)

    def picture(self, lang: str) -> GamePicture:
        return GamePicture(self.game, self.sentence(lang))

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<Example: {self}>"

    def _repr_html_(self) -> str:
        document = Document(say("advice.look.title", self.lang), [self.picture(self.lang)])
        return str(drawer("format_fragment")(document, self.lang))


def example_of(sample: Sample, measure: str, lang: str = "en") -> Example | None:
    """The game that a sample kept for a measure, told by what happens in that very game."""
    if not (game := sample.example(measure)):
        return None
    number = sample.moments[measure].game
    record = next(it for it in sample.study.records if it.game == number)
    part, whole = sample.column(measure)[:, number]
    scene = _Scene(measure, game.entry, game.branches[0], record, part, whole)
    said = _TELLERS.get(family_of(measure), _any_measure)(scene)
    return Example(game, Text.join(said), lang)


class _Scene(NamedTuple):
    measure: str
    shown: Entry
    last: Entry
    record: Record
    part: float
    whole: float
    """The measure in this game alone."""

    @property
    def about(self) -> str:
        return self.measure.partition(":")[2]

    @property
    def before(self) -> Position:
        return (self.shown.parent or self.shown).position

    def tell(self, key: str, **values: object) -> Text:
        here = {"round": self.before.round, "who": self.shown.who}
        return Text(f"advice.look.{key}", **(here | values))

    def ending(self) -> Text:
        record = self.record
        if record.ending == "arrival":
            return self.tell("arrival", who=record.arrived, round=record.rounds)
        return self.tell(record.ending, round=record.rounds)

    def fate(self, colour: str) -> Text:
        seat = next(seat for seat in self.record.seats if seat.colour == colour)
        steps = self.last.position.steps_home(colour)
        place = self.tell("away", n=steps) if steps else self.tell("home")
        key = "wins" if seat.won else "loses" if self.winners else "ends"
        return self.tell(key, who=colour, money=seat.money, place=place)

    @property
    def winners(self) -> list[str]:
        return [seat.colour for seat in self.record.seats if seat.won]

    def outcome(self, *watched: str | None) -> Iterator[Text]:
        """How the game ends for some players, and for whoever wins."""
        yield self.ending()
        yield from map(self.fate, dict.fromkeys(filter(None, [*watched, *self.winners])))
        if self.winners and self.last.result and self.last.result.reason != "richest":
            yield self.last.result.text()

    def first_robbery(self) -> Robbery | None:
        return next(robberies(self.last.line()[1:]), None)


def _length(scene: _Scene) -> Iterator[Text]:
    yield scene.ending()
    line, mover = scene.last.line(), scene.record.arrived
    if not mover:
        yield scene.fate(min(scene.last.position.players, key=scene.last.position.steps_home))
        yield scene.tell("step_back")
        return
    moved = {
        entry.parent.position.round
        for entry in line
        if entry.parent and entry.position.pawn(mover) != entry.parent.position.pawn(mover)
    }
    if len(moved) < scene.record.rounds:
        yield scene.tell("moves_in", who=mover, n=len(moved), round=min(moved, default=1))


def _arriver(scene: _Scene) -> Iterator[Text]:
    return scene.outcome(scene.record.arrived)


def _bot(scene: _Scene) -> Iterator[Text]:
    seats = [seat for seat in scene.record.seats if seat.bot == scene.about]
    who = max(seats, key=lambda seat: seat.won).colour
    yield scene.tell("bot", who=who, bot=scene.about)
    yield from scene.outcome(who)


def _seat(scene: _Scene) -> Iterator[Text]:
    who = scene.record.seats[int(scene.about)].colour
    yield scene.tell("seat", who=who, seat=scene.about)
    yield from scene.outcome(who)


def _colour(scene: _Scene) -> Iterator[Text]:
    return scene.outcome(scene.about)


def _robbery(scene: _Scene) -> Iterator[Text]:
    if not (robbery := scene.first_robbery()):
        tried = sum(seat.attacks for seat in scene.record.seats)
        yield scene.tell("no_robbery", n=tried) if tried else scene.tell("no_mugging")
        yield scene.ending()
        return
    line = scene.last.line()[: robbery.at + 1]
    mugger = next(entry.position.mugger for entry in reversed(line) if entry.position.mugger)
    yield scene.tell("robbery", who=mugger, victim=robbery.victim, round=robbery.round)
    yield from scene.outcome(robbery.victim)


def _stuck(scene: _Scene) -> Iterator[Text]:
    yield scene.tell("stuck") if scene.part else scene.tell("never_stuck")
    yield scene.ending()


def _idle(scene: _Scene) -> Iterator[Text]:
    if scene.part:
        yield scene.tell("idle")
    yield scene.tell("idle_turns", n=int(scene.part), of=int(scene.whole))


def _lead(scene: _Scene) -> Iterator[Text]:
    yield scene.tell("lead", n=int(scene.part)) if scene.part else scene.tell("no_lead")
    yield from scene.outcome()


def _use(scene: _Scene) -> Iterator[Text]:
    move = scene.shown.move
    if move and move.kind == scene.about:
        yield scene.tell("made", kind=move.kind)
    elif move and move.kind == "push" and move.tiles:
        yield scene.tell("pushed", action=scene.before.rules.deck[move.tiles[0]].action)
    if not scene.part:
        yield scene.tell(f"never_{family_of(scene.measure)}", about=scene.about)
    yield scene.ending()


def _any_measure(scene: _Scene) -> Iterator[Text]:
    if scene.whole:
        figure = worded(lambda lang: local_digits(f"{scene.part / scene.whole:.3g}", lang))
        yield scene.tell("measure", what=wording("label", scene.measure), figure=figure)
    yield from scene.outcome()


_TELLERS: dict[str, Callable[[_Scene], Iterator[Text]]] = {
    **dict.fromkeys(("rounds", "median_rounds", "unfinished", "arrivals"), _length),
    **dict.fromkeys(("muggings", "with_robbery", "early_victim"), _robbery),
    **dict.fromkeys(("colour", "money"), _colour),
    **dict.fromkeys(("move", "tile"), _use),
    "arriver_wins": _arriver,
    "winner_half_way": _Scene.outcome,
    "bot": _bot,
    "seat": _seat,
    "stuck": _stuck,
    "idle": _idle,
    "lead_changes": _lead,
}
