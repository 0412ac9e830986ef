"""What the rulebook and the kit both say of a variant: its name, its changes, its pieces."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from pensionati.engine.docstrings import own_docstring
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.setup import MIN_PLAYERS, fewest_players, table_sizes, tiles_needed
from pensionati.engine.state.tiles import COLOURS
from pensionati.journal.version import JournalVersion
from pensionati.publish.house import parts
from pensionati.publish.house.watch import observed
from pensionati.variants.presets import PRESETS, preset
from pensionati.words import InputError, Text, quote, say

GAME = "Scippatori & Pensionati"
MAX_NAME = 120
_MOST_MARKERS = 12
"""As many as lie across a page."""


class PrintedChange(NamedTuple):
    """One way in which a variant is not the game as written."""

    subject: str
    """An option's name, ``board``, ``deck`` or ``house_rules``."""
    label: Text
    now: Text
    was: Text | None = None


def changes(rules: Rules, earlier: Rules | None = None) -> list[PrintedChange]:
    """The options, town and deck that differ from earlier ones, by default the game as written.

    If the house rules differ, all those in force follow.
    """
    earlier, found = earlier or Rules(), []
    for subject, value in rules.differences(earlier).items():
        if subject in OPTIONS:
            now, was = (_value(subject, getattr(of, subject)) for of in (rules, earlier))
            found.append(PrintedChange(subject, Text(f"option.{subject}.label"), now, was))
        elif subject == "house_rules":
            found += [PrintedChange(subject, rule.label(), house_text(rule)) for rule in value]
        else:
            now, was = (_size(subject, of) for of in (rules, earlier))
            found.append(PrintedChange(subject, Text(f"book.own_{subject}"), now, was))
    return found


def _value(option: str, value: object) -> Text:
    """A number is never bare: it comes with what it counts."""
    if not isinstance(OPTIONS[option].values, range):
        return OPTIONS[option].word(value)
    return Text(f"book.{'value' if value else 'zero'}.{option}", n=value)


def setting(option: str, value: object) -> Text:
    return Text("book.setting", label=Text(f"option.{option}.label"), value=_value(option, value))


def _size(subject: str, rules: Rules) -> Text:
    if subject == "board":
        return Text("book.town_size", width=rules.board.width, height=rules.board.height)
    return Text("book.deck_size", count=len(rules.deck), money=sum(t.money for t in rules.deck))


def house_text(rule: HouseRule) -> Text:
    """What a house rule does, with any of its settings that its own words leave out."""
    said = rule.describe()
    # A summary from the catalogue always words its settings; a docstring may not.
    unsaid = [
        Text("book.setting", label=rule.parameter_label(name), value=value)
        for name, value in rule.parameters.items()
        if not isinstance(rule.summary, Text)
        and f"{{{name}}}" not in str(rule.summary or own_docstring(type(rule)))
    ]
    return Text.join([said, Text("book.settings", settings=unsaid)]) if unsaid else said


def rules_and_name(
    given: Rules | JournalVersion, name: str | None, place: str = "rules"
) -> tuple[Rules, str | None]:
    """A version of a journal stands for its rules, and gives its name unless there is another."""
    if isinstance(given, JournalVersion):
        return given.rules, given.name if name is None else name
    if not isinstance(given, Rules):
        raise InputError(Text("kit.not_rules", place=place, value=quote(given)))
    return given, name


def variant_name(rules: Rules, name: object, lang: str) -> str:
    """The name that was given, on one line; or else one made of what the variant changes."""
    if name is not None and not isinstance(name, str):
        raise InputError(Text("kit.name_not_text", value=quote(name)))
    words = unicodedata.normalize("NFC", name or "").split()
    given = "".join(c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs"))
    if len(given) > MAX_NAME:
        raise InputError(Text("kit.name_too_long", length=len(given), limit=MAX_NAME))
    if given:
        return given
    if known := _as_preset(rules):
        return say(f"book.name.{known[0]}", lang, counts=known[1])
    named = (
        Text("book.setting", label=change.label, value=change.now)
        if change.subject in OPTIONS
        else change.label
        for change in changes(rules)
    )
    made = " · ".join(" ".join(part.render(lang).split()) for part in named)
    return made if len(made) <= MAX_NAME else made[: MAX_NAME - 2].rsplit(" · ", 1)[0] + " …"


def _as_preset(rules: Rules) -> tuple[str, list[int]] | None:
    """The preset that some rules are, and for which numbers of players."""
    for known in PRESETS:
        if counts := [n for n in Rules().player_counts if rules == preset(known, players=n)]:
            return known, counts
    return None


def players(rules: Rules) -> Text | None:
    """How many can play, unless nobody can. A preset is for as many as its name says."""
    counts = known[1] if (known := _as_preset(rules)) else table_sizes(rules)
    if len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1:
        return Text("book.players", least=counts[0], most=counts[-1])
    return Text("book.some_players", counts=counts) if counts else None


def shortage(rules: Rules) -> Text | None:
    """A warning if the deck cannot seat a full table."""
    counts = table_sizes(rules)
    if len(counts) == len(rules.player_counts):
        return None
    if counts:
        return Text("book.seats_few", most=counts[-1])
    least = fewest_players(rules)
    key = "book.seats_none" if least == MIN_PLAYERS else "book.seats_none_of"
    return Text(key, least=least, needed=tiles_needed(rules, least), has=len(rules.deck))


def components(rules: Rules) -> Iterator[Text]:
    board = rules.board
    sizes = {"width": board.width, "height": board.height, "streets": len(board.streets)}
    yield Text("book.parts.board", **sizes)
    yield Text("book.parts.tiles", count=len(rules.deck))
    yield Text("book.parts.pawns", count=len(COLOURS))
    if each := markers_each(rules):
        yield Text("book.parts.markers", each=each)
    yield Text("book.parts.first")
    if needs_screens(rules):
        yield Text("book.parts.screens", count=len(COLOURS))
    yield from parts.components(rules)
    yield Text("book.parts.bag")


def markers_each(rules: Rules) -> int:
    """The most muggings that one player can suffer. A house rule may ignore ``min_hand``."""
    if rules.house_rules:
        return max(rules.hand_size, min(observed(rules).largest_hand, _MOST_MARKERS))
    return max(rules.hand_size - rules.min_hand, 0)


def needs_screens(rules: Rules) -> bool:
    """A tile has no blank side, so only a screen can hide all of it."""
    return rules.hands_visible == "none"
