"""The host's page: the rules, the seats and their links, and the game as an onlooker sees it."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

import segno

from pensionati.bots import BOTS
from pensionati.drawing.pieces.sprites import pawn_sprite
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS
from pensionati.engine.state.tiles import COLOURS
from pensionati.files.disk import within
from pensionati.files.formats.games import format_game
from pensionati.publish.variant import GAME
from pensionati.widgets.core.controls import Form, as_number, menu, segments
from pensionati.widgets.core.file_bar import Transfer
from pensionati.widgets.core.markup import Content, Markup, button, tag
from pensionati.widgets.hosting.parts import (
    SharedPage,
    language_switch,
    name_field,
    presence,
    rules_in_brief,
)
from pensionati.widgets.hosting.seat_table import SeatTable
from pensionati.widgets.hosting.shared_game import SharedGame
from pensionati.words import InputError, Text


class OnlookersTable(SeatTable):
    """The host may be playing too, so it shows no hand."""

    tab_kinds = SeatTable.tab_kinds[:-1]


class _UploadForm(Form, Transfer):
    """A form that can also take a file."""


class HostPage(SharedPage):
    def __init__(
        self, shared: SharedGame, link: Callable[[str], str], lang: str, *, reachable: bool
    ) -> None:
        """``link`` makes an address of a secret, which other devices may find ``reachable``."""
        self._link, self._reachable = link, reachable
        self._links_shown: set[str] = set()
        """The secrets of the seats whose links are on show although they have been opened."""
        self._asking = ""
        """The act that waits for a yes."""
        super().__init__(shared, shared.host_secret, lang, "pn-host-page")
        self.guard(shared.offer.look_again)()

    def build(self) -> None:
        self.head = Transfer(self.guard_click(self._act))
        self.form = _UploadForm(self.guard_click(self._act), self.guard_click(self._open_rules))
        self.form.add_class("pn-host-form")
        self.children = (self.banner, self.head, self.form)

    def _act(self, what: str, value: str) -> None:
        shared, (colour, _, chosen) = self.shared, value.partition("=")
        asked, self._asking = self._asking, ""
        shared.offer.look_again()
        if what == "yes" and asked == "deal:":
            shared.deal()
        elif what == "yes" and asked.startswith("renew:"):
            shared.renew_link(asked.removeprefix("renew:"))
        elif what == "renew" or (what == "deal" and (shared.under_way or shared.yet_to_rate)):
            self._asking = f"{what}:{value}"
        elif what == "deal":
            shared.deal()
        elif what == "rules":
            shared.choose(chosen)
        elif what == "players":
            shared.choose(players=as_number(chosen))
        elif what == "name":
            shared.rename(colour, chosen)
        elif what == "bot":
            shared.set_bot(colour, chosen)
        elif what == "away":
            shared.set_away(colour, chosen == "True")
        elif what == "link":
            self._links_shown ^= {shared.seats[colour].secret}
        elif what == "lang":
            shared.set_lang(self.secret, chosen)
        elif what == "failure" and shared.failure:
            self.banner.tell(shared.failure)
            shared.note("failure", None)
        elif what == "download":
            self._download()

    def _open_rules(self, name: str, size: int, data: bytes) -> None:
        with within(name):
            self.form.check_size(size)
        self.shared.choose(self.shared.offer.open_file(data, name))

    def _download(self) -> None:
        with self.shared.lock:
            game = self.shared.game
            finished = game.copy() if game and game.result else None
        if finished:
            self.head.download(self.say("gamepage.file"), format_game(finished).encode())

    def draw(self) -> None:
        shared = self.shared
        self.lang = shared.host_lang or self.lang
        self.head.show(
            tag("div.pn-host-head", tag("h1", GAME), language_switch(self.lang)), self._notes()
        )
        seats = tag("div.pn-seat-cards", map(self._seat, shared.colours))
        local = None if self._reachable else _line(self.say("hosting.local_only"), "pn-doubt")
        self.form.show(
            tag("section", self._next_game()),
            tag("section", tag("h2", self.say("hosting.seats")), local, seats),
        )
        if shared.game:
            self.children = (self.banner, self.head, self.follow_with(OnlookersTable), self.form)

    def _notes(self) -> Iterator[Markup]:
        notes, game = self.shared.notes, self.shared.game
        for subject, note in notes.items():
            line = _line(note.render(self.lang), "pn-fault")
            if subject == "failure":
                show = button(self.say("hosting.show_failure"), "failure:")
                yield tag("div.pn-ended", line, tag("div.pn-offers", show))
            elif subject != "kept":
                yield line
        if game and game.result:
            waited_for = self._yet_to_rate()
            rated = Text("hosting.to_rate" if waited_for else "hosting.rated", people=waited_for)
            said = [notes.get("kept", Text("hosting.over")), *[rated] * bool(self.shared.said)]
            kept = Text.join(said).render(self.lang)
            download = button(self.say("hosting.download"), "download:")
            again = button(self.say("hosting.again"), "deal:", "pn-main")
            ended = tag("div.pn-ended", _line(kept), tag("div.pn-offers", again, download))
            yield self._deal_question() or ended

    def _yet_to_rate(self) -> list[Text]:
        return [self.shared.person(colour) for colour in self.shared.yet_to_rate]

    def _deal_question(self) -> Markup | None:
        """What the deal that was asked for would lose, if there still is anything."""
        if self._asking != "deal:":
            return None
        if self.shared.under_way:
            return self._question("hosting.break_off")
        people = self._yet_to_rate()
        return self._question("hosting.unrated", people=people) if people else None

    def _next_game(self) -> Iterator[Content]:
        shared = self.shared
        counts = [(str(n), str(n)) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
        try:
            about, ready = rules_in_brief(shared.next_rules(), self.lang), True
        except InputError as error:
            about, ready = _line(error.text.render(self.lang), "pn-fault"), False
        yield tag("h2", self.say("hosting.next_game" if shared.game else "hosting.first_game"))
        yield tag("label", tag("span", self.say("hosting.rules")), self._rules_menu())
        upload = button(self.say("hosting.open_rules"), "upload:", **self.form.takes(".toml"))
        yield tag("div.pn-offers", upload)
        players = self.say("hosting.players")
        counted = segments("players:", counts, str(shared.players))
        yield tag("div.pn-count-choice", tag("span", players), counted)
        yield None if ready else about
        if question := self._deal_question():
            yield question
        else:
            main, off = "pn-main" * (not shared.under_way), None if ready else ""
            yield tag(
                "div.pn-offers", button(self.say("hosting.deal"), "deal:", main, disabled=off)
            )
        seats = {colour: shared.seats[colour] for colour in COLOURS[: shared.players]}
        if empty := [colour for colour, it in seats.items() if not (it.joined or it.bot)]:
            yield tag("p.pn-note", self.say("hosting.stand_ins", colours=empty))
        yield about if ready else None
        yield tag("p.pn-note", self.say("hosting.will_keep", folder=shared.offer.folder))

    def _rules_menu(self) -> Markup:
        chosen, choices = self.shared.choice, self.shared.offer.choices()

        def option(key: str) -> Markup:
            label = choices[key].label.render(self.lang)
            return tag("option", label, value=key, selected="" if key == chosen else None)

        groups = [
            tag("optgroup", map(option, keys), label=self.say(f"hosting.group.{group}"))
            for group, keys in groupby(choices, lambda key: key.partition(":")[0])
        ]
        gone = None if chosen in choices else tag("option", "–", value=chosen, selected="")
        return tag("select.pn-select", gone, groups, data_set="rules:")

    def _question(self, key: str, **values: object) -> Markup:
        yes = button(self.say(f"{key}_yes"), "yes:", "pn-main")
        answers = tag("div.pn-offers", yes, button(self.say("hand_panel.cancel"), "no:"))
        return tag("div.pn-question", _line(self.say(key, **values), "pn-doubt"), answers)

    def _seat(self, colour: str) -> Markup:
        shared, seat = self.shared, self.shared.seats[colour]
        players = [("", self.say("gamepage.person"))]
        players += [(name, self.say("players.bot", name=name)) for name in BOTS]
        head = tag(
            "div.pn-seat-head",
            self.form.image(pawn_sprite(colour)),
            tag("h3", self.say("hand_panel.player", who=colour)),
            menu(f"bot:{colour}", players, seat.bot, self.say("hosting.who_plays", who=colour)),
        )
        to_move = "pn-lead" if shared.game and shared.game.to_move == colour else ""
        body = None if seat.bot else self._person(colour)
        return tag(f"div.pn-seat-card.{to_move}", head, body, data_colour=colour)

    def _person(self, colour: str) -> Iterator[Content]:
        shared, seat = self.shared, self.shared.seats[colour]
        yield name_field(shared, colour, self.lang)
        yield presence(shared, colour, self.lang)
        if self._asking == f"renew:{colour}":
            yield self._question("hosting.renew", who=colour)
            return
        acts = []
        if seat.joined and (seat.away or shared.under_way):
            label = self.say("hosting.hand_back" if seat.away else "hosting.stand_in")
            acts.append(button(label, f"away:{colour}={not seat.away}"))
        # A link that has been opened is put away, so that nobody takes it for their own.
        shown = not seat.joined or seat.secret in self._links_shown
        if seat.joined:
            label = self.say("hosting.hide_link" if shown else "hosting.show_link")
            acts.append(button(label, f"link:{colour}"))
        if shown:
            link, about = self._link(seat.secret), self.say("hosting.qr", who=colour)
            yield self.form.image(_qr_svg(link), about, "pn-qr")
            here = self.say("hosting.open_here")
            yield tag(
                "a.pn-seat-link", link, href=link, target="_blank", rel="noopener", title=here
            )
            acts.append(button(self.say("hosting.copy"), "copy:", data_copy=link))
            acts.append(button(self.say("hosting.new_link"), f"renew:{colour}"))
        yield tag("div.pn-offers", acts)


@lru_cache(maxsize=16)
def _qr_svg(link: str) -> str:
    file = io.BytesIO()
    segno.make_qr(link).save(file, kind="svg", light="white", omitsize=True, xmldecl=False)
    return file.getvalue().decode()


def _line(words: str, tone: str = "") -> Markup:
    return tag(f"div.pn-finding.{tone}", words, role="status")
