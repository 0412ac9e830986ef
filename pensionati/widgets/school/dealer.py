"""The games that a school offers. Nothing from a browser can bring other rules into them."""

from __future__ import annotations

from functools import cache
from itertools import count

from pensionati.engine.chance import check_seed
from pensionati.engine.game import Game
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.setup import check_deal, fewest_players, table_sizes
from pensionati.files.text.json_checks import digest
from pensionati.variants.presets import preset
from pensionati.widgets.school.record import MAX_MOVES, GameInBrief
from pensionati.words import IllegalMove, InputError, Text

LEARNER = "red"


class SchoolDealer:
    def __init__(self, rules: Rules | None, seed: int | None) -> None:
        self.rules = rules or Rules()
        self.offers_mended = self.rules == Rules()
        """A designer's own variant is the only game on offer."""
        self.player_counts = table_sizes(self.rules)
        self.fewest = fewest_players(self.rules)
        check_deal(self.rules, self.fewest)
        self._seeds = count(check_seed(seed) % 10**9)
        # A fingerprint would change with the version of Python, and lose everyone's game.
        tiles = [tile.as_tuple() for tile in self.rules.differences().get("deck", ())]
        self.rules_key = digest(repr(self.rules), tiles)
        self.key = self.rules_key + ("" if seed is None else f"-{seed}")
        """What a learner's game is remembered under."""

    def deal(self, players: int, *, mended: bool = False) -> Game:
        """A game in which the learner moves first."""
        rules = _mended(players) if mended and self.offers_mended else self.rules
        deals = (Game(rules, players=players, seed=seed) for seed in self._seeds)
        return next(game for game in deals if game.players[0] == LEARNER)

    def mended_rules(self, brief: GameInBrief | None) -> Rules | None:
        """The game's rules, if they are the mended ones."""
        if brief and brief.rules == "mended" and self.offers_mended:
            return _mended(brief.players)
        return None

    def in_brief(self, game: Game, bots: dict[str, str]) -> GameInBrief | None:
        """A game's present line. None if it is too long, was staged, or has other rules."""
        past, players = game.history, len(game.players)
        line, own = (*past, *game.future), game.rules == self.rules
        if len(line) > MAX_MOVES or not all(entry.move for entry in line):
            return None
        if not (own or (self.offers_mended and game.rules == _mended(players))):
            return None
        moves = tuple(str(entry.move) for entry in line)
        seated = {colour: name for colour, name in bots.items() if colour in game.players}
        return GameInBrief("own" if own else "mended", players, game.seed, seated, moves, len(past))

    def replay(self, brief: GameInBrief) -> Game:
        if not (rules := self.rules if brief.rules == "own" else self.mended_rules(brief)):
            raise InputError(Text("remembered.other_game"))
        game = Game(rules, players=brief.players, seed=brief.seed)
        try:
            line = [game.start, *map(game.play, brief.moves)]
        except IllegalMove:
            raise InputError(Text("remembered.other_game")) from None
        game.go_to(line[brief.at])
        return game


@cache
def _mended(players: int) -> Rules:
    return preset("mended", players=players)
