"""Closing the panels that a notebook cell made, when that cell is run again.

Nothing else would: ipywidgets keeps every widget until it is closed, shown or not.
"""

from __future__ import annotations

from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_made: dict[str, list[Closable]] = {}


def close_when_rerun(panel: Closable) -> None:
    shell: Any = get_ipython()
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    if cell := request.get("metadata", {}).get("cellId"):
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
        _made.setdefault(cell, []).append(panel)


def _before_cell(info: Any) -> None:
    for panel in _made.pop(info.cell_id, ()):
        panel.close()
