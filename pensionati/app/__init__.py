"""The school as a web page with no code in sight, served by Voilà to this machine alone."""

from __future__ import annotations

import json
import logging
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config
from voila.app import Voila  # type: ignore[import-untyped]

from pensionati.words import InputError, Text, say

HOST = "127.0.0.1"
_TITLE = "Scippatori & Pensionati"
# Widgets need inline scripts and blobs. Whatever else the page asks for must come from this server.
_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "connect-src 'self' data: blob: ws://127.0.0.1:* ws://localhost:*; frame-ancestors 'self'"
)


class _OwnKernel(KernelSpecManager):
    """Only this Python: a user's own "python3" kernel may be one that lacks the package."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--IPKernelApp.log_level=ERROR"]
        return spec


class _App(Voila):  # type: ignore[misc]
    lang = "en"
    show_browser = True

    def load_config_file(self, *_: object, **__: object) -> None:
        """A user's voila.json is for their own apps, and could open this one to the network."""

    def launch_browser(self) -> None:
        """Voilà calls this once it is listening."""
        print(say("learn.running", self.lang, url=self.connection_url), flush=True)
        if self.show_browser:
            super().launch_browser()

    def exit(self, status: object = 0) -> None:
        """Voilà calls this when it finds no port."""
        self.stop()
        raise InputError(Text("learn.busy", port=self.port))


def notebook(lang: str, lessons: Sequence[Path]) -> Any:
    """What each tab runs, in a kernel of its own."""
    files = [str(path.resolve()) for path in lessons] or None
    code = (
        "import os\n"
        "from pensionati import School\n"
        f"os.chdir({os.getcwd()!r})\n"  # Games are saved where the command was given.
        f"School({files!r}, lang={lang!r})"
    )
    metadata = {
        "title": _TITLE,
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "pensionati": {"lang": lang, "loading": say("learn.loading", lang)},
    }
    v4: Any = nbformat.v4
    return v4.new_notebook(cells=[v4.new_code_cell(code)], metadata=metadata)


def _set_cookie(req: Any, **_: object) -> None:
    """Without this cookie, a closing tab is refused when it asks for its kernel to stop."""
    req.xsrf_token  # noqa: B018 - reading it sets it


def settings(port: int, *, retries: int) -> Config:
    config = Config()
    config.Voila.update(
        ip=HOST,
        port=port,
        port_retries=retries,
        open_browser=True,
        log_level="ERROR",
        tornado_settings={
            "allow_remote_access": False,
            "headers": {"Content-Security-Policy": _POLICY},
        },
    )
    config.VoilaConfiguration.update(
        template="pensionati",
        allow_template_override="NO",
        kernel_spec_manager_class=_OwnKernel,
        prelaunch_hook=_set_cookie,
    )
    # For a tab that went without a word. One that is open keeps its game for as long as it likes.
    config.MappingKernelManager.update(cull_idle_timeout=3600, cull_connected=False)
    return config


def serve(lessons: Sequence[Path], *, lang: str, port: int, retries: int, browser: bool) -> None:
    """Run until Ctrl-C. With ``retries``, so many other ports are tried if this one is taken."""
    # Voilà finds templates only on Jupyter's search path.
    paths = [str(Path(__file__).parent), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="pensionati-") as folder:
        path = Path(folder) / "pensionati.ipynb"
        path.write_text(json.dumps(notebook(lang, lessons)), "utf-8")
        app = _App(config=settings(port, retries=retries))
        app.lang, app.show_browser = lang, browser
        app.initialize([str(path)])
        app.start()
