"""Fields, switches and sliders as plain HTML, so that a whole form is one quick widget.

A control named ``option:tie`` is reported as ``("option", "tie=shared")``.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from pensionati.variants.decks import DeckCheck
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface

_MOST_NOTCHES = 100
"""A slider with more values than this could not be set to the one meant."""


class Form(HtmlSurface):
    """HTML that is drawn afresh after every entry, so that a refused value does not linger."""

    _entries = 0

    def act(self, act: str) -> None:
        self._entries += "=" in act
        super().act(act)

    def show(self, *content: Content) -> None:
        super().show(*content, tag("span", hidden="", data_entries=str(self._entries)))


def as_number(typed: str) -> int | float | str:
    """The number that was typed, or else the text, for whoever checks it to refuse by name."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(typed)
    return typed


def number(name: str, value: object, label: str, values: range | None = None) -> Markup:
    low, high = (str(values[0]), str(values[-1])) if values else (None, None)
    return tag(
        "input.pn-number",
        type="number",
        value=str(value),
        min=low,
        max=high,
        step=None if isinstance(value, int) else "any",
        data_set=name,
        aria_label=label,
    )


def slider(name: str, value: int, label: str, values: range) -> Markup:
    """A slider with its value beside it; for a long range, a field to type in."""
    if len(values) > _MOST_NOTCHES:
        return number(name, value, label, values)
    ends = {"min": str(values[0]), "max": str(values[-1])}
    track = tag("input", type="range", value=str(value), data_set=name, aria_label=label, **ends)
    return tag("span.pn-slider", track, tag("output", str(value)))


def stepper(name: str, value: int, label: str, values: range) -> Markup:
    less, more = (
        button(
            sign,
            f"{name}={to}",
            disabled=None if to in values else "",
            aria_label=label + sign,
            data_repeat=name + sign,
        )
        for sign, to in (("−", value - 1), ("+", value + 1))
    )
    return tag("span.pn-stepper", less, tag("output", str(value)), more, title=label)


def text_field(name: str, value: str, label: str) -> Markup:
    return tag("input.pn-typed", type="text", value=value, data_set=name, aria_label=label)


def switch(name: str, on: bool, label: str) -> Markup:
    """Reports ``True`` or ``False``."""
    state = str(on).lower()
    act = f"{name}={not on}"
    return button("", act, "pn-toggle", role="switch", aria_checked=state, aria_label=label)


def segments(name: str, choices: Iterable[tuple[str, Content]], chosen: str) -> Markup:
    parts = [
        button(label, f"{name}={value}", aria_pressed=str(value == chosen).lower())
        for value, label in choices
    ]
    return tag("span.pn-values", parts, role="group")


def menu(name: str, choices: Iterable[tuple[str, str]], chosen: str, label: str) -> Markup:
    options = [
        tag("option", words, value=value, selected="" if value == chosen else None)
        for value, words in choices
    ]
    return tag("select.pn-select", options, data_set=name, aria_label=label, title=label)


def labelled(label: str, *control: Content) -> Markup:
    return tag("span.pn-labelled", tag("span.pn-note", label), control)


def plain_button(
    label: str, act: str, *, enabled: bool = True, main: bool = False, repeats: bool = False
) -> Markup:
    """With ``repeats``, a double click presses it twice."""
    return button(
        label,
        act,
        f"pn-plain.{'pn-main' * main}",
        disabled=None if enabled else "",
        data_repeat=label if repeats else None,
    )


def findings_list(findings: Iterable[DeckCheck], lang: str) -> Markup:
    """The faults first."""
    ordered = sorted(findings, key=lambda found: ("fault", "doubt", "fact").index(found.level))
    items = [tag(f"div.pn-finding.pn-{one.level}", one.text.render(lang)) for one in ordered]
    return tag("div.pn-findings", items, role="status")
