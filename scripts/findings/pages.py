"""Write docs/findings.md and the README's headline from the saved studies.

In the templates, every figure and most verdicts are worked out. A sentence that interprets them is
wrapped in ``claim(condition)``, and stays on the page only while its condition holds.
"""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

import jinja2

from scripts.findings import mending, studies, tables, taking_back

PAGE, README = Path("docs", "findings.md"), Path("README.md")
OPEN, CLOSE = "<!-- findings -->", "<!-- /findings -->"
WIDTH = 120


class Pages(NamedTuple):
    texts: dict[Path, str]
    unsupported: list[str]
    """The sentences that the results do not bear out, which the texts leave out."""


def render(project: Path) -> Pages:
    unsupported = []

    def claim(holds: object, caller) -> str:
        if holds:
            return caller()
        unsupported.append(" ".join(caller().split()))
        return ""

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"listed": tables.listed, "name": tables.name, "places": tables.places}
    templates.filters["searched"] = tables.searched
    templates.globals |= _results(project / studies.DATA) | {"claim": claim, "tables": tables}
    page, headline = (
        _filled(templates.get_template(f"{name}.md.jinja").render())
        for name in ("page", "headline")
    )
    readme = _with_headline((project / README).read_text("utf-8"), headline)
    return Pages({project / PAGE: page, project / README: readme}, unsupported)


def _results(data: Path) -> dict[str, object]:
    saved = {name: studies.read(data, name) for name in studies.STUDIES}
    cards = {n: saved[f"mended_{n}_planner"] for n in mending.COUNTS}

    def both(name: str) -> list[tables.Played]:
        return tables.both_kinds(*(saved[f"{name}_{bot}"] for bot in studies.BOTS))

    versions = {str(saved[name].bots_version) for name in studies.CHECKS}
    return {
        "version": tables.listed(sorted(versions)),
        "searches": {name: saved[name] for name in studies.SEARCHES},
        "cards": cards,
        "rules": {n: card.usual(0).rules for n, card in cards.items()},
        "targets": [target.name for target in cards[4].targets],
        "mended": [played for n in cards for played in both(f"mended_{n}")],
        "written": both("written"),
        "taken_back": [
            (change, tables.both_kinds(card := saved[f"without_{name}"], card.second))
            for name, change in taking_back.CHANGES.items()
        ],
        "exploits": [saved[name] for name in studies.EXPLOITS],
        "among": [tables.alone(saved[name], "trained bot") for name in studies.AMONG],
        "studies": studies,
    }


def _with_headline(readme: str, headline: str) -> str:
    found = re.fullmatch(f"(.*{OPEN}).*({CLOSE}.*)", readme, re.DOTALL)
    if not found:
        raise SystemExit(f"{README} needs a line {OPEN} and, after it, a line {CLOSE}.")
    return f"{found[1]}\n\n{headline}\n{found[2]}"


def _filled(text: str) -> str:
    """Break the lines of paragraphs and lists afresh, now that the figures are in them."""
    blocks = re.split(r"\n\s*\n", text.strip())
    return "\n\n".join(map(_filled_block, blocks)) + "\n"


def _filled_block(block: str) -> str:
    if block.startswith(("|", "#", "```", "<!--")):
        return block
    return "\n".join(
        textwrap.fill(
            " ".join(item.split()),
            WIDTH,
            subsequent_indent="  " * item.startswith("- "),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for item in re.split(r"\n(?=- )", block)
    )
