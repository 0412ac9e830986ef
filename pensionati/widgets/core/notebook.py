"""A panel in a notebook: the cell that made it, and what stands for it where no kernel runs."""

from __future__ import annotations

import base64
import os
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
_made: dict[str, list[Panel]] = {}
"""The panels that each cell has made, by the cell's id."""
_made_without_id: dict[str, list[Panel]] = {}
"""The same by the cell's code, oldest first, where a front end tells no ids."""
MOST_CELLS_WITHOUT_ID = 20
"""An edited cell then looks like a new one, so only the panels of so many stay open."""


def running_cell() -> str:
    """The id of the cell that is running, which lasts as long as the cell does; or nothing."""
    return str(_request().get("metadata", {}).get("cellId") or "")


def notebook_path() -> str:
    """The notebook's file if Jupyter or VS Code tells it, and otherwise the working folder."""
    names = getattr(get_ipython(), "user_ns", {})
    told = names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
    try:
        return os.path.abspath(str(told or "."))
    except OSError:  # The working folder has been deleted.
        return ""


def close_when_rerun(panel: Panel) -> None:
    """ipywidgets keeps every widget until it is closed, even when its cell has been run again."""
    shell: Any = get_ipython()
    cell, code = running_cell(), _request().get("content", {}).get("code")
    if cell or code:
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
        (_made if cell else _made_without_id).setdefault(cell or code, []).append(panel)


def _before_cell(info: Any) -> None:
    old = _made.pop(info.cell_id, []) if info.cell_id else _made_without_id.pop(info.raw_cell, [])
    for code in list(_made_without_id)[:-MOST_CELLS_WITHOUT_ID]:
        if not _has_a_name(_made_without_id[code]):
            old += _made_without_id.pop(code)
    for panel in old:
        panel.close()


def _has_a_name(panels: list[Panel]) -> bool:
    """Whether a variable holds one of them. IPython's own, such as ``_7``, do not count."""
    shell: Any = get_ipython()
    named = {id(value) for name, value in shell.user_ns.items() if not name.startswith("_")}
    return any(id(panel) in named for panel in panels)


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
