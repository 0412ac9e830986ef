"""Which notebook cell made a panel, and closing the panel when that cell is run again.

Nothing else would: ipywidgets keeps every widget until it is closed, shown or not.
"""

from __future__ import annotations

import os
from typing import Any, Protocol

from IPython.core.getipython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_made: dict[str, list[Closable]] = {}


def running_cell() -> str:
    """The id of the cell that is running, which lasts as long as the cell does; or nothing."""
    shell: Any = get_ipython()
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    return str(request.get("metadata", {}).get("cellId") or "")


def notebook_path() -> str:
    """The notebook's file if Jupyter or VS Code tells it, and otherwise the working folder."""
    names = getattr(get_ipython(), "user_ns", {})
    told = names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
    try:
        return os.path.abspath(str(told or "."))
    except OSError:  # The working folder has been deleted.
        return ""


def close_when_rerun(panel: Closable) -> None:
    shell: Any = get_ipython()
    if cell := running_cell():
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
        _made.setdefault(cell, []).append(panel)


def _before_cell(info: Any) -> None:
    for panel in _made.pop(info.cell_id, ()):
        panel.close()
