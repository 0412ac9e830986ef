"""The rules in force as a rulebook: one web page that needs no other file, and prints well."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath, as_path, check_kind, write_atomic
from pensionati.publish.book.chapters import MoveSection, contents
from pensionati.publish.book.pictures import examples_png
from pensionati.publish.variant import variant_name
from pensionati.words import check_lang


@dataclass(frozen=True)
class Rulebook:
    """A rulebook that has been written. In a notebook it shows the book's diagrams."""

    path: Path = field(repr=False)
    name: str
    lang: str
    _actions: list[MoveSection] = field(repr=False)

    def _repr_png_(self) -> bytes | None:
        shown = {action.title: action.examples[0] for action in self._actions if action.examples}
        return examples_png(shown, self.lang) if shown else None


def rulebook(rules: Rules, path: AnyPath, *, lang: str = "en", name: str | None = None) -> Rulebook:
    """Write the rulebook of a variant as one HTML file, with its changes marked.

    ``name`` is what the variant is called; by default, it is named after what it changes.
    """
    check_kind(rules, Rules)
    file = as_path(path)
    filling = contents(rules, variant_name(rules, name, check_lang(lang)), lang)
    write_atomic(path, _template().render(filling).encode())
    return Rulebook(file, filling["name"], lang, filling["actions"])


def format_rulebook(rules: Rules, lang: str, name: str | None) -> bytes:
    return _template().render(contents(rules, variant_name(rules, name, lang), lang)).encode()


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("pensionati.publish", "book"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Escaping every character leaves none that could end the string or the style element.
    environment.filters["css_string"] = lambda text: "".join(f"\\{ord(c):06x}" for c in text)
    return environment.get_template("page.html")
