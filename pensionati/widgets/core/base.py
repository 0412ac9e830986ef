"""What all panels share: guarded callbacks, a banner for errors, and closing without leaks."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import ipywidgets as ui

from pensionati.widgets.core.banner import Banner, Message
from pensionati.widgets.core.error_log import log_error
from pensionati.widgets.core.job import BackgroundJob, joblib_backend
from pensionati.widgets.core.notebook import close_output, close_when_rerun, mimebundle
from pensionati.widgets.core.surface import HtmlSurface
from pensionati.widgets.core.visit import current_visit, visiting
from pensionati.words import check_lang, collecting_warnings, say

W = TypeVar("W")

_ANSWERED = "pn-answered-"


def dispose(widget: Any) -> None:
    """Close a widget with all that it holds. ipywidgets keeps whatever is left open for ever."""
    if not isinstance(widget, PanelPart):
        _dispose_parts(widget)
    widget.close()


def _dispose_parts(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        dispose(child)
    for name in ("layout", "style"):
        if isinstance(part := widget._trait_values.get(name), ui.Widget):
            part.close()


def styled(widget: W, *classes: str) -> W:
    for name in classes:
        widget.add_class(name)  # type: ignore[attr-defined]
    return widget


def row(*children: Any, classes: Iterable[str] = ()) -> Any:
    return styled(ui.HBox(children), "pn-row", *classes)


def visible(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def _answering(action: Callable[[], object]) -> Callable[[Any], None]:
    """A button's callback that counts its clicks in a class. The page sends none meanwhile."""

    def clicked(button: Any) -> None:
        try:
            action()
        finally:
            mark_answered(button)

    return clicked


def mark_answered(button: Any) -> None:
    """Let the page send the next click of a button that waits for its answers."""
    button._dom_classes = [
        f"{_ANSWERED}{int(name.removeprefix(_ANSWERED)) + 1}" if _ANSWERED in name else name
        for name in button._dom_classes
    ]


class PanelPart(ui.VBox):
    """A box of controls inside a Panel, whose callbacks that panel guards."""

    def __init__(self, panel: Panel, *classes: str) -> None:
        self.panel = panel
        super().__init__(_dom_classes=classes)

    @property
    def closed(self) -> bool:
        return self.comm is None

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.panel.lang, **values)

    def button(
        self,
        key: str,
        action: Callable[[], object],
        *,
        icon: str = "",
        main: bool = False,
        repeats: bool = False,
    ) -> Any:
        """A button labelled from the catalogue. One with an icon has the label as its tooltip.

        A double click is one click, unless the button ``repeats``, as a step back does.
        """
        label = self.say(key)
        made = ui.Button(description="" if icon else label, tooltip=label, icon=icon)
        clicked = (lambda _: action()) if repeats else _answering(action)
        made.on_click(self.panel.guard_click(clicked))
        pace = "pn-repeats" if repeats else f"{_ANSWERED}0"
        return styled(made, "pn-button", f"pn-{key.replace('.', '-')}", *["pn-main"] * main, pace)

    def watch(self, control: W, action: Callable[[Any], object]) -> W:
        """Call back with a control's new value when a person changes it, not when ``quiet``."""
        guarded = self.panel.guard_click(action)

        def changed(change: dict[str, Any]) -> None:
            if not self.panel.is_quiet:
                guarded(change["new"])

        control.observe(changed, "value")  # type: ignore[attr-defined]
        return control

    def html_surface(self, action: Callable[[str, str], object] | None = None) -> HtmlSurface:
        """HTML with pictures of pieces, which reports clicks as (what, value)."""
        return HtmlSurface(self.panel.guard_click(action) if action else None)

    def label(self, key: str, /, **values: object) -> Any:
        return styled(ui.Label(self.say(key, **values)), "pn-label")

    def heading(self, key: str, /, **values: object) -> Any:
        return styled(self.label(key, **values), "pn-heading")

    def replace_children(self, children: Iterable[Any]) -> None:
        """Show other children, and close those that are dropped."""
        old, self.children = self.children, tuple(children)
        for child in old:
            if child not in self.children:
                dispose(child)

    children: tuple[Any, ...]

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            _dispose_parts(self)
        super().close()


class Panel(PanelPart):
    """A widget that a user shows. Put ``banner`` among its children.

    JupyterLab shows nothing of an error in a callback, so every callback goes through ``guard``.
    """

    def __init__(self, lang: str = "en", *classes: str) -> None:
        self.lang = check_lang(lang)
        self.visit = current_visit()
        """None in a notebook. On a served page, the user must not reach this machine's files."""
        self.errors: list[Exception] = []
        """Every error that a callback has raised."""
        self.after_change: list[Callable[[], object]] = []
        """Called, inside the transaction, whenever what the panel holds may have changed."""
        self.clicks = 0
        """How many clicks a person has made."""
        self.backend = joblib_backend()
        """Where background jobs play their games, if not on this machine's own processes."""
        self._lock = threading.RLock()
        self._quiet = threading.local()
        self._timers: dict[str, BackgroundJob] = {}
        super().__init__(self, "pn-panel", *classes)
        self.banner = Banner(self)
        if not self.visit:
            close_when_rerun(self)

    def transaction(self) -> AbstractContextManager[object]:
        """What each callback runs inside."""
        return self._lock

    @contextmanager
    def ending_with(self, redraw: Callable[[], object]) -> Iterator[None]:
        """A transaction that redraws at its end, even if it has failed."""
        with self._lock:
            try:
                yield
            finally:
                redraw()
                self.changed()

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that what it raises is recorded, logged and shown."""

        def guarded(*args: object) -> None:
            if self.closed:
                return
            try:
                with visiting(self.visit), collecting_warnings() as warnings, self.transaction():
                    callback(*args)
                if warnings:
                    self.tell(warnings)
            except Exception as error:
                self.report(error)

        return guarded

    def changed(self) -> None:
        for listener in tuple(self.after_change):
            listener()

    def guard_click(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Guard a callback for a person's click, which also clears the last error away."""

        def clicked(*args: object) -> None:
            if args[:1] != ("point",):
                self.clicks += 1
                self.dismiss()
            callback(*args)

        return self.guard(clicked)

    def report(self, error: Exception) -> None:
        self.errors.append(error)
        self.tell(error)

    def tell(self, message: Message) -> None:
        """Show a message in the banner. An error goes to the log as well."""
        if isinstance(message, Exception):
            log_error(message)
        self.banner.tell(message)

    def dismiss(self) -> None:
        self.banner.show()

    @contextmanager
    def quiet(self) -> Iterator[None]:
        """Set controls from the game without their callbacks taking it for a person's doing."""
        was, self._quiet.on = self.is_quiet, True
        try:
            yield
        finally:
            self._quiet.on = was

    @property
    def is_quiet(self) -> bool:
        return bool(getattr(self._quiet, "on", False))

    def later(self, name: str, seconds: float, job: Callable[[], object]) -> None:
        """Run a job on another thread after a while, in place of any waiting job of that name.

        The job is outside any transaction, so that it may take long: guard what it changes.
        """
        self.cancel(name)
        timer = self._timers[name] = BackgroundJob(self)
        timer.start(lambda _: job(), delay=seconds)

    def waiting(self, name: str) -> bool:
        """Whether a job of this name has yet to begin."""
        return name in self._timers and self._timers[name].waiting

    def cancel(self, name: str) -> None:
        if self.waiting(name):
            self._timers[name].stop()

    def still(self) -> bytes:
        """A PNG that stands for the panel wherever no kernel runs."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return mimebundle(self, {} if self.closed else super()._repr_mimebundle_(**options))

    def close(self) -> None:
        for name in list(getattr(self, "_timers", ())):
            self.cancel(name)
        if getattr(self, "comm", None) is not None:
            close_output(self)
            dispose(self.banner)
        super().close()
        # ipywidgets blanks it, and a closed panel has something to say.
        self.__dict__.pop("_repr_mimebundle_", None)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
