"""What the log says of an error in a callback. Jupyter shows it under the cell."""

from __future__ import annotations

import logging
import traceback
from collections.abc import Iterator

from pensionati.engine.rules.versions.bytecode import is_own_code
from pensionati.words import PensionatiError

log = logging.getLogger("pensionati")


def log_error(error: Exception, instead: object = None) -> None:
    """Log an error with the frames of the user's own code, or all of them if there are none.

    ``instead`` is logged in its place, with no traceback.
    """
    # The banner says all of the kit's own error, unless another's traceback lies behind it.
    plain = isinstance(error, PensionatiError) and not error.__cause__
    level = logging.INFO if plain else logging.ERROR
    own = traceback.StackSummary.extract(
        (frame, line)
        for link in causes(error)
        for frame, line in traceback.walk_tb(link.__traceback__)
        if is_own_code(frame.f_code, frame.f_globals)
    )
    if instead:
        log.log(level, "%s", instead)
    elif own:
        frames = "".join(own.format())
        name = "" if isinstance(error, PensionatiError) else f"{type(error).__name__}: "
        log.log(level, "Traceback (your own code only):\n%s%s%s", frames, name, error)
    else:
        log.log(level, "%s", error, exc_info=error)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, then the one that led to it, and so on."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
