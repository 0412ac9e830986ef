"""The one true game, and who sits at it. Pages show copies of it, and ask here for any change."""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unicodedata import category

from pensionati.bots import BOTS
from pensionati.engine.checks import one_of, whole_number
from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.history.remarks import Remark, Timing
from pensionati.engine.moves.kind import Move
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import MAX_PLAYERS, MIN_PLAYERS, check_deal
from pensionati.engine.state.tiles import COLOURS
from pensionati.journal.people.fields import FIELDS, MAX_TEXT, RATINGS
from pensionati.widgets.core.error_log import log_error
from pensionati.widgets.core.link_secrets import new_secret, same_secret
from pensionati.widgets.hosting.choices import USUAL, RulesOnOffer
from pensionati.widgets.table.seats import bot_chance
from pensionati.words import InputError, Text, check_lang

STAND_IN = "planner"
"""The bot that plays a person's seat while it is empty."""
MAX_NAME = 24

_SEED_BITS = 62
"""The streets are there for all to see, and a short seed could be found from them."""


@dataclass
class SharedSeat:
    secret: str = field(default_factory=new_secret)
    """What its link carries."""
    name: str = ""
    lang: str = ""
    """Empty until its player chooses one."""
    bot: str = ""
    """The bot that the host has given it to, or nothing for a person."""
    joined: bool = False
    """Whether its link has ever been opened."""
    away: bool = False

    @property
    def played_by(self) -> str:
        """The bot that makes its moves now, or nothing."""
        return self.bot or (STAND_IN if self.away or not self.joined else "")


class SharedGame:
    """A page's lock is taken before this one's, so a listener must only ask for work to be done."""

    pause = 1.0
    """Seconds before a bot moves, so that people can follow."""

    def __init__(self, offer: RulesOnOffer) -> None:
        self.offer = offer
        self.lock = threading.RLock()
        self.host_secret, self.host_lang = new_secret(), ""
        self.seats = {colour: SharedSeat() for colour in COLOURS}
        self.choice, self.players = USUAL, 4
        """The rules and the number of seats of the next deal."""
        self.game: Game | None = None
        self.dealt = ""
        """The choice that the game was dealt under."""
        self.said: dict[str, dict[str, Any]] = {}
        """By colour, the names, ratings and comments of the people who finished the game."""
        self.pages: list[str] = []
        """The secret of each page that is open."""
        self.notes: dict[str, Text] = {}
        """For the host, by subject: where the game was kept, or what has gone wrong."""
        self.failure: Exception | None = None
        """The last error that players could not be told in full."""
        self.stamp = 0
        """It grows with every change."""
        self.listeners: list[Callable[[], object]] = []
        self._since = time.time()
        self._due: tuple[Entry, str] | None = None
        self._closed = False

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.stamp += 1
            self._start_bot_if_due()
            for listener in tuple(self.listeners):
                listener()

    def close(self) -> None:
        with self.lock:
            self._closed, self._due = True, None

    def note(self, subject: str, text: Text | None) -> None:
        if str(text) != str(self.notes.get(subject)):
            with self.changing():
                others = {other: it for other, it in self.notes.items() if other != subject}
                self.notes = others | ({subject: text} if text else {})

    def withhold(self, error: Exception) -> None:
        """It may name hidden tiles, so even the host must ask to see it."""
        self.failure = error
        self.note("failure", Text("hosting.failure"))

    # Who is who

    @property
    def colours(self) -> tuple[str, ...]:
        """The seats of this game and of the next."""
        playing = self.game.players if self.game and self.under_way else ()
        return COLOURS[: max(self.players, len(playing))]

    @property
    def under_way(self) -> bool:
        return bool(self.game and not self.game.result)

    def colour_of(self, secret: str) -> str | None:
        """The seat that a link is for, if it is still in use."""
        return next((c for c, it in self.seats.items() if same_secret(secret, it.secret)), None)

    def is_host(self, secret: str) -> bool:
        return same_secret(secret, self.host_secret)

    def hand_of(self, secret: str) -> str | None:
        """Whose hand a link may see. A bot's is nobody's."""
        colour = self.colour_of(secret)
        plays = self.game and colour and colour in self.game.players and not self.seats[colour].bot
        return colour if plays else None

    def person(self, colour: str) -> Text:
        name = self.seats[colour].name
        return Text("hosting.named" if name else "hosting.unnamed", name=name, who=colour)

    def presence(self, colour: str) -> str:
        """How a person's seat stands: empty, away, here, or gone if no page of it is open."""
        seat = self.seats[colour]
        here = "here" if seat.secret in self.pages else "gone"
        return "empty" if not seat.joined else "away" if seat.away else here

    @property
    def awaited(self) -> str | None:
        """The person whom the game waits for, if they have gone."""
        who = self.game.to_move if self.game else None
        return who if who and not self.seats[who].bot and self.presence(who) == "gone" else None

    @property
    def yet_to_rate(self) -> list[str]:
        return [c for c, said in self.said.items() if any(it.name not in said for it in RATINGS)]

    # What the host does

    def take_up(self, game: Game, dealt: str, said: dict[str, dict[str, Any]]) -> None:
        """Go on with the game of an earlier start."""
        self.game, self.dealt = game, dealt
        self.said = self._people_of(game) | said if game.result else {}
        self.offer.offer_again(game.rules, dealt)

    def set_up(self, players: int | None, bots: Mapping[str, str]) -> None:
        """Take what the host gave at the start. A game that is under way keeps its players."""
        with self.changing():
            self.choose(self.offer.first, players)
            if self.offer.first and players is None:
                self._suit_players()
            if self.offer.first:
                self.next_rules()
            for colour, bot in () if self.under_way else bots.items():
                self.set_bot(one_of(colour, self.colours, "bots"), bot)

    def _suit_players(self) -> None:
        """Take the nearest number of players that the chosen rules allow."""
        counts = self.offer.choices()[self.choice].rules(self.players).player_counts
        self.players = min(counts, key=lambda n: abs(n - self.players), default=self.players)

    def choose(self, choice: str | None = None, players: object = None) -> None:
        with self.changing():
            if choice is not None:
                self.choice = one_of(choice, list(self.offer.choices()), "rules")
            if players is not None:
                self.players = whole_number(players, MIN_PLAYERS, MAX_PLAYERS, "players")

    def next_rules(self) -> Rules:
        """Those of the next deal, or an error that says why there cannot be one."""
        if not (chosen := self.offer.choices().get(self.choice)):
            raise InputError(Text("hosting.error.rules_gone"))
        rules = chosen.rules(self.players)
        check_deal(rules, self.players)
        return rules

    def set_bot(self, colour: str, bot: str) -> None:
        with self.changing():
            seat = self._seat(colour)
            seat.bot, seat.away = bot and one_of(bot, list(BOTS), f"bots[{colour!r}]"), False

    def renew_link(self, colour: str) -> None:
        """Whoever has the old link is shut out, and the seat is empty."""
        with self.changing():
            self.seats[colour] = SharedSeat(bot=self._seat(colour).bot)

    def renew_links(self) -> None:
        """Every link is new. The seats stay as they are, so no bot moves for anyone meanwhile."""
        with self.changing():
            self.host_secret = new_secret()
            for seat in self.seats.values():
                seat.secret = new_secret()

    def deal(self, seed: int | None = None) -> None:
        with self.changing():
            rules = self.next_rules()
            seats = [self.seats[colour] for colour in COLOURS[: self.players]]
            back = [seat for seat in seats if not seat.bot and seat.secret in self.pages]
            if not back and all(seat.played_by for seat in seats):
                raise InputError(Text("hosting.error.nobody"))
            seed = secrets.randbits(_SEED_BITS) if seed is None else seed
            game = Game(rules, players=self.players, seed=seed)
            game.legal_moves()  # A house rule that raises does so while the last game stands.
            self.game, self.dealt, self.said, self._since = game, self.choice, {}, time.time()
            self.notes = {}
            for seat in back:  # A bot stands in for one game, unless its player has gone.
                seat.away = False

    # What the host does, or a player for their own seat

    def rename(self, colour: str, name: str) -> None:
        if len(tidy := _one_line(name)) > MAX_NAME:
            raise InputError(Text("hosting.error.long_name", limit=MAX_NAME))
        with self.changing():
            self._seat(colour).name = tidy
            if tidy and colour in self.said:  # A second name may be the next player's.
                self.said[colour].setdefault("name", tidy)

    def set_away(self, colour: str, away: bool) -> None:
        with self.changing():
            self._seat(colour).away = away

    # What a player does

    def arrive(self, secret: str) -> None:
        with self.changing():
            self.pages.append(secret)
            if colour := self.colour_of(secret):
                self.seats[colour].joined = True

    def leave(self, secret: str) -> None:
        with self.changing():
            self.pages.remove(secret)

    def set_lang(self, secret: str, lang: str) -> None:
        with self.changing():
            if colour := self.colour_of(secret):
                self.seats[colour].lang = check_lang(lang)
            elif self.is_host(secret):
                self.host_lang = check_lang(lang)

    def play(self, secret: str, move: Move | str, at: Entry) -> None:
        """Make a person's move, unless the decision that they saw has gone, or is not theirs."""
        with self.changing():
            game, colour = self.game, self.hand_of(secret)
            theirs = game and colour and game.to_move == colour and not self.seats[colour].away
            if game and theirs and game.entry is at:
                self._play(game, move, None)

    def add_remark(self, secret: str, words: str, entry: Entry) -> None:
        with self.changing():
            if self.game and entry not in self.game.entries:
                raise InputError(Text("hosting.error.not_played"))
            if self.game and (colour := self.hand_of(secret)):
                self.game.add_remark(words, entry=entry, by=colour, private=self.under_way)

    def remove_remark(self, secret: str, remark: Remark) -> None:
        with self.changing():
            if self.game and remark in self.game.remarks and remark.by == self.hand_of(secret):
                self.game.remove_remark(remark)

    def rate(self, colour: str, name: str, mark: object) -> None:
        asked = FIELDS[one_of(name, [it.name for it in RATINGS], "rating")]
        with self.changing():
            if colour in self.said:
                self.said[colour][name] = whole_number(mark, asked.low, asked.high, asked.title)

    def comment(self, colour: str, words: str) -> None:
        """The feedback form's last question."""
        if len(tidy := _one_line(words)) > MAX_TEXT:
            raise InputError(Text("remark.too_long", n=len(tidy), limit=MAX_TEXT))
        with self.changing():
            if tidy and colour in self.said:
                self.said[colour]["remark"] = tidy
            else:
                self.said.get(colour, {}).pop("remark", None)

    def _seat(self, colour: str) -> SharedSeat:
        return self.seats[one_of(colour, COLOURS, "bots")]

    # Moves

    def _play(self, game: Game, move: Move | str, bot: str | None) -> None:
        with game.all_or_nothing():
            entry = game.play(move)
            game.legal_moves()  # A move after which a house rule fails is taken back.
        now = time.time()
        game.times[entry] = Timing(int(now), round(max(0.0, now - self._since), 1), bot)
        self._since = now
        self.note("bot", None)
        if game.result:
            self.said = self._people_of(game)

    def _people_of(self, game: Game) -> dict[str, dict[str, Any]]:
        people = {it.who for it, timing in game.times.items() if not timing.bot}
        names = {colour: self.seats[colour].name for colour in game.players if colour in people}
        return {colour: {"name": name} if name else {} for colour, name in names.items()}

    def _start_bot_if_due(self) -> None:
        game = self.game
        bot = game and game.to_move and self.seats[game.to_move].played_by
        due = (game.entry, bot) if game and bot and not self._closed else None
        if due != self._due:
            self._due = due
            if game and due:
                timer = threading.Timer(self.pause, self._think, (game, due))
                timer.daemon = True
                timer.start()

    def _think(self, game: Game, due: tuple[Entry, str]) -> None:
        with self.lock:
            if due is not self._due:
                return
            bot, view, chance = due[1], game.view(), bot_chance(game)
        try:
            move = BOTS[bot](view, chance)
            with self.changing():
                if due is self._due:
                    self._play(game, move, bot)
        except Exception as error:  # It stays due, so it is not tried again and again.
            log_error(error)
            self.withhold(error)
            self.note("bot", Text("hosting.bot_failed", name=bot, who=view.colour))


def _one_line(typed: str) -> str:
    """With no control character, nor half of one, which no file could hold."""
    kept = (letter for letter in " ".join(typed.split()) if category(letter) not in ("Cc", "Cs"))
    return "".join(kept)
