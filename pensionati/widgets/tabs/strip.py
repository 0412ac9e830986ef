"""The row over the tabs: what the user is doing, the tabs for that, and the button that keeps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface

if TYPE_CHECKING:
    from pensionati.widgets.tabs.base import Tabs

GROUPS = {
    "playing": ("players", "moves", "paths", "game"),
    "designing": ("rules", "town", "deck", "journal"),
    "testing": ("verdicts", "what_if", "stage"),
}

_MOST_UNGROUPED = 6


def group_of(tab: str) -> str:
    return next((group for group, tabs in GROUPS.items() if tab in tabs), "playing")


class TabStrip(HtmlSurface):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs.table.guard_click(self._act))
        self._tabs, self._table = tabs, tabs.table
        self._opens = {group_of(name): name for name in reversed(tabs.kinds)}
        """For each group, the tab that was last open in it."""
        self.add_class("pn-strip-slot")

    def _act(self, what: str, value: str) -> None:
        if what == "keep" and "journal" in self._tabs.kinds:
            self._table.journal_page.turn_to(self._table.keeping.keep())
            self._tabs.choose("journal")
        elif (name := self._opens.get(value) if what == "group" else value) in self._tabs.kinds:
            self._tabs.choose(str(name))

    def refresh(self) -> None:
        tabs, say = self._tabs, self._table.say
        group = None
        if tabs.chosen and len(tabs.kinds) > _MOST_UNGROUPED:
            group = group_of(tabs.chosen)
            self._opens[group] = tabs.chosen
        listed = [
            button(
                say(f"page.{name}"),
                f"page:{name}",
                "pn-tab",
                role="tab",
                aria_selected=str(name == tabs.chosen).lower(),
                hidden=None if group in (None, group_of(name)) else "",
                data_group=group and group_of(name),
            )
            for name in tabs.kinds
        ]
        parts = [
            tag("span.pn-doing", self._groups(group), role="group") if group else None,
            tag("span.pn-tab-list", listed, role="tablist"),
            self._keep() if "journal" in tabs.kinds and group != "playing" else None,
        ]
        self.show(tag("div.pn-strip", parts) if len(listed) > 1 else None)

    def _groups(self, chosen: str) -> Iterator[Markup]:
        for group in filter(self._opens.__contains__, GROUPS):
            label, pressed = self._table.say(f"doing.{group}"), str(group == chosen).lower()
            yield button(label, f"group:{group}", aria_pressed=pressed)

    def _keep(self) -> Markup:
        say = self._table.say
        version = self._table.keeping.version
        if version and not version.new_tile_notes(self._table.variant.rules):
            title = say("journalpage.kept_help", name=version.name)
            return button(say("journalpage.kept"), "keep:", "pn-keep-version.pn-kept", title=title)
        title = say("journalpage.keep_help")
        return button(say("journalpage.keep"), "keep:", "pn-keep-version", title=title)
