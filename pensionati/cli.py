"""The ``pensionati`` command."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from pensionati.words import say

FIRST_NOTEBOOK = "01_play.ipynb"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pensionati", description=say("cli.about"))
    parser.add_argument("--version", action="version", version=version("pensionati"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("lab", help=say("cli.lab"), description=say("cli.lab_long"))
    _, for_jupyter = parser.parse_known_args(argv)
    return lab(for_jupyter)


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
    if os.name == "nt":  # There exec returns to the prompt while the program runs on.
        return subprocess.call(command)
    os.execv(sys.executable, command)
