"""The things that a house rule brings to the game, declared as attributes of its class.

Because they are declared, the table can show them and the kit can print them before any game is
played. Read through a rule, each carries that rule's name, so no two rules share one.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from pensionati.engine.checks import one_of, plain_data
from pensionati.engine.state.tiles import COLOURS
from pensionati.town.places import Spots, read_spots
from pensionati.words import InputError, Text, Wording, as_text, quote
from pensionati.words.text import Labelled, labelled

EVERYONE = "all"
"""In place of a seat: the designer, who sees both sides of every tile, or every seat at once."""
NOBODY = "nobody"
SEEN_BY = ("everyone", "owner", NOBODY)
MAX_ICON = 3


class Kept(NamedTuple):
    """What a position holds for a pile or a memory."""

    value: Any
    """A pile's tiles, or a memory's plain data."""
    seen_by: str
    """EVERYONE, NOBODY, or the one colour that may see it."""
    among: tuple[Any, ...] = ()
    """The values that a secret is known to be one of."""
    shared: bool = False
    """Whether ``among`` is one pack that was shared out, so that each value went to one player."""

    def shows_to(self, seat: str | None) -> bool:
        return EVERYONE in (seat, self.seen_by) or seat == self.seen_by


@dataclass(frozen=True, eq=False)
class Part:
    """Something with a name, and a label and an icon to show it by."""

    label: Wording | None = None
    _: KW_ONLY
    icon: str = ""
    name: str = field(default="", repr=False)
    """The attribute that the rule's class has it under."""
    rule: str = field(default="", repr=False)
    colour: str | None = field(default=None, repr=False)
    """Whose it is, for one that was picked out as ``part[colour]``."""

    def __post_init__(self) -> None:
        if not isinstance(self.icon, str) or len(self.icon) > MAX_ICON:
            raise InputError(Text("part.icon", value=quote(self.icon), most=MAX_ICON))

    def __set_name__(self, owner: type, name: str) -> None:
        object.__setattr__(self, "name", name)

    def __get__(self, rule: Any, owner: type) -> Self:
        return self._with("rule", owner.__name__ if rule is None else rule.name)

    def __getitem__(self, colour: str) -> Self:
        """One player's own."""
        return self._with("colour", one_of(colour, COLOURS, self.name))

    def _with(self, attribute: str, value: str) -> Self:
        made: dict[tuple[str, str], Self] = vars(self).setdefault("_made", {})
        if (attribute, value) not in made:
            change: dict[str, Any] = {attribute: value}
            made[attribute, value] = replace(self, **change)
        return made[attribute, value]

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name in self.__dataclass_fields__
        }

    @cached_property
    def key(self) -> str:
        """What a position has it under: ``Market.stall``, or ``Sock.sock.red``."""
        if not self.rule:
            raise InputError(Text("part.undeclared", kind=type(self).__name__))
        return ".".join(filter(None, (self.rule, self.name, self.colour)))

    @property
    def title(self) -> Text:
        """Its label, or else its name, with whose it is."""
        words = as_text(self.label or self.name.replace("_", " ").capitalize())
        return Text("part.owned", part=words, who=self.colour) if self.colour else words

    @property
    def word(self) -> Labelled:
        """Its name, which a sentence gives as its label."""
        return labelled(self.name, as_text(self.label or self.name.replace("_", " ")), self.icon)


@dataclass(frozen=True, eq=False)
class _Hideable(Part):
    _: KW_ONLY
    seen_by: str = "everyone"
    by_colour: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if one_of(self.seen_by, SEEN_BY, "seen_by") == "owner" or getattr(self, "counts", False):
            object.__setattr__(self, "by_colour", True)

    @property
    def own_key(self) -> str:
        """The key to read or write by: of one that each player has, it must be one player's."""
        if self.by_colour and not self.colour:
            raise InputError(Text("part.whose", name=self.name))
        return self.key

    @property
    def seat(self) -> str:
        """Who may see it, as a position has that."""
        return {"everyone": EVERYONE, "owner": self.colour or NOBODY}.get(self.seen_by, NOBODY)


@dataclass(frozen=True, eq=False)
class Pile(_Hideable):
    """A pile of tiles that belongs to a house rule. ``pile[colour]`` is one player's own.

    Args:
        label: What the table and the rulebook call it.
        icon: Up to three characters to show it by.
        seen_by: ``"everyone"``, ``"owner"`` or ``"nobody"``. Its size is always known.
        by_colour: Whether each player has one, as they do if it is seen by its owner or counts.
        counts: Whether the money on a player's own pile is theirs at the count.

    >>> from pensionati import HouseRule
    >>> class Savings(HouseRule):
    ...     jar = Pile("Jar", seen_by="owner", counts=True)
    >>> Savings().jar["red"].key
    'Savings.jar.red'
    """

    _: KW_ONLY
    counts: bool = False


@dataclass(frozen=True, eq=False)
class Memory(_Hideable):
    """Something that a house rule remembers. ``memory[colour]`` is one player's own.

    Args:
        label: What the table calls it. With no label, it is not shown.
        icon: Up to three characters. A memory that holds cells marks them on the board with it.
        seen_by: ``"everyone"``, ``"owner"`` or ``"nobody"``.
        by_colour: Whether each player has one, as they do if it is seen by its owner.
        default: What it holds until something is remembered.

    >>> from pensionati import Game, HouseRule
    >>> class Tally(HouseRule):
    ...     pushes = Memory("Pushes", by_colour=True, default=0)
    >>> Game().entry.position.recall(Tally().pushes["red"])
    0
    """

    _: KW_ONLY
    default: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        plain_data(self.default, "default")


@dataclass(frozen=True, eq=False)
class Place(Part):
    """Squares or lanes that matter to a house rule, and that the board marks.

    A town that names the place, with a line such as ``bank: g7``, says where it is.

    Args:
        label: What the board and the rulebook call it.
        icon: Up to three characters to mark it with. A lane is marked with arrows.
        at: Where it is in a town that does not name it: cells, or lanes such as ``"d1 down"``.
        by_colour: Whether the first cell is red's, the second blue's, and so on. Then
            ``place[colour]`` is one player's own.

    >>> from pensionati import Game, HouseRule
    >>> class Banking(HouseRule):
    ...     bank = Place("Bank", icon="€", at="e5")
    >>> Game().entry.position.place(Banking().bank)
    ('e5',)
    """

    _: KW_ONLY
    at: str | Spots = ()
    by_colour: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "at", read_spots(self.at, "at"))


@dataclass(frozen=True, eq=False)
class Vehicle(Part):
    """A new front for tiles. A tile's ``vehicle`` is the name of the attribute.

    Args:
        label: What sentences and the rulebook call it.
        icon: Up to three characters to draw on it.

    >>> from pensionati import HouseRule
    >>> class Trams(HouseRule):
    ...     tram = Vehicle("tram", icon="T")
    >>> Trams().tram.name
    'tram'
    """


@dataclass(frozen=True, eq=False)
class Action(Part):
    """How a new back of a tile, or a new kind of move, looks. It has the attribute's name.

    Args:
        label: What the tile, sentences and the rulebook call it.
        icon: Up to three characters to draw on it.

    >>> from pensionati import HouseRule
    >>> class Naps(HouseRule):
    ...     nap = Action({"en": "nap", "it": "pisolino"}, icon="zZ")
    >>> Naps().nap.title.render("it")
    'pisolino'
    """


def parts_of(rule: object) -> list[Part]:
    """What a house rule declares, in the order of its class. A missing rule has a file's."""
    if (saved := getattr(rule, "saved_parts", None)) is not None:
        return list(saved)
    names = {name: None for base in type(rule).__mro__[::-1] for name in vars(base)}
    declared = [name for name in names if isinstance(getattr(type(rule), name, None), Part)]
    return [part for name in declared if isinstance(part := getattr(rule, name), Part)]
