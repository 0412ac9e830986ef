"""The ``pensionati`` command."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pensionati.engine.checks import whole_number
from pensionati.words import LANGUAGES, InputError, Text, say

FIRST_NOTEBOOK = "01_play.ipynb"
LEARN_PORT = 8866


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pensionati", description=say("cli.about"))
    parser.add_argument("--version", action="version", version=version("pensionati"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("lab", help=say("cli.lab"), description=say("cli.lab_long"))
    _add_learn(commands.add_parser("learn", help=say("learn.about")))
    given, for_jupyter = parser.parse_known_args(argv)
    return lab(for_jupyter) if given.command == "lab" else learn(parser.parse_args(argv))


def _add_learn(parser: argparse.ArgumentParser) -> None:
    parser.description = say("learn.about_long")
    parser.add_argument("lessons", nargs="*", type=Path, metavar="FILE", help=say("learn.files"))
    parser.add_argument("--rules", metavar="FILE", help=say("serve.rules"))
    _add_serving(parser)


def _add_serving(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help=say("learn.lang"))
    parser.add_argument("--port", type=int, help=say("learn.port", port=LEARN_PORT))
    parser.add_argument("--no-browser", action="store_true", help=say("learn.no_browser"))
    parser.add_argument("--share", action="store_true", help=say("serve.share"))
    parser.add_argument("--host", metavar="ADDRESS", help=say("serve.host"))
    parser.add_argument("--new-link", action="store_true", help=say("serve.new_link"))


def _serving(given: argparse.Namespace) -> dict[str, Any]:
    """What the options of ``_add_serving`` ask for."""
    for flag, used in (("--host", given.host is not None), ("--new-link", given.new_link)):
        if used and not given.share:
            raise InputError(Text("serve.needs_share", flag=flag))
    chosen = given.port is not None
    return {
        "lang": given.lang,
        "port": whole_number(given.port, 1, 65535, "--port") if chosen else LEARN_PORT,
        "retries": 0 if chosen else 50,
        "browser": not given.no_browser,
        "share": given.share,
        "host": given.host,
        "new_link": given.new_link,
    }


def learn(given: argparse.Namespace) -> int:
    from pensionati import app  # The widgets take a second to load.

    try:
        app.serve(given.lessons, rules=given.rules, **_serving(given))
    except InputError as error:
        print(error.sentence(given.lang or "en"), file=sys.stderr)
        return 1
    return 0


def lab(for_jupyter: Sequence[str]) -> int:
    try:
        copied, kept = copy_notebooks(Path())
    except OSError as error:
        print(say("cli.cannot_copy", folder=Path.cwd(), why=error.strerror), file=sys.stderr)
        return 1
    if copied:
        print(say("cli.copied", folder=Path.cwd(), names=_notebooks(copied) or copied))
    if kept:
        print(say("cli.kept", names=kept))
    return run_module("jupyterlab", FIRST_NOTEBOOK, *for_jupyter)


def shipped_notebooks() -> Path:
    """A wheel has them inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def copy_notebooks(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks and their data. The names copied, and those of other files in the way."""
    source = shipped_notebooks()
    copied, kept = [], []
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        if file.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        target, data = folder / name, file.read_bytes()
        try:
            _create(target, data)
            copied.append(name.as_posix())
        except (FileExistsError, NotADirectoryError, IsADirectoryError):
            if not target.is_file() or target.read_bytes() != data:
                kept.append(name.as_posix())
    return copied, kept


def _create(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    file = target.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        target.unlink()  # Half a notebook would pass for the user's own the next time.
        raise


def _notebooks(names: list[str]) -> list[str]:
    return [name for name in names if name.endswith(".ipynb")]


def run_module(module: str, *arguments: str) -> int:
    """Hand over to another program of this environment, which then hears Ctrl-C itself."""
    command = [sys.executable, "-m", module, *arguments]
    sys.stdout.flush()
    if os.name != "nt":  # There exec returns to the prompt while the program runs on.
        os.execv(sys.executable, command)
    return subprocess.call(command)
