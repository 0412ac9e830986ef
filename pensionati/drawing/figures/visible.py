"""What an onlooker knows of a game, in the words that a picture or a replay puts beside it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pensionati.drawing.board.marks import memories_seen
from pensionati.drawing.figures.known_sums import sums_known
from pensionati.drawing.primitives.text import can_letter
from pensionati.engine.game import Game
from pensionati.engine.history.events import EVERYONE, Event
from pensionati.engine.state.position import Position
from pensionati.engine.state.result import Result
from pensionati.engine.state.tiles import COLOURS, Front, Tile
from pensionati.engine.state.view import View, pile_as_seen
from pensionati.words import Text, as_text, say


class Visible(NamedTuple):
    """What the onlooker knows of a game. Of the position, only what is public may be shown."""

    position: Position
    hands: Mapping[str, Sequence[Tile | Front | None]]
    counted: Sequence[str]
    """The players whose money is known."""
    events: Sequence[Event]
    story: Text | None
    result: Result | None
    seat: str
    """The onlooker: a colour, or EVERYONE."""
    piles: Mapping[str, Sequence[Tile | None]]

    def headline(self, lang: str) -> str:
        if self.result is None:
            if question := self.position.question:
                return question.status(self.position).render(lang)
            return say("drawing.act", lang, who=self.position.to_move)
        key = {0: "no_winner", 1: "winner"}.get(len(self.result.winners), "winners")
        return say(f"drawing.{key}", lang, winners=self.result.winners)

    def question(self, lang: str) -> str:
        """What a house rule is asking. A built-in prompt is left out: it tells of a hand."""
        question = self.position.question
        if question is None or question.answer is None:
            return ""
        return question.worded(self.position.about).render(lang)

    def facts(self, lang: str) -> tuple[str, str]:
        round, bag = self.position.round, len(self.position.bag)
        return say("drawing.round", lang, round=round), say("drawing.bag", lang, count=bag)

    def stands_out(self, colour: str) -> bool:
        return colour in self.result.winners if self.result else colour == self.position.to_move

    def money(self, colour: str, lang: str) -> str:
        """Empty for a player whose money is not known."""
        if colour not in self.counted:
            return ""
        position, result = self.position, self.result
        money = result.money[colour] if result else position.referee.money(position, colour)
        return say("drawing.money", lang, sum=money)

    def notes(self, colour: str, lang: str) -> str:
        loot, limit = len(self.position.loot[colour]), self.position.hand_limit(colour)
        unusual = self.position.lost[colour] or limit != self.position.rules.hand_size
        notes = [say("drawing.limit", lang, limit=limit)] if unusual else []
        notes += [say("drawing.loot", lang, count=loot)] if loot else []
        return ", ".join(notes)

    def details(self, colour: str | None, lang: str) -> list[str]:
        """A player's cash, allies and memories. For None, the memories that are nobody's own."""
        position, said = self.position, []
        if colour in position.cash:
            said.append(Text("drawing.cash", sum=position.cash[colour]))
        if colour and (allies := position.allies(colour)):
            said.append(Text("drawing.allies", allies=allies))
        return [text.render(lang) for text in (*said, *self._memories(colour))]

    def piles_of(self, colour: str | None) -> list[tuple[Text, Sequence[Tile | None]]]:
        """A player's piles that have tiles, with their names. For None, the shared ones."""
        owners = {key: key.split(".")[2:] for key in self.piles}
        return [
            (pile_title(self.position, key.removesuffix(f".{colour}")), self.piles[key])
            for key, owner in owners.items()
            if owner == ([colour] if colour else [])
        ]

    def _memories(self, colour: str | None) -> Iterator[Text]:
        for memory, value in memories_seen(self.position, self.seat):
            if not memory.label or memory.colour != colour:
                continue
            label = as_text(memory.label)
            if value is True:
                yield label
            elif value is None and memory.key in self.position.memory:
                yield Text("drawing.memory", label=label, value=Text("drawing.secret"))
            elif value is not False and value not in (None, "", [], {}):
                yield Text("drawing.memory", label=label, value=in_words(value))


def pile_title(position: Position, key: str) -> Text:
    """A pile's name, after its icon."""
    part, title = position.referee.part(key), position.referee.title(key)
    return Text.join([as_text(part.icon), title]) if part and can_letter(part.icon) else title


def in_words(value: object) -> Text:
    """What a memory holds, as people would say it."""
    if isinstance(value, Mapping):
        value = [
            Text("drawing.memory", label=in_words(key), value=in_words(its))
            for key, its in value.items()
        ]
    if isinstance(value, list | tuple):
        return Text("drawing.values", values=[in_words(item) for item in value])
    if isinstance(value, bool):
        return Text("question.word", word="yes" if value else "no")
    if isinstance(value, Text):
        return value
    return Text("drawing.name", who=value) if value in COLOURS else as_text(str(value))


def visible_in(source: Game | View) -> Visible:
    if isinstance(source, Game):
        entry = source.entry
        position, seen = entry.position, entry.seen_by(EVERYONE)
        return Visible(
            position,
            hands={colour: position.hand(colour) for colour in position.players},
            counted=position.players,
            events=seen.events,
            story=seen.text() if entry.parent else None,
            result=entry.result,
            seat=EVERYONE,
            piles={key: pile_as_seen(position, key, EVERYONE) for key in sorted(position.piles)},
        )
    last = source.log[-1] if source.log else None
    return Visible(
        source.stand_in,
        hands=source.hands,
        counted=sums_known(source),
        events=last.events if last else (),
        story=last.text() if last else None,
        result=source.result,
        seat=source.colour,
        piles=source.piles,
    )
