"""A panel as a cell's output: the widget, and what stands for it where no kernel runs."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pensionati.widgets.base import Panel


def mimebundle(panel: Panel, widget: dict[str, Any]) -> dict[str, Any]:
    if panel.closed:
        return {"text/plain": panel.say("table.closed")}
    return widget | {"image/png": base64.b64encode(panel.still()).decode("ascii")}


def close_output(panel: Panel) -> None:
    """Called as a panel closes, while its widgets are still open."""
