"""What a real table needs for house rules: money, mats for piles, and pieces for memories."""

from collections import Counter
from collections.abc import Iterator
from math import gcd
from typing import Any, NamedTuple

from pensionati.drawing.figures.visible import in_words
from pensionati.engine.rules.house_rule import answers
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import Memory, Pile
from pensionati.engine.state.tiles import COLOURS
from pensionati.publish.house.seats import colours_seated
from pensionati.publish.house.watch import calls, observed
from pensionati.words import Text

_COINS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)
_MOST_COINS = 6
_MOST_CARDS = 20
_LARGEST_PACK = 100
_MOST_MARKERS = 12


class Money(NamedTuple):
    values: tuple[int, ...]
    """What the tokens are worth, least first."""
    paid: bool
    charged: bool


class Mat(NamedTuple):
    pile: Pile
    owners: tuple[str, ...]
    """Empty for a pile that is nobody's."""
    most: int
    """The most tiles that it was seen to hold."""


class Reminder(NamedTuple):
    """How a labelled memory is kept at a real table."""

    memory: Memory
    owners: tuple[str, ...]
    form: str
    """``cards``, one for each value; a ``pack`` to share out; a ``token`` to take; ``markers``
    for cells; or a ``slip``."""
    faces: tuple[Text, ...] = ()
    """What each card says."""
    copies: int = 1
    """How many markers each owner has, or how many packs of cards there are."""


def money(rules: Rules) -> Money | None:
    """None if no rule pays or charges."""
    sums, house = observed(rules).sums, rules.house_rules
    paid = any(sum > 0 for sum in sums) or any(calls(rule, "pay") for rule in house)
    charged = any(sum < 0 for sum in sums) or any(
        calls(rule, "charge") or answers(rule, "price_of") for rule in house
    )
    if not (paid or charged):
        return None
    return Money(_coins(sums), paid, charged)


def _coins(sums: set[int]) -> tuple[int, ...]:
    """Every usual value up to the largest sum, so that none takes many tokens to pay."""
    if not sums:
        return (1, 10, 50)
    least = max(coin for coin in _COINS[:7] if gcd(*sums) % coin == 0)
    usual = [coin for coin in _COINS if coin % least == 0]
    values = usual[: max(3, sum(coin <= max(map(abs, sums)) for coin in usual))]
    if len(values) > _MOST_COINS:
        values = [coin for coin in values if coin == least or str(coin)[0] != "2"]
    return tuple(values)


def mats(rules: Rules) -> Iterator[Mat]:
    for pile in rules.referee.parts:
        if isinstance(pile, Pile):
            sizes = _of(pile, observed(rules).piles)
            own = pile.by_colour or bool(sizes.keys() - {pile.key})
            owners = colours_seated(rules) if own else ()
            yield Mat(pile, owners, max(sizes.values(), default=0))
            if own and pile.key in sizes:
                yield Mat(pile, (), sizes[pile.key])


def reminders(rules: Rules) -> Iterator[Reminder]:
    seen = observed(rules)
    for memory in rules.referee.parts:
        if not isinstance(memory, Memory) or not memory.label:
            continue
        held = _of(memory, seen.values)
        owners = colours_seated(rules) if memory.by_colour or held.keys() - {memory.key} else ()
        values = [value for some in held.values() for value in some] or [memory.default]
        lists = sorted(_of(memory, seen.among).values(), key=len, reverse=True)
        among = {repr(it): it for some in lists for it in some}
        cells = [value if isinstance(value, list) else [value] for value in values]
        if 0 < len(pack := _whole_pack(memory, rules)) <= _LARGEST_PACK:
            yield Reminder(memory, owners, "pack", tuple(map(in_words, pack)))
        elif 0 < len(among) <= _MOST_CARDS:
            packs = 1 if memory.key in seen.one_pack else len(owners) or 1
            yield Reminder(memory, owners, "cards", tuple(map(in_words, among.values())), packs)
        elif memory.seen_by != "everyone":
            yield Reminder(memory, owners, "slip")
        elif all(isinstance(value, bool) for value in values) and not memory.default:
            yield Reminder(memory, owners, "token")
        elif _are_cells(cells, rules) and (most := max(map(len, cells))) <= _MOST_MARKERS:
            yield Reminder(memory, owners, "markers", copies=most)
        else:
            yield Reminder(memory, owners, "slip")


def _whole_pack(memory: Memory, rules: Rules) -> list[Any]:
    """Enough of each card to make up the pack for any number of players."""
    most: Counter[str] = Counter()
    values: dict[str, Any] = {}
    for pack in observed(rules).packs.get(memory.key, {}).values():
        most |= Counter(map(repr, pack))
        values |= {repr(value): value for value in pack}
    return [values[name] for name in most.elements()]


def draws_lots(rules: Rules) -> bool:
    return observed(rules).draws_lots


def _of(part: Pile | Memory, seen: dict[str, Any]) -> dict[str, Any]:
    keys = (part.key, *(part[colour].key for colour in COLOURS))
    return {key: seen[key] for key in keys if key in seen}


def _are_cells(values: list[list[Any]], rules: Rules) -> bool:
    found = [it for value in values for it in value]
    return bool(found) and all(isinstance(it, str) and it in rules.town.kind for it in found)
