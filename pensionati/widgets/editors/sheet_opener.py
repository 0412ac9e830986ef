"""Opening a spreadsheet in an editor: what was taken from it, and menus for its questions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import ipywidgets as ui

from pensionati.files.disk import MEGABYTE
from pensionati.files.tables.account import Setting, SheetAccount, SheetMenu
from pensionati.files.tables.sheets import COLUMN_AT
from pensionati.files.text.encodings import encode
from pensionati.widgets.core import controls
from pensionati.widgets.core.base import Panel, PanelPart, styled
from pensionati.widgets.core.controls import Form, labelled, plain_button
from pensionati.widgets.core.guests import for_guest
from pensionati.widgets.core.markup import Markup, button, tag
from pensionati.widgets.core.visit import MAX_UPLOAD
from pensionati.words import InputError, Text

_SHEET = ("sheet", None)


class OpenedSheet(NamedTuple):
    data: bytes
    name: str
    account: SheetAccount
    held: object
    """What the editor held after this reading. Once it holds anything else, the reading is old."""
    problem: Text | None = None


class SheetOpener(PanelPart):
    """``load(data, name, account)`` reads a file into the editor, and ``holds()`` is its value.

    The box ``paste`` is for the editor to place.
    """

    def __init__(
        self,
        panel: Panel,
        what: str,
        load: Callable[[bytes, str, SheetAccount], object],
        holds: Callable[[], object],
    ) -> None:
        super().__init__(panel, "pn-opener")
        self._load, self._holds = load, holds
        self._opened: OpenedSheet | None = None
        self._changing = False
        self._lasting: tuple[str, dict[Setting, object]] = "", {}
        """A file's name, with the answers that will still be good when it has been edited."""
        self.form = Form(panel.guard_click(self._act))
        words = {
            "placeholder": self.say("sheet.menu.paste"),
            "tooltip": self.say(f"{what}.menu.paste_help"),
        }
        self.paste = self.watch(styled(ui.Textarea(rows=1, **words), "pn-paste"), self._pasted)
        self.children = (self.form,)

    def take_file(self, data: bytes, name: str) -> bool:
        """As a FileBar's ``load``. What was opened is told here, so the answer is False."""
        self._opened, self._changing = None, False
        if name == self._lasting[0] and self._lasting[1]:
            with suppress(InputError):  # The sheet or the column may have another name by now.
                self._read(data, name, self._lasting[1])
        if not self._opened:
            self._read(data, name, {})
        return False

    def take_pasted(self, text: str) -> None:
        data, name = encode(text), self.say("sheet.pasted")
        if self.panel.visit and len(data) > MAX_UPLOAD:
            raise InputError(Text("serve.upload_too_big", limit=MAX_UPLOAD // MEGABYTE))
        self._lasting = "", {}
        self.take_file(data, name)

    def _pasted(self, text: str) -> None:
        if "\n" in text.strip() or "\t" in text:
            with self.panel.quiet():
                self.paste.value = ""
            self.take_pasted(text)

    def _read(self, data: bytes, name: str, answers: dict[Setting, object]) -> None:
        account = SheetAccount(answers)
        try:
            self._load(data, name, account)
        except InputError as error:
            before, self._opened = self._opened, None
            if not account.asked:
                if not before or before.data is not data or not answers:
                    raise
                # The menu that led to a fault must stay, to be put back.
                account.menus = before.account.menus | account.menus
            problem = for_guest(error, self.panel.visit)
            self._opened = OpenedSheet(data, name, account, self._holds(), problem)
            return
        self._opened = OpenedSheet(data, name, account, self._holds())
        self._lasting = name, {key: it for key, it in answers.items() if _is_a_name(key, it)}

    def _act(self, what: str, value: str) -> None:
        if not (opened := self._opened):
            return
        if what == "close":
            self._opened = None
        elif what == "change":
            self._changing = not self._changing
        elif what in ("answer", "typed"):
            label, _, given = value.partition("=")
            menus = list(opened.account.menus.items())
            if not given.strip() or int(label) >= len(menus):
                return
            setting, menu = menus[int(label)]
            answer = given if what == "typed" else menu.choices[int(given)][0]
            # The other answers were about the sheet that is now put down.
            kept = {} if setting == _SHEET else opened.account.answers
            self._read(opened.data, opened.name, kept | {setting: answer})

    def refresh(self) -> None:
        if self._opened and self._opened.held != self._holds():
            self._opened = None
        if not (opened := self._opened):
            self.form.show()
            return
        account, lang = opened.account, self.panel.lang
        if opened.problem:
            level = "doubt" if account.asked else "fault"
            words = [tag("b", self.say("sheet.menu.not_opened")), " ", opened.problem.render(lang)]
        else:
            level = "doubt" if account.doubts else "fact"
            first, *rest = account.said
            headline = self.say("file.at", place=opened.name, problem=first)
            words = [tag("b", headline), *(f" {it.render(lang)}" for it in rest)]
            words += [tag("b", f" {it.render(lang)}") for it in account.doubts]
        menus = list(self._menus(account, all_of_them=self._changing or level == "fault"))
        has_more = len(menus) < len(account.menus) or self._changing
        close = self.say("sheet.menu.close")
        buttons = tag(
            "span.pn-reading-buttons",
            plain_button(self.say("sheet.menu.change"), "change:") if has_more else None,
            button("×", "close:", title=close, aria_label=close),
        )
        self.form.show(
            tag(
                f"div.pn-finding.pn-reading.pn-{level}",
                tag("div.pn-reading-words", buttons, tag("span", words, role="status")),
                tag("div.pn-bar", menus) if menus else None,
            )
        )

    def _menus(self, account: SheetAccount, *, all_of_them: bool) -> Iterator[Markup]:
        for at, (setting, menu) in enumerate(account.menus.items()):
            is_asked = setting == account.asked
            goes_with_it = account.asked and setting[0] == account.asked[0] == "signs"
            if all_of_them or is_asked or goes_with_it:
                yield tag(f"span.{'pn-asked' * is_asked}", self._menu(at, menu, is_asked))

    def _menu(self, at: int, menu: SheetMenu, is_asked: bool) -> Markup:
        lang, values = self.panel.lang, [value for value, _ in menu.choices]
        label = menu.label.render(lang)
        choices = [(str(n), words.render(lang)) for n, (_, words) in enumerate(menu.choices)]
        # Whatever was presumed, the question is answered only by a choice.
        chosen = str(values.index(menu.chosen)) if menu.chosen in values and not is_asked else ""
        choices = choices if chosen else [("", self.say("sheet.menu.choose")), *choices]
        typed = controls.text_field(f"typed:{at}", "", self.say("sheet.menu.other"))
        other = [tag("span.pn-note", self.say("sheet.menu.other")), typed] if menu.typed else None
        paint = menu.colour and tag("span.pn-paint", style=f"background: {menu.colour}")
        return labelled(label, paint, controls.menu(f"answer:{at}", choices, chosen, label), other)


def _is_a_name(setting: Setting, answer: object) -> bool:
    """Whether an answer goes by a name in the file, and not by a place that an edit may move."""
    if setting[0] == "columns":
        return isinstance(answer, str) and answer not in COLUMN_AT
    return setting == _SHEET
