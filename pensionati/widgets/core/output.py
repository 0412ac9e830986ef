"""A panel as a cell's output: the widget, and what stands for it where no kernel runs."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from IPython.core.getipython import get_ipython
from IPython.display import display

from pensionati.widgets.core.markup import tag

if TYPE_CHECKING:
    from pensionati.widgets.core.base import Panel

RUN_ALL_TAG = "show-after-run-all"
"""The tag of a cell whose panel is to be in view after Run All, which ends at a notebook's foot."""

_SENT_TOGETHER = 0.4
"""Run All sends its cells within so many seconds of each other. A person takes longer."""

# JupyterLab prefers a widget to its picture even when the widget is gone, and then shows an error
# or nothing. So a note goes before it as an output of its own, seen only in those two cases.
_GONE = ".jp-OutputArea-output:is(.lm-mod-hidden, .jupyter-widgets)"
_NOTE = ".jp-OutputArea-child:has(.pn-note-for-panel)"
_STYLE = f"""<style>
.pn-note-for-panel, {_NOTE}:not(:has(+ * > {_GONE})),
{_NOTE} + :has(> {_GONE}) {{ display: none; }}
.jp-OutputArea-child .pn-note-for-panel {{ display: block; padding: 8px 12px; border-radius: 6px;
background: var(--jp-layout-color2); }}
</style>"""

_noted: WeakSet[Panel] = WeakSet()


def mimebundle(panel: Panel, widget: dict[str, Any]) -> dict[str, Any]:
    if panel.closed:
        return {"text/plain": panel.say("panel.closed")}
    request = _request()
    cell = request.get("metadata", {})
    if "cellId" in cell:
        _noted.add(panel)
        _note(panel, "panel.not_running", update=False)
    if RUN_ALL_TAG in cell.get("tags", ()):
        _come_into_view_after_run_all(panel, request)
    return widget | {"image/png": base64.b64encode(panel.still()).decode("ascii")}


def close_output(panel: Panel) -> None:
    """Say that a panel is closed, wherever it was shown."""
    if panel in _noted:
        _note(panel, "panel.closed", update=True)


def _note(panel: Panel, key: str, *, update: bool) -> None:
    """Add a note to the cell's outputs, or with ``update`` reword all of the panel's notes."""
    note = {"text/html": _STYLE + str(tag("div.pn-note-for-panel", panel.say(key)))}
    display(note, raw=True, display_id=f"note-{panel.model_id}", update=update)  # type: ignore[no-untyped-call]


def _request() -> dict[str, Any]:
    """The message with which the page ran the present cell."""
    shell: Any = get_ipython()
    return dict(shell.kernel.get_parent()) if hasattr(shell, "kernel") else {}


def _come_into_view_after_run_all(panel: Panel, request: dict[str, Any]) -> None:
    """The kernel is not told of Run All, but each cell comes with the time at which it was sent."""
    shell: Any = get_ipython()

    def next_cell(_: object) -> None:
        shell.events.unregister("pre_run_cell", next_cell)
        gap = _request()["header"]["date"] - request["header"]["date"]
        if gap.total_seconds() < _SENT_TOGETHER and not panel.closed:
            panel.banner.come_into_view = True

    shell.events.register("pre_run_cell", next_cell)
