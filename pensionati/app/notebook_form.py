"""The school as a notebook, for programs that serve it by themselves. ``serve`` needs neither."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from traitlets.config import Config

from pensionati.app.ports import HOST
from pensionati.words import say


def notebook(lang: str, lessons: Sequence[Path]) -> Any:
    """A notebook of one cell, which shows the school and saves games in the present folder."""
    import nbformat

    files = [str(path.resolve()) for path in lessons] or None
    code = (
        "import os\n"
        "from pensionati import School\n"
        f"os.chdir({os.getcwd()!r})\n"
        f"School({files!r}, lang={lang!r})"
    )
    metadata = {
        "title": "Scippatori & Pensionati",
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "pensionati": {"lang": lang, "loading": say("learn.loading", lang)},
    }
    v4: Any = nbformat.v4
    return v4.new_notebook(cells=[v4.new_code_cell(code)], metadata=metadata)


def settings(port: int, *, retries: int) -> Config:
    """What keeps a program's own Voilà, which the kit does not install, to this machine."""
    config = Config()
    config.Voila.update(
        ip=HOST,
        port=port,
        port_retries=retries,
        open_browser=True,
        log_level="ERROR",
        tornado_settings={"allow_remote_access": False},
    )
    config.VoilaConfiguration.update(allow_template_override="NO")
    config.MappingKernelManager.update(cull_idle_timeout=3600, cull_connected=False)
    return config
