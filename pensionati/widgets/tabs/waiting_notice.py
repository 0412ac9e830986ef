"""The line under every tab that says what of the variant is not yet in play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from pensionati.engine.rules.rules import OPTIONS
from pensionati.lab.studies.describing import tell_difference, tell_option
from pensionati.widgets.core.controls import plain_button
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.words import Text

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table


class WaitingNotice(HtmlSurface):
    def __init__(self, table: Table) -> None:
        super().__init__(table.guard_click(self._act))
        self._table = table
        self.add_class("pn-waiting-slot")

    def _act(self, what: str, _: str) -> None:
        variant = self._table.variant
        if what in ("put_in_play", "discard", "bring_back", "take_back", "keep"):
            getattr(variant, what)()
        elif what == "forget":
            variant.discarded = {}
        elif what == "seen":
            variant.look_for.pop(self._table.game, None)
        elif what == "update":
            self._table.rule_edits.update()

    def refresh(self, *, under_an_editor: bool) -> None:
        """An editor has its own button to deal, and always a line, so that edits move nothing."""
        lines = [*self._advice(), *self._edits(with_button=not under_an_editor), *self._code()]
        if under_an_editor and not lines:
            lines = [self._line("pn-calm", Text("waiting.nothing"))]
        self.show(lines)

    def _edits(self, *, with_button: bool) -> Iterator[Markup]:
        variant, say = self._table.variant, self._table.say
        if waiting := variant.waiting():
            found, how = variant.readiness(), "deal" if variant.needs_a_deal else "apply"
            faulty = how == "deal" and found.level == "fault"
            play = plain_button(say(f"waiting.{how}"), "put_in_play:", main=not faulty)
            yield self._line(
                "pn-fault" if faulty else "pn-doubt",
                Text("waiting.faulty" if faulty else "waiting.parts", parts=self._names(waiting)),
                play if with_button else None,
                plain_button(say("waiting.discard"), "discard:"),
                more=found.text if faulty else Text(f"waiting.{how}_help"),
            )
        elif variant.discarded:
            yield self._line(
                "pn-calm",
                Text("waiting.discarded", parts=self._names(variant.discarded)),
                plain_button(say("waiting.bring_back"), "bring_back:"),
                self._close("forget"),
            )

    def _advice(self) -> Iterator[Markup]:
        """What an answer has put on the table."""
        table = self._table
        if not table.editing and (look_for := table.variant.look_for.get(table.game)):
            end, said = look_for
            if end in (*table.game.entry.line(), *table.game.future):
                yield self._line("pn-calm.pn-look-for", said, self._close("seen"))
        if tryout := table.variant.tryout:
            said = Text("advice.trying", what=tell_difference(tryout.rules, tryout.before))
            back = plain_button(table.say("advice.take_back"), "take_back:")
            yield self._line("pn-calm", said, back, self._close("keep"))

    def _close(self, act: str) -> Markup:
        label = self._table.say("table.dismiss")
        return button("×", f"{act}:", title=label, aria_label=label)

    def _code(self) -> Iterator[Markup]:
        outdated, refused = self._table.rule_edits.outdated(), self._table.rule_edits.refused
        if broken := [rule for rule in outdated if rule.name in refused]:
            said = Text("waiting.broken_code", rules=[rule.label() for rule in broken])
            yield self._line("pn-fault", said, more=refused[broken[0].name].text)
        elif outdated:
            yield self._line(
                "pn-doubt",
                Text("waiting.code", rules=[rule.label() for rule in outdated]),
                plain_button(self._table.say("waiting.update"), "update:", main=True),
                more=Text("waiting.code_help"),
            )

    def _names(self, parts: Mapping[str, Any]) -> list[Text]:
        names = [Text(f"waiting.{part}") for part in parts if part not in OPTIONS]
        options = [part for part in parts if part in OPTIONS]
        if len(options) == 1:
            return [*names, tell_option(options[0], parts[options[0]])]
        return [*names, Text("waiting.options", count=len(options))] if options else names

    def _line(self, tone: str, said: Text, *buttons: Content, more: Text | None = None) -> Markup:
        lang = self._table.lang
        whole = Text.join([said, more] if more else [said]).render(lang)
        words = tag("span", said.render(lang), title=whole)
        return tag(f"div.pn-finding.pn-waiting.{tone}", words, buttons, role="status")
