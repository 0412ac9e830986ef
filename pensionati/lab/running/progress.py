"""The progress bar of a long run, and its answer so far."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pensionati.words import say

LONG_RUN = 2.0
"""The seconds after which a progress bar appears."""
SO_FAR_SECONDS = 8.0
"""The answer so far is first shown after so long, and then brought up to date as often."""


class _Paced:
    """The time left goes by the games really played, and by the time spent on those alone."""

    initial: int
    """The games that were kept from before."""
    waited = 0.0
    """The seconds that went on training a bot."""

    @property
    def format_dict(self) -> dict[str, Any]:
        parts: dict[str, Any] = super().format_dict  # type: ignore[misc]
        if (playing := parts["elapsed"] - self.waited) > 0:
            parts["rate"] = (parts["n"] - self.initial) / playing
        return parts


@contextmanager
def progress_bar(total: int, shown: bool, lang: str) -> Iterator[Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Outside Jupyter it may say that it has no widgets.
        from tqdm import std
        from tqdm.auto import tqdm

    # The notebook's bar makes widgets even when it is not to be shown.
    with type("Bar", (_Paced, tqdm if shown else std.tqdm), {})(
        total=total,
        desc=say("lab.progress", lang),
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
        delay=LONG_RUN,
        miniters=0,
        mininterval=0.5,
        smoothing=0,
        leave=False,
        disable=not shown,
    ) as bar:
        try:
            yield bar
        finally:
            # A notebook's bar that stops short stays on the page in red, as if the run had failed.
            bar.total = bar.n


def in_a_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def showing_so_far(so_far: Callable[[], str | None], shown: bool) -> Iterator[Callable[[], None]]:
    """A function to call often. A notebook shows the latest words alone, and none at the end."""
    due, said, place = time.monotonic() + SO_FAR_SECONDS, None, None

    def show() -> None:
        nonlocal due, said, place
        if not shown or time.monotonic() < due or not (words := so_far()):
            return
        due = time.monotonic() + SO_FAR_SECONDS
        if words == said:
            return
        said = words
        if not in_a_notebook():
            from tqdm import tqdm

            tqdm.write(words, file=sys.stderr)
        elif place:
            place.update({"text/plain": words}, raw=True)
        else:
            place = sys.modules["IPython"].display.display(
                {"text/plain": words}, raw=True, display_id=True
            )

    try:
        yield show
    finally:
        if place:
            place.update({"text/plain": ""}, raw=True)
