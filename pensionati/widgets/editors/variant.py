"""The one variant that a table is editing: options, town, deck, house rules and players.

It is the rules of the game on show, and whatever waits to be put in play. An option or a house
rule is put in play as it is changed. It waits only if it came with a town or a deck that does, or
if a game of the bots' took the board.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from pensionati.engine.game import Game
from pensionati.engine.history.entries import Entry
from pensionati.engine.rules.house_rule import HouseRule, MissingRule, check_house_rules
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck
from pensionati.files.house_rules import KnownRules, pack, unpack
from pensionati.variants.decks import supply, usable_actions
from pensionati.variants.presets import preset
from pensionati.widgets.editors.earlier_rules import EarlierRules
from pensionati.widgets.editors.edited import Edited, EditedRules, TypedTown
from pensionati.words import InputError, Text, warn

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

_NEED_A_DEAL = {"town", "deck", "players"}


class Tryout(NamedTuple):
    """Rules that an answer proposed, and what the table had before them."""

    rules: Rules
    before: Rules
    game: Game
    values: dict[str, Any]


class Variant(EditedRules):
    def __init__(self, table: Table) -> None:
        super().__init__(lambda: table.game.rules, lambda: len(table.game.players))
        self._table = table
        self._settings = {name: self._setting(name) for name in (*OPTIONS, "house_rules")}
        self.discarded: dict[str, Any] = {}
        """What was last thrown away, by the name of each part."""
        self.earlier = EarlierRules(table)
        self.look_for: dict[Game, tuple[Entry, Text]] = {}
        """What an answer says of a game, with the end of the line that it is true of."""
        """What to look for in each of the bots' games that has been shown."""
        self._tryout: Tryout | None = None

    def _setting(self, name: str) -> Edited[Any]:
        return Edited(lambda: getattr(self._table.game.rules, name))

    @property
    def _parts(self) -> dict[str, Edited[Any]]:
        return self._settings | super()._parts

    def waiting(self) -> dict[str, Any]:
        """Each part that is not yet in play, with its value."""
        return {name: part.value for name, part in self._parts.items() if part.differs}

    @property
    def rules(self) -> Rules:
        """The rules to show, with the newest code of each house rule."""
        changes = {name: part.value for name, part in self._settings.items() if part.differs}
        rules = super().rules
        return self._table.rule_edits.renewed(rules.replace(**changes) if changes else rules)

    @property
    def needs_a_deal(self) -> bool:
        return not _NEED_A_DEAL.isdisjoint(self.waiting())

    # Editing

    def change(self, **changes: Any) -> None:
        """Set options or house rules. They apply at once, but for those that were waiting."""
        checked, waiting = self.rules.replace(**changes), self.waiting()
        if at_once := {name: value for name, value in changes.items() if name not in waiting}:
            self._table.game.change_rules(**at_once)
        self._take({name: getattr(checked, name) for name in changes if name in waiting})

    def adopt_settings(self, other: Rules) -> None:
        """Take the options and house rules of others, and keep this town and deck.

        The deck gives way to theirs if it has tiles that they cannot play, or if either deck
        belongs to a preset. It then all waits.
        """
        settings = {name: getattr(other, name) for name in self._settings}
        usable = usable_actions(other)
        if idle := sorted({tile.action for tile in self.deck.value if tile.action not in usable}):
            self._take(settings | {"deck": other.deck})
            warn(Text("edited.deck_goes_too", actions=idle))
        elif self.deck_with(other) != self.deck.value:
            self._take(settings | {"deck": other.deck})
            warn(Text("preset.own_deck"))
        else:
            self.change(**settings)

    def deck_with(self, other: Rules) -> Deck:
        """The mended rules bring their deck with them, and take it away again."""
        theirs = preset("mended").deck in (other.deck, self.deck.value)
        return other.deck if theirs else self.deck.value

    def open(self, rules: Rules, players: int | None = None) -> None:
        """Become other rules altogether, and put them in play if they can be dealt.

        With ``players`` that is in a new game, and all that it replaces can be brought back.
        Without, as many players stay as the deck has tiles for and the house rules allow.
        """
        seated = players or self.players.value
        displaced = self._values() if players else self.waiting()
        counts = sorted(rules.player_counts, key=lambda n: (n > seated, abs(n - seated)))
        fit = next((n for n in counts if supply(rules, n).level != "fault"), None)
        values = self._values_of(rules) | {"players": fit or seated}
        self._take(values)
        if fit:
            (self.new_game if players else self.put_in_play)()
        self.discarded = {name: it for name, it in displaced.items() if it != values[name]}
        if fit != seated:
            key = "edited.opened_for_fewer" if fit else "edited.opened_waiting"
            if fit and seated not in counts:
                key = "edited.opened_for_allowed"
            warn(Text(key, why=supply(rules, seated).text, count=fit))

    def _values(self) -> dict[str, Any]:
        return {name: part.value for name, part in self._parts.items()}

    def _values_of(self, rules: Rules) -> dict[str, Any]:
        settings = {name: getattr(rules, name) for name in self._settings}
        return settings | {"town": TypedTown.of(rules.board), "deck": rules.deck}

    def look_at(self, game: Game, look_for: Text | None = None) -> None:
        """Show a game that bots played, perhaps under other rules, and stay what it is."""
        with self._table.transaction():
            self._show(game, self._values())
            self.earlier.pass_over(self._table)
            if look_for:
                self.look_for[game] = (game.entry, *game.future)[-1], look_for

    def _show(self, game: Game, values: dict[str, Any]) -> None:
        self._table.show(game)
        for name, part in self._parts.items():
            part.set(values[name], same_step=True)

    @property
    def tryout(self) -> Tryout | None:
        """The proposal in play. A further edit makes it the designer's own."""
        return self._tryout if self._tryout and self._tryout.rules == self.rules else None

    def try_out(self, rules: Rules) -> None:
        """Deal a game of rules that an answer proposes. ``take_back`` undoes it."""
        first = self.tryout or Tryout(rules, self.rules, self._table.game, self._values())
        self.earlier.end_change()
        self.open(rules, self.players.value)
        self._tryout, self.discarded = first._replace(rules=self.rules), {}

    def take_back(self) -> None:
        """Go back to the game and the variant from before the first proposal that was tried."""
        if tryout := self.tryout:
            self._show(tryout.game, tryout.values)
        self.keep()

    def keep(self) -> None:
        self._tryout = None

    def discard(self) -> None:
        """Go back to what is in play. ``bring_back`` undoes it."""
        self.discarded = self.waiting() or self.discarded
        for part in self._parts.values():
            part.discard()

    def bring_back(self) -> None:
        self._take(self.discarded)
        self.discarded = {}

    # Putting it in play

    def put_in_play(self) -> None:
        """From the position shown if that can be, and else in a new game."""
        if self.needs_a_deal:
            self.new_game()
        else:
            self._table.game.change_rules(self.rules)
            self.discarded = {}

    def new_game(self, seed: int | None = None) -> None:
        """Deal a game of this variant. The table keeps the old one."""
        game = Game(self.playable(), players=self.players.value, seed=seed)
        game.legal_moves()  # A house rule that raises does so while the edits still wait.
        self._table.show(game)
        self.discarded = {}

    def new_game_with(self, house_rules: list[HouseRule], deck: Deck, players: int) -> None:
        """Deal a game of house rules that need their own deck or players. Other edits go too."""
        checked = self.rules.replace(house_rules=house_rules, deck=deck)
        self._take({"house_rules": checked.house_rules, "deck": deck, "players": players})
        self.new_game()

    def earlier_rules(self) -> Iterator[Rules]:
        """What "Did it help?" could compare the variant with, the likeliest first."""
        self.earlier.note(self._table)
        return self.earlier.before(self.rules, self.players.value)

    # As data

    def edits(self) -> dict[str, Any]:
        data = {name: value for name, value in self.waiting().items() if name in self._settings}
        if "house_rules" in data:
            data["house_rules"] = {
                rule.name: {key: pack(value) for key, value in rule.parameters.items()}
                for rule in data["house_rules"]
            }
        return data | super().edits()

    def _read(self, name: str, data: Any) -> object:
        if name in OPTIONS:
            return OPTIONS[name].check(data)
        if name == "house_rules":
            return check_house_rules([self._house_rule(*item) for item in data.items()])
        return super()._read(name, data)

    def _house_rule(self, name: str, packed: dict[str, Any]) -> HouseRule:
        parameters = {key: unpack(value, key) for key, value in packed.items()}
        try:
            return KnownRules(self._table.own_house_rules()).make(name, parameters)
        except (InputError, KeyError):  # The other edits are worth having without it.
            return MissingRule(name, parameters)
