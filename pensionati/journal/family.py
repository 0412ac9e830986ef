"""The versions of a journal as a family: each one's name, its parent, and their order in a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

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
        while id in parents and id not in versions and id not in passed:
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
