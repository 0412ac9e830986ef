"""The progress bar of a long run."""

import warnings
from typing import Any

from pensionati.words import say

LONG_RUN = 2.0
"""The seconds after which a progress bar appears."""


def progress_bar(total: int, shown: bool, lang: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Outside Jupyter it may say that it has no widgets.
        from tqdm import std
        from tqdm.auto import tqdm

    # The notebook's bar makes widgets even when it is not to be shown.
    return (tqdm if shown else std.tqdm)(
        total=total,
        desc=say("lab.progress", lang),
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
        delay=LONG_RUN,
        miniters=0,
        mininterval=0.5,
        smoothing=0,
        leave=False,
        disable=not shown,
    )
