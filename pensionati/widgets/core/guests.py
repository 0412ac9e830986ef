"""What a served page is told of an error: nothing about the machine that serves it."""

from __future__ import annotations

import os
import re
from pathlib import PurePath

from pensionati.widgets.core.visit import Visit
from pensionati.words import PensionatiError, Text, cause_of

# The folders of a path that another program's message quotes, up to the file's own name.
_FOLDERS = re.compile(
    r"""(?<=['"])(?:[A-Za-z]:)?[\\/][^'"\n]*[\\/] | (?<![^\s(])(?:[A-Za-z]:|~)?[\\/]\S+[\\/]""",
    re.VERBOSE,
)


def for_guest(error: Exception, visit: Visit | None) -> Text:
    """An error's sentence. In a notebook, and on the host's own page, it is the whole of it."""
    if visit is None or visit.by_host:
        fault = Text("table.fault", cause=cause_of(error))
        return error.text if isinstance(error, PensionatiError) else fault
    if isinstance(error, PensionatiError):
        return without_folders(error.text)
    return Text("serve.fault")


def without_folders(text: Text) -> Text:
    """The sentence with each file or folder called by its last name alone.

    >>> print(without_folders(Text("file.at", place="/home/my files/a.toml", problem="No.")))
    a.toml: No.
    """
    return Text(text.key, **{field: _shortened(value) for field, value in text.values.items()})


def _shortened(value: object) -> object:
    if isinstance(value, Text):
        return without_folders(value)
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        return [_shortened(item) for item in value]
    if isinstance(value, PurePath):
        return value.name
    if isinstance(value, BaseException):
        return _shortened(str(value))
    if type(value) is str:
        return PurePath(value).name if os.path.isabs(value) else _FOLDERS.sub("", value)
    return value
