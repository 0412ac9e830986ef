from __future__ import annotations

from typing import Any


class Layers:
    def __init__(self, table: Any, names: Any) -> None: ...
    def point(self, act: str) -> None: ...
    def take(self, what: str, value: str) -> bool:
        return False

    def add_to(self, scene: Any) -> None: ...
