"""The API pages: every public name, grouped by task, with its docstring."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import griffe

import pensionati
import pensionati.openspiel
from scripts.reference.docstrings import as_markdown, first_sentence, signature


class Topic(NamedTuple):
    file: str
    title: str
    names: str


TOPICS = (
    Topic("play", "Playing a game", "Game Move Entry Result View Position draw draw_graph"),
    Topic(
        "rules",
        "Rules, towns and decks",
        "Rules OPTIONS preset what_if rules_as_python Board make_town Deck Tile",
    ),
    Topic(
        "house-rules",
        "House rules",
        "HouseRule idea Draft Pile Memory Place Vehicle Action question MoveKind Pick fingerprint "
        "StayOutside BusOpensCrossing PlayOutRound DockStragglers FineLatecomers "
        "StolenCars Bicycles",
    ),
    Topic(
        "moves",
        "The built-in kinds of move",
        "Push Walk Light Taxi Bus Alight Police Mug Cane Yield End",
    ),
    Topic(
        "paths",
        "Paths",
        "walk_graph route_home find_route reach danger preview trails heat survey "
        "draw_paths draw_crossings draw_preview draw_heat draw_survey",
    ),
    Topic(
        "bots",
        "Bots",
        "bots.random bots.racer bots.camper bots.planner bots.searcher bots.hints "
        "train_bot TrainedBot review bots.Bot bots.BOTS bots.VERSION openspiel.as_bot",
    ),
    Topic("playtests", "Playtests", "play_game simulate Study"),
    Topic(
        "questions",
        "Questions for the bots",
        "check_rule health_check cross_check compare sweep rank_readings move_worth "
        "find_exploit "
        "check_targets search_rules",
    ),
    Topic("journal", "The journal", "Journal write_score_sheet read_playtests"),
    Topic(
        "files",
        "Reading and writing files",
        "read_game write_game read_rules write_rules read_deck write_deck read_board write_board "
        "read_study write_study read_result write_result read_lesson write_lesson "
        "read_bot write_bot",
    ),
    Topic(
        "publish",
        "Printing, sharing and teaching",
        "rulebook print_and_play write_images write_report write_html write_gif Lesson "
        "lessons_for puzzles_from",
    ),
    Topic(
        "widgets",
        "Panels to click",
        "Table Gallery Playtest DeckEditor School host_game HostedGame",
    ),
    Topic(
        "errors",
        "Errors and warnings",
        "PensionatiError IllegalMove InputError HouseRuleError PlaytestError PensionatiWarning",
    ),
)

INTERNAL = {
    "Game": "starting_at from_entries keep_versions followed",
    "Entry": "draws caption answers",
    "View": "stand_in",
    "Position": "referee added_parts",
    "Rules": "as_played current town referee",
    "Playtests": "document figures_under",
    "PeopleGame": "corrects from_dict has_the_place_of is_distinctive key on_screen text title "
    "to_dict",
    "PeopleAndBots": "likeness",
    "Study": "of played tell_of_people",
    "Answer": "tell_of_people "
    "advice parts checked disputes faults is_watched ranked second_points bots "
    "worth_a_second_opinion kind setup details document grid questions tail played baseline "
    "cases tried",
    "Comparison": "cells change_cell column_names finding outcomes unaffected",
    "Comparisons": "of_variant twins",
    "WhatIf": "change verdict sequel moments parting",
    "Table": "moment previews decision viewpoint showing_loss editing beside_board seat_shown "
    "above_and_below at_hand board_scene",
    "Gallery": "above_and_below redraw_steps",
    "School": "next_step",
    "Lesson": "unchecked",
    "Heat": "rates error",
    "Push": "spend",
    "Journal": "contents keep opened_last own_code refresh renew_tile_notes restore stamp "
    "take_in versions_of versions_with",
    "JournalVersion": "figures fingerprint_here id journal new_tile_notes origin playable "
    "revisions saved tally use",
    "JournalRecord": "entry facts game heading id journal key read saved told",
    "Changes": "items lang",
}
"""Members that other parts of the kit use, and that would only be in a designer's way."""

TOP = """\
# The API

These pages list every public function and class, with its arguments and an example. Import any of
them from `pensionati`, as in `from pensionati import Game, simulate`. A name that begins with
`bots.` needs `from pensionati import bots`, and one that begins with `openspiel.` needs
`from pensionati import openspiel`.

The arguments after a `*` must be given by name, as in `Game(players=3)`. In an example, `>>>` marks
what you type, and the line below it is what Python answers. Some examples leave out their imports,
so import the names that they use first. In a notebook, `help(simulate)` shows the same text.
"""


def pages() -> dict[str, str]:
    """The index and a page for each topic, by their paths."""
    listed = [name for topic in TOPICS for name in topic.names.split()]
    if strays := set(listed) ^ set(public_names()):
        raise SystemExit(f"Make TOPICS in {__file__} agree with the public names: {sorted(strays)}")
    index, written, described = [TOP], {}, set(listed)
    for topic in TOPICS:
        path, parts = f"api/{topic.file}.md", [f"# {topic.title}"]
        parts.append("This page is part of [the API](../api.md).")
        index += [f"## {topic.title}\n", "| Name | What it is or does |", "|---|---|"]
        for name in topic.names.split():
            parts += _section(name, described)
            anchor = name.lower().replace(".", "")
            index.append(f"| [`{name}`]({path}#{anchor}) | {first_sentence(_docstring(name))} |")
        index.append("")
        written[path] = "\n\n".join(filter(None, parts)) + "\n"
    return {"api.md": "\n".join(index), **written}


def public_names() -> list[str]:
    names = [name for name in pensionati.__all__ if name != "bots"]
    for module in ("bots", "openspiel"):
        names += [f"{module}.{name}" for name in getattr(pensionati, module).__all__]
    return names


@cache
def _package() -> griffe.Module:
    """The source as text, which has the docstrings of attributes and is alike on every Python."""
    return griffe.load("pensionati", search_paths=[Path(pensionati.__file__).parents[1]])


def _source(name: str) -> griffe.Object:
    found = _package()[name]
    return found.final_target if found.is_alias else found


def _docstring(name: str) -> str:
    source = _source(name)
    if source.is_attribute:
        return source.docstring.value if source.docstring else ""
    # Not the source's, since Rules adds its options to its docstring as it is imported.
    return _own(resolve_name(source.path))


def _own(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")


def _section(name: str, described: set[str]) -> Iterator[str]:
    source = _source(name)
    yield f"## `{name}`"
    if source.is_function or (source.is_class and "Args:" in _docstring(name)):
        yield f"```py\n{signature(name, resolve_name(source.path))}\n```"
    yield as_markdown(_docstring(name))
    if source.is_class:
        yield from _members(source, source.members)
    elif source.is_function:
        for returned in _classes_in(source.returns):
            yield from _returned(returned, described)


def _classes_in(annotation: object) -> Iterator[griffe.Class]:
    """The package's own classes that an annotation names."""
    for part in annotation.iterate() if isinstance(annotation, griffe.Expr) else ():
        if isinstance(part, griffe.ExprName) and part.canonical_path.startswith("pensionati."):
            source = _source(part.canonical_path.removeprefix("pensionati."))
            if source.is_class:
                yield source


def _returned(source: griffe.Class, described: set[str]) -> Iterator[str]:
    """A class that users are handed but do not import, described where it first comes up."""
    if source.name in described:
        return
    described.add(source.name)
    yield f"### The `{source.name}` object"
    yield as_markdown(source.docstring.value if source.docstring else "")
    members, base = dict(source.members), _base(source)
    # A class in between is of no interest in itself, so its members count as this one's.
    while base and _base(base) and base.name not in described:
        members, base = {**base.members, **members}, _base(base)
    if base:
        yield f"It also has all that the `{base.name}` object has."
    yield from _members(source, members, level=4)
    if base:
        yield from _returned(base, described)


def _base(source: griffe.Class) -> griffe.Class | None:
    return next((base for given in source.bases for base in _classes_in(given)), None)


def _members(source: griffe.Class, members: dict[str, Any], level: int = 3) -> Iterator[str]:
    """A table of the attributes and simple methods, then a section for each other method."""
    rows, sections, undescribed, owner = [], [], [], resolve_name(source.path)
    internal = " ".join(INTERNAL.get(kind.__name__, "") for kind in owner.__mro__).split()
    for name, member in members.items():
        if name.startswith("_") or member.is_alias or name in internal:
            continue
        called = signature(name, getattr(owner, name)) if member.is_function else name
        if not member.docstring:
            is_field = member.is_attribute and member.value is None
            undescribed += [f"`{name}`"] * (is_field and f"{name}:" not in _own(owner))
        elif re.search(r"^(Args:|>>>)", member.docstring.value, re.MULTILINE):
            sections.append(f"{'#' * level} `{source.name}.{name}`")
            sections += [f"```py\n{called}\n```"] * member.is_function
            sections.append(as_markdown(member.docstring.value))
        else:
            words = " ".join(as_markdown(member.docstring.value).split()).replace("|", "&#124;")
            rows.append(f"| `{' '.join(called.split())}` | {words} |")
    if rows:
        yield "\n".join([f"| Of `{source.name}` | What it is or does |", "|---|---|", *rows])
    if undescribed:
        yield f"Other attributes: {', '.join(undescribed)}."
    yield from sections
