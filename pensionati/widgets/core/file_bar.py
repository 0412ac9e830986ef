"""Saving and opening one kind of file: beside the notebook, or through the browser."""

from __future__ import annotations

import mimetypes
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import ipywidgets as ui

from pensionati.files.disk import (
    MAX_BYTES,
    MEGABYTE,
    check_size,
    read_limited,
    within,
    write_atomic,
)
from pensionati.files.kinds import check_same_kind
from pensionati.files.tables.copies import PlainTest, own_work_in, write_keeping_copy
from pensionati.widgets.core.base import Panel, PanelPart, row, styled
from pensionati.widgets.core.markup import button, tag
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.core.visit import MAX_UPLOAD, current_visit
from pensionati.words import InputError, Text


class Transfer(HtmlSurface):
    """HTML that can also hand the browser a file, and take one from it."""

    def __init__(
        self, listener: Any, receiver: Callable[[str, int, bytes], object] | None = None
    ) -> None:
        super().__init__(listener)
        self._receiver = receiver
        self._parts = bytearray()
        self.limit = MAX_UPLOAD if current_visit() else MAX_BYTES
        """The size of the largest file that is taken."""

    def takes(self, *suffixes: str) -> dict[str, str]:
        """The attributes of a button that asks the browser for such a file."""
        return {"data_accept": ",".join(suffixes), "data_limit": str(self.limit)}

    def check_size(self, size: int) -> None:
        """A file past the limit reaches the receiver by its name and size alone."""
        if self.limit < MAX_BYTES and size > self.limit:
            raise InputError(Text("serve.upload_too_big", limit=self.limit // MEGABYTE))
        check_size(size)

    def download(self, name: str, data: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.send({"download": {"name": name, "type": kind}}, [data])

    def _heard(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "upload" not in message or not self._receiver:
            super()._heard(message, buffers)
            return
        self._parts[message["at"] :] = b"".join(buffers)
        if len(self._parts) >= message["size"] or message["size"] > self.limit:
            data, self._parts = bytes(self._parts[: self.limit]), bytearray()
            self._receiver(str(message["upload"]), message["size"], data)


class FileBar(PanelPart):
    """A file name with Save, Open, Download and Upload. A served page has only the last two.

    ``dump(name)`` gives the bytes to save, and ``load(data, name)`` takes those that were opened.
    If it gives False, the bar leaves it to say what was opened.
    ``holds()`` is any cheap value that changes when there is more to save.
    With ``is_plain``, a file that fails that test is kept as a copy when it is replaced.
    """

    def __init__(
        self,
        panel: Panel,
        name: str,
        suffixes: tuple[str, ...],
        dump: Callable[[str], bytes],
        load: Callable[[bytes, str], object],
        *,
        holds: Callable[[], object],
        is_plain: PlainTest | None = None,
    ) -> None:
        super().__init__(panel, "pn-files")
        self._default, self._suffixes, self._dump, self._load = name, suffixes, dump, load
        self._holds, self._is_plain = holds, is_plain
        self._about_to_replace: Path | None = None
        self._on_file: tuple[object] | None = None
        """What ``holds`` gave, for as long as the note says that a file has it."""
        self.name = styled(ui.Combobox(value=name, options=self._nearby()), "pn-file-name")
        self.buttons = Transfer(panel.guard_click(self._act), panel.guard_click(self._uploaded))
        self.note = self.html_surface()
        self.children = (row(self.name, self.buttons), self.note)
        self._show()
        self.watch(self.name, lambda _: self._forget_question())
        panel.after_change.append(self._check_note)

    def _nearby(self) -> list[str]:
        if self.panel.visit:
            return []
        try:
            paths = islice(Path().iterdir(), 2000)
            return sorted(path.name for path in paths if path.suffix.lower() in self._suffixes)
        except OSError:
            return []

    @property
    def path(self) -> Path:
        name = self.name.value.strip() or self._default
        known = Path(name).suffix.lower() in self._suffixes
        path = Path(name if known else name + self._suffixes[0])
        return Path(path.name) if self.panel.visit else path.expanduser()

    def _show(self, key: str = "", **values: object) -> None:
        def act(what: str, like: str = "", **more: str) -> str:
            title = self.say(f"filebar.{like or what}_help")
            return button(self.say(f"filebar.{what}"), f"{what}:", title=title, **more)

        self._on_file = None
        # Replace is another act, so that Save sent twice is never taken for a yes.
        on_disk = act("replace" if self._about_to_replace else "save", "save"), act("open")
        self.buttons.show(
            tag(
                "div.pn-inline-buttons",
                None if self.panel.visit else on_disk,
                act("download"),
                act("upload", **self.buttons.takes(*self._suffixes)),
            )
        )
        self.note.show(tag("div.pn-note", self.say(key, **values), role="status") if key else None)

    def _show_filed(self, key: str, name: str, **values: object) -> None:
        self._show(key, name=name, **values)
        self._on_file = (self._holds(),)

    def _check_note(self) -> None:
        if self._on_file and self._on_file != (self._holds(),):
            self._show()

    def _forget_question(self) -> None:
        if self._about_to_replace not in (None, self.path):
            self._about_to_replace = None
            self._show()

    def _act(self, what: str, _: str) -> None:
        path, asked = self.path, self._about_to_replace
        if (what == "replace" and path != asked) or (self.panel.visit and what != "download"):
            return
        self._about_to_replace = None
        self._show()
        if what == "download":
            self.buttons.download(path.name, self._dump(path.name))
        elif what == "open":
            self._uploaded(str(path), 0, read_limited(path))
        elif what == "save" and path.is_file():
            self._to_save(path)  # What cannot be saved is refused before the question.
            self._about_to_replace = path
            is_own = self._is_plain and own_work_in(path, self._is_plain)
            self._show("sheet.exists" if is_own else "filebar.exists", name=str(path))
        elif what in ("save", "replace"):
            copy = self._write(path, self._to_save(path))
            self.name.options = self._nearby()
            self._show_filed("sheet.saved" if copy else "filebar.saved", str(path), copy=copy)

    def _write(self, path: Path, data: bytes) -> Path | None:
        if self._is_plain:
            return write_keeping_copy(path, data, self._is_plain, self.panel.lang)
        write_atomic(path, data)
        return None

    def _to_save(self, path: Path) -> bytes:
        data = self._dump(path.name)
        check_same_kind(path, data)
        return data

    def _uploaded(self, name: str, size: int, data: bytes) -> None:
        with within(name):
            self.buttons.check_size(size)
        says_so_itself = self._load(data, name) is False
        self._about_to_replace = None
        self._show_filed("" if says_so_itself else "filebar.opened", name)

    def close(self) -> None:
        if hasattr(self, "_holds") and self._check_note in self.panel.after_change:
            self.panel.after_change.remove(self._check_note)
        super().close()
