"""The versions of a journal as a family: each one's name, its parent, and their order in a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pensionati.journal.version import JournalVersion


def give_names(versions: Iterable[JournalVersion]) -> dict[str, JournalVersion]:
    """Two people may give the same name to different rules. The later gets a mark after it."""
    named: dict[str, JournalVersion] = {}
    for version in versions:
        name = version.saved.name
        choices = (name, f"{name} ({version.id[:4]})", f"{name} ({version.id})")
        version.name = next((it for it in choices if it not in named), version.id)
        named[version.name] = version
    return named


def link_parents(versions: Mapping[str, JournalVersion], parents: Mapping[str, str | None]) -> None:
    """``parents`` has the removed versions too, whose children pass to the nearest ancestor."""
    for version in versions.values():
        version.parent = None
    with_children = set()
    for version in versions.values():
        id, passed = parents[version.id], set()
        while id and id in parents and id not in versions and id not in passed:
            passed.add(id)
            id = parents[id]
        parent = versions.get(id or "")
        # Two people who kept the same two versions in opposite orders would make a circle.
        if parent is version or (version in with_children and version in _line(parent)):
            continue
        version.parent = parent
        with_children.add(parent)


def _line(version: JournalVersion | None) -> list[JournalVersion]:
    line = []
    while version:
        line.append(version)
        version = version.parent
    return line


class TreeRow(NamedTuple):
    version: JournalVersion
    depth: int
    """How many lines pass by on its left."""
    branches_off: bool
    """Whether it starts a side branch. Otherwise it goes straight on from its parent."""
    goes_on: bool


def tree_rows(versions: Iterable[JournalVersion]) -> list[TreeRow]:
    """Each version, then its side branches, then the child with the most descendants.

    So a long line of versions is not indented, and no tree is deeper than log2 of its size.
    """
    children: dict[JournalVersion | None, list[JournalVersion]] = {}
    for version in versions:
        children.setdefault(version.parent, []).append(version)
    parents_first = list(children.get(None, ()))
    for version in parents_first:
        parents_first.extend(children.get(version, ()))
    size: dict[JournalVersion, int] = {}
    for version in reversed(parents_first):
        size[version] = 1 + sum(size[child] for child in children.get(version, ()))
    rows, waiting = [], [(root, 0, False) for root in reversed(children.get(None, ()))]
    while waiting:
        version, depth, branches_off = waiting.pop()
        newest_first = children.get(version, [])[::-1]
        rows.append(TreeRow(version, depth, branches_off, bool(newest_first)))
        if main := max(newest_first, key=size.__getitem__, default=None):
            waiting.append((main, depth, False))
            waiting += [(child, depth + 1, True) for child in newest_first if child is not main]
    return rows


def tree_text(versions: Iterable[JournalVersion]) -> list[tuple[str, JournalVersion]]:
    """Each version in a tree's order, after the characters that draw its branch."""
    return [
        ("│ " * (row.depth - row.branches_off) + "├─" * row.branches_off + mark, row.version)
        for row in tree_rows(versions)
        for mark in ["●" if row.version.parent else "○"]
    ]
