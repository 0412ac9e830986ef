"""The learners who share a browser, each with a record that ``scripts/remember.js`` stores."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any

from pensionati.widgets.school.record import (
    LearnerRecord,
    NewerRecord,
    empty_record,
    format_record,
    parse_record,
    put,
)

MAX_LEARNERS = 12
NUMBERS = {str(number): number for number in range(1, MAX_LEARNERS + 1)}


class Learners:
    """A copy of what the browser has stored. Every change is sent to it, once it has been heard.

    A bot's thread may call it, so it has a lock, and under that it calls only ``send``.
    """

    def __init__(self, send: Callable[[dict[str, Any]], object]) -> None:
        self._send, self._lock = send, RLock()
        self.number = 1
        """Whose turn it is at the screen."""
        self.heard = False
        self._records: dict[int, LearnerRecord] = {}
        self._texts: dict[int, str] = {}
        self._damaged: set[int] = set()
        self._newer: set[int] = set()

    def get(self, section: str, key: str) -> Any:
        """An item of the present learner's record, or None."""
        record = self._records.get(self.number)
        return record[section].get(key) if record else None

    def put(self, section: str, key: str, value: object) -> None:
        with self._lock:
            if self.get(section, key) != value:
                put(self._records.setdefault(self.number, empty_record()), section, key, value)
                self._store()

    def names(self) -> dict[int, str]:
        """Everyone's name by number. One who gave none has an empty one."""
        with self._lock:
            named = {at: record["about"].get("name", "") for at, record in self._records.items()}
        return dict(sorted(({self.number: ""} | named).items()))

    @property
    def has_record(self) -> bool:
        return self.number in self._records

    def trouble(self) -> str | None:
        """The key of what was wrong with the present learner's record. Damage is told once."""
        if self.number in self._damaged:
            self._damaged.remove(self.number)
            return "remembered.damaged"
        return "remembered.newer" if self.number in self._newer else None

    def hear(self, stored: Mapping[str, object], last: object) -> bool:
        """Take in records by number, with None for one that is gone. True if ours has changed.

        What a notebook's cell did before the browser was first heard counts as the newer.
        """
        with self._lock:
            early = None if self.heard else self._records.pop(self.number, None)
            if not self.heard:
                self.number, self.heard = NUMBERS.get(str(last), 1), True
            before = self._texts.get(self.number)
            for name, number in NUMBERS.items():
                if name in stored and stored[name] != self._texts.get(number):
                    self._read(number, stored[name])
            changed = before != self._texts.get(self.number)
            for section, items in (early or {}).items():
                for key, value in items.items():
                    self.put(section, key, value)
            return changed

    def choose(self, number: int) -> None:
        with self._lock:
            self.number = number
            self._send({"last": number})

    def add(self) -> None:
        """Turn to a new learner, if there is room for one."""
        with self._lock:
            if free := [number for number in NUMBERS.values() if number not in self.names()]:
                # The one who leaves is stored too, so as to stay on the list.
                for number in (self.number, free[0]):
                    self.choose(number)
                    self._records.setdefault(number, empty_record())
                    self._store()

    def forget(self) -> None:
        with self._lock:
            self._read(self.number, None)
            self._send({"store": self.number, "text": None})

    def _read(self, number: int, text: object) -> None:
        self._damaged.discard(number)
        self._newer.discard(number)
        self._records.pop(number, None)
        self._texts.pop(number, None)
        if not isinstance(text, str):
            return
        try:
            record, whole = parse_record(text)
        except NewerRecord:
            record, whole = empty_record(), True
            self._newer.add(number)
        self._records[number], self._texts[number] = record, text
        if not whole:
            self._damaged.add(number)

    def _store(self) -> None:
        if self.heard and self.number not in self._newer:
            text = self._texts[self.number] = format_record(self._records[self.number])
            self._send({"store": self.number, "text": text})
