"""The ``pensionati`` command."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pensionati import app
from pensionati.app.ports import GAME_PORT, LEARN_PORT, OTHER_PORTS
from pensionati.engine.checks import whole_number
from pensionati.words import LANGUAGES, InputError, Text, quote, say

FIRST_NOTEBOOK = "01_play.ipynb"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pensionati", description=say("cli.about"))
    parser.add_argument("--version", action="version", version=version("pensionati"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("lab", help=say("cli.lab"), description=say("cli.lab_long"))
    _add_learn(commands.add_parser("learn", help=say("learn.about")))
    _add_host(commands.add_parser("host", help=say("serve.game.about")))
    given, for_jupyter = parser.parse_known_args(argv)
    if given.command == "lab":
        return lab(for_jupyter)
    return {"learn": learn, "host": host}[given.command](parser.parse_args(argv))


def _add_learn(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.description = say("learn.about_long")
    parser.add_argument("lessons", nargs="*", type=Path, metavar="FILE", help=say("learn.files"))
    parser.add_argument("--rules", help=say("serve.rules"))
    parser.add_argument("--journal", metavar="FOLDER", help=say("serve.journal"))
    _add_serving(parser, LEARN_PORT)
    parser.add_argument("--new-link", action="store_true", help=say("serve.new_link"))
    return parser


def _add_host(parser: argparse.ArgumentParser) -> None:
    parser.description = say("serve.game.about_long")
    parser.add_argument("rules", nargs="?", metavar="RULES", help=say("serve.game.rules"))
    parser.add_argument("--players", type=int, metavar="N", help=say("serve.game.players"))
    parser.add_argument(
        "--bot", action="append", default=[], metavar="COLOUR=BOT", help=say("serve.game.bot")
    )
    parser.add_argument("--journal", metavar="FOLDER", help=say("serve.game.journal"))
    _add_serving(parser, GAME_PORT)
    parser.add_argument("--new-link", action="store_true", help=say("serve.game.new_link"))


def _add_serving(parser: argparse.ArgumentParser, port: int) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, help=say("learn.lang"))
    parser.add_argument("--port", type=int, help=say("learn.port", port=port))
    parser.add_argument("--no-browser", action="store_true", help=say("learn.no_browser"))
    parser.add_argument("--share", action="store_true", help=say("serve.share"))
    parser.add_argument("--address", help=say("serve.address"))


def _serving(given: argparse.Namespace, usual_port: int) -> dict[str, Any]:
    """What the options of ``_add_serving`` ask for."""
    if given.address is not None and not given.share:
        raise InputError(Text("serve.needs_share", flag="--address"))
    chosen = given.port is not None
    return {
        "lang": given.lang,
        "port": whole_number(given.port, 1, 65535, "--port") if chosen else usual_port,
        "retries": 0 if chosen else OTHER_PORTS,
        "share": given.share,
        "host": given.address,
        "new_link": given.new_link,
    }


def learn(given: argparse.Namespace) -> int:
    def serve() -> None:
        if given.new_link and not given.share:
            raise InputError(Text("serve.needs_share", flag="--new-link"))
        taught = {"rules": given.rules, "journal": given.journal}
        options = _serving(given, LEARN_PORT)
        app.serve(given.lessons, browser=not given.no_browser, **taught, **options)

    usual = _add_learn(argparse.ArgumentParser()).parse_args([])
    given = argparse.Namespace(**vars(usual) | vars(given))  # A program may give only some.
    return _run(serve, given.lang)


def host(given: argparse.Namespace) -> int:
    def serve() -> None:
        from pensionati.app.hosting import HostedGame  # The widgets take a second to load.
        from pensionati.widgets.hosting.choices import RulesOnOffer

        options, bots = _serving(given, GAME_PORT), dict(map(_seated_bot, given.bot))
        offer = RulesOnOffer(given.journal, given.rules)
        HostedGame(offer, given.players, bots, **options).wait(browser=not given.no_browser)

    return _run(serve, given.lang)


def _seated_bot(text: str) -> tuple[str, str]:
    colour, _, bot = (part.strip().lower() for part in text.partition("="))
    if not (colour and bot):
        raise InputError(Text("serve.game.not_a_bot", value=quote(text)))
    return colour, bot


def _run(serve: Callable[[], None], lang: str | None) -> int:
    try:
        serve()
    except InputError as error:
        print(error.sentence(lang or "en"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:  # Before it had begun to serve.
        return 130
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
