"""The family tree, as a list with its branches drawn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pensionati.journal.family import TreeRow, tree_rows
from pensionati.journal.version import JournalVersion
from pensionati.widgets.core.markup import Markup, button, tag

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


def family_tree(table: Table, versions: Sequence[JournalVersion]) -> Markup:
    in_play = table.keeping.version
    rows = [_row(table, row, row.version == in_play) for row in tree_rows(versions)]
    return tag("div.pn-tree.pn-scroll", rows)


def _row(table: Table, row: TreeRow, in_play: bool) -> Markup:
    page, version = table.journal_page, row.version
    chosen, ticked = version == page.chosen, version in page.ticked
    here = tag("i.pn-in-play", table.say("journalpage.in_play")) if in_play else None
    known = version.tally().render(table.lang) or version.note.strip().partition("\n")[0][:80]
    words = [tag("span", tag("b", version.name), here), tag("small", known)]
    label = table.say("journalpage.tick", name=version.name)
    return tag(
        f"div.pn-tree-row.{'pn-now' * (chosen and page.scrolls)}",
        _branch(row),
        button(words, f"version:{version.id}", "pn-tree-name", title=version.name),
        button(
            "✓" * ticked,
            f"tick:{version.id}={not ticked}",
            "pn-tick",
            role="checkbox",
            aria_checked=str(ticked).lower(),
            aria_label=label,
            title=label,
        ),
        aria_current=str(chosen).lower(),
    )


def _branch(row: TreeRow) -> Iterator[Markup]:
    for level in range(row.depth):
        forks = row.branches_off and level == row.depth - 1
        yield tag(f"span.pn-twig.pn-up.pn-down.{'pn-right' * forks}")
    joins = "pn-left" if row.branches_off else "pn-up" * bool(row.version.parent)
    yield tag(f"span.pn-twig.pn-node.{joins}.{'pn-down' * row.goes_on}")
