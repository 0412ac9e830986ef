"""A class's docstring, the same on every Python."""

import inspect


def own_docstring(kind: type) -> str:
    """What its author wrote, without the indentation, which only some Pythons remove."""
    # A dataclass with none is given its signature: as text, or from 3.15 as a descriptor.
    written = vars(kind).get("__doc__")
    if not isinstance(written, str) or written.startswith(f"{kind.__name__}("):
        return ""
    return inspect.cleandoc(written)
