"""One game served to several devices, for ``pensionati host`` and for a notebook or a script."""

from __future__ import annotations

import atexit
import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from pensionati.app.channel import PageMaker
from pensionati.app.links import links_folder, local_addresses, shared_address
from pensionati.app.ports import GAME_PORT, HOST, OTHER_PORTS
from pensionati.app.running import run_until_stopped
from pensionati.app.server import AppServer
from pensionati.engine.checks import whole_number
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.files.disk import AnyPath
from pensionati.files.text.json_checks import digest
from pensionati.journal.journal import Journal
from pensionati.journal.version import JournalVersion
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.markup import tag
from pensionati.widgets.core.visit import Visit
from pensionati.widgets.hosting.choices import RulesOnOffer
from pensionati.widgets.hosting.host_page import HostPage
from pensionati.widgets.hosting.keeper import Keeper
from pensionati.widgets.hosting.seat_page import SeatPage
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.words import InputError, Text, check_lang, quote, say

_running: list[HostedGame] = []


def host_game(
    rules: Rules | JournalVersion | AnyPath | None = None,
    *,
    players: int | None = None,
    bots: Mapping[str, str] | None = None,
    journal: Journal | AnyPath | None = None,
    lang: str | None = None,
    share: bool | str = False,
    port: int | None = None,
) -> HostedGame:
    """Serve one game to friends' own devices, with a link for each seat and one for the host.

    It returns at once, so a script ends with ``host_game(...).wait()``. Calling it again takes the
    place of the last call, with the same links and any game that was under way.

    Args:
        rules: The rules to offer first, with any house rules of your own: ``Rules``, a journal's
            version, a rules file, or the name of a version, a preset or an idea.
        players: How many seats there are. The host's page can change it, and the rules too.
        bots: The colours that bots play, each with the name of a shipped bot.
        journal: A ``Journal`` or its folder, for the finished games. By default it is the
            version's, or the one that was opened last, or else a folder called "journal".
        lang: ``"en"`` or ``"it"``. By default, each page starts in its browser's language.
        share: Whether other devices on a trusted local network may join. If this machine has
            several addresses, give the one to listen on.
        port: The port to listen on, or 0 for any. By default, 8877 or the next that is free.

    >>> from pensionati import Rules
    >>> hosted = host_game(Rules(hand_size=4), players=3, bots={"green": "planner"}, port=0)
    >>> list(hosted.links)
    ['red', 'blue']
    >>> hosted.stop()
    """
    if not isinstance(share, bool | str):
        raise InputError(Text("hosting.error.share", value=quote(share)))
    if bots is not None and not isinstance(bots, Mapping):
        raise InputError(Text("seats.not_a_dict", value=quote(bots)))
    return HostedGame(
        RulesOnOffer(journal, rules),
        players,
        bots or {},
        lang=None if lang is None else check_lang(lang),
        port=GAME_PORT if port is None else whole_number(port, 0, 65535, "port"),
        retries=OTHER_PORTS if port is None else 0,
        share=share is not False,
        host=share if isinstance(share, str) else None,
    )


class HostedGame:
    """A game that is being served. In a notebook it shows the link to the host's page.

    You do not make one yourself: ``host_game`` returns it. A ``with`` block stops it at the end.

    >>> from pensionati import host_game
    >>> with host_game("mended", port=0) as hosted:
    ...     print(hosted.game)
    None
    """

    _shared: SharedGame
    _server: AppServer

    def __init__(
        self,
        offer: RulesOnOffer,
        players: int | None,
        bots: Mapping[str, str],
        *,
        lang: str | None,
        port: int,
        retries: int,
        share: bool,
        host: str | None,
        new_link: bool = False,
    ) -> None:
        address = shared_address(host) if share else HOST
        SharedGame(offer).set_up(players, bots)  # A mistake is told while the last server stands.
        last: Game | None = None
        for other in tuple(_running):
            same_table = other._shared.offer.folder == offer.folder and retries
            if same_table or other._server.port == port:
                other.stop()
                last = other.game if other._shared.offer.folder == offer.folder else last
        self._lang, self._share = lang or "en", share
        self._other_addresses = local_addresses()[1:] if share and not host else []
        self._shared = shared = SharedGame(offer)
        self._server = AppServer(
            self._page_for, host=address, port=port, retries=retries, lang=lang
        )
        folder = _folder_for(offer.folder, self._server.port) if port else None
        with ExitStack() as stack:
            stack.callback(self._server.close)
            stack.callback(Keeper(shared, folder, self._lang, last).close)
            if new_link:
                shared.renew_links()
            stack.enter_context(self._server)
            shared.set_up(players, bots)
            self._stack = stack.pop_all()
        _running.append(self)

    @property
    def link(self) -> str:
        """The address of the host's page. Keep it to yourself, since it shows every seat's link."""
        return self._server.link(self._shared.host_secret)

    @property
    def links(self) -> dict[str, str]:
        """By colour, the address of each seat that is for a person."""
        seats = {colour: self._shared.seats[colour] for colour in self._shared.colours}
        return {colour: self._server.link(it.secret) for colour, it in seats.items() if not it.bot}

    @property
    def game(self) -> Game | None:
        """A copy of the game as it stands, with every hand; None until the host deals."""
        with self._shared.lock:
            return self._shared.game and self._shared.game.copy()

    def wait(self, *, browser: bool = True) -> None:
        """Print the links, serve until Ctrl-C, and then stop.

        Args:
            browser: Whether to open the host's page in this machine's browser.

        >>> host_game().wait()  # doctest: +SKIP
        """
        lang = self._lang
        print(say("hosting.running", lang, url=self.link))
        for colour, link in self.links.items():
            print(f"  {self._shared.person(colour).render(lang)}: {link}")
        if self._other_addresses:
            print(say("serve.other_addresses", lang, addresses=self._other_addresses))
        ending = ["serve.trust"] if self._share else ["hosting.local_only", "hosting.how_to_stop"]
        print(Text.join(map(Text, ending)).render(lang), flush=True)
        with self:
            run_until_stopped(self.link if browser else None)

    def stop(self) -> None:
        """Stop serving. A game that is under way goes on at the next start."""
        if self in _running:
            _running.remove(self)
            self._stack.close()

    def _page_for(self, secret: str) -> PageMaker | None:
        shared = self._shared

        def hosts_page(visit: Visit) -> Panel:
            visit.by_host = True
            return HostPage(shared, self._server.link, visit.lang, reachable=self._share)

        if shared.is_host(secret):
            return hosts_page
        if shared.colour_of(secret):
            return lambda visit: SeatPage(shared, secret, visit.lang)
        return None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _repr_html_(self) -> str:
        if self not in _running:
            return str(tag("p", say("hosting.stopped", self._lang)))
        label, rest = (say(f"hosting.{key}", self._lang) for key in ("open", "open_help"))
        return str(tag("p", tag("a", tag("b", label), href=self.link, target="_blank"), " ", rest))

    def __repr__(self) -> str:
        return f"<HostedGame at {self.link}>" if self in _running else "<HostedGame, stopped>"


def _folder_for(journal: Path, port: int) -> Path | None:
    """Two tables may share a journal, but not a port."""
    root = links_folder()
    return root and root / f"game-{digest(os.fspath(journal), port)}"


@atexit.register
def _stop_all() -> None:
    for hosted in tuple(_running):
        hosted.stop()
