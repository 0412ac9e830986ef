"""The Stage tab's rows for what house rules bring: cash, piles and memories."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.state.parts import Memory, Pile
from pensionati.engine.state.position import Position
from pensionati.widgets.core import controls
from pensionati.widgets.core.markup import Content, Markup, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.editors.value_fields import read_value, value_field
from pensionati.widgets.tabs.base import chip
from pensionati.words import say


def _keys(part: Pile | Memory, position: Position, kept: Mapping[str, object]) -> list[str]:
    """Each player's own, or the one for the table. A rule may keep both without declaring it."""
    own = [part[colour].key for colour in position.players]
    if part.by_colour:
        return own
    return [part.key, *own] if any(key in kept for key in own) else [part.key]


def pile_keys(position: Position) -> list[str]:
    """Every pile that a tile can be put into, empty or not."""
    piles = (part for part in position.referee.parts if isinstance(part, Pile))
    declared = [key for pile in piles for key in _keys(pile, position, position.piles)]
    return list(dict.fromkeys((*declared, *position.piles)))


def memory_at(position: Position, key: str) -> Memory:
    memory = position.referee.part(key)
    assert isinstance(memory, Memory)
    return memory


def typed_memory(position: Position, memory: Memory, typed: str, lang: str) -> object:
    """What a memory's control reported. With nothing to remember, it has its default again."""
    if not typed.strip() or (typed == "False" and memory.default is None):
        return memory.default
    if choices := {str(value): value for value in _among(position, memory)}:
        return choices.get(typed, typed)
    return read_value(typed, memory.default, memory.title.render(lang))


def with_cell(position: Position, memory: Memory, cell: str) -> object:
    """A memory after a click on a cell. One that holds a list gains the cell, or loses it."""
    value = position.recall(memory)
    if not isinstance(value, list | tuple):
        return cell
    return [it for it in value if it != cell] if cell in value else [*value, cell]


def _among(position: Position, memory: Memory) -> tuple[Any, ...]:
    kept = position.memory.get(memory.key)
    return kept.among if kept else ()


def rule_rows(
    position: Position, surface: HtmlSurface, lang: str, waiting: Memory | None
) -> Iterator[Markup]:
    """Cash and the labelled memories. ``waiting`` is the memory that a cell is being chosen for."""

    def field(colour: str | None, control: Content) -> Markup:
        if not colour:
            return tag("span.pn-labelled", control)
        pawn = surface.image(pawn_sprite(colour), say("hand_panel.player", lang, who=colour))
        return tag("span.pn-labelled", pawn, control)

    for part in position.referee.parts:
        if isinstance(part, Memory) and part.label:
            copies = [memory_at(position, key) for key in _keys(part, position, position.memory)]
            fields = [
                field(it.colour, _memory_controls(position, it, lang, waiting)) for it in copies
            ]
            title = tag("span.pn-note", f"{part.icon} {part.title.render(lang)}".strip())
            yield tag("div.pn-bar.pn-memory", title, fields)
    if position.rules.house_rules or position.cash:
        label = say("stage_parts.cash", lang)
        fields = [
            field(colour, controls.number(f"cash:{colour}", position.cash.get(colour, 0), label))
            for colour in position.players
        ]
        yield tag("div.pn-bar.pn-memory", tag("span.pn-note", label), fields)


def _memory_controls(
    position: Position, memory: Memory, lang: str, waiting: Memory | None
) -> Iterator[Markup]:
    name, value, label = f"memory:{memory.key}", position.recall(memory), memory.title.render(lang)
    if among := _among(position, memory):
        shown = "" if value is None else str(value)
        choices = {"": "—"} | {it: it for it in (*map(str, among), shown) if it}
        yield controls.menu(name, choices.items(), shown, label)
        return
    if value is None and not memory.icon:
        # Nothing says what sort of value it will hold, and most such memories are yes or no.
        yield controls.switch(name, False, label)
        typed = say("stage_parts.or_type", lang)
        yield tag("input.pn-typed", type="text", data_set=name, placeholder=typed, aria_label=label)
        return
    yield value_field(name, value, label)
    if memory.icon and isinstance(value, str | list | tuple | None):
        on = waiting is not None and waiting.key == memory.key
        yield chip(
            memory.icon, f"point_at:{memory.key}", on, title=say("stage_parts.pick_cell", lang)
        )
