"""House rules, games and checks that the tests of files share."""

import io
import linecache
import zipfile
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import Random

import openpyxl
from hypothesis import settings
from hypothesis import strategies as st

from pensionati import OPTIONS, Deck, HouseRule, MoveKind, Rules
from pensionati.words import LANGUAGES

DATA = Path(__file__).parents[1] / "data"
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


class Rummage(MoveKind):
    name = "rummage"
    picks = ("tile",)

    def moves(self, position, tile):
        return [self.move(tile)]

    def apply(self, draft, move):
        draft.draw(draft.who)

    def describe(self, deed):
        tile = deed.first("drew").tile
        money = getattr(tile, "money", "?")
        return {"en": f"{deed.who} finds {money}.", "it": f"{deed.who} trova {money}."}


@dataclass(frozen=True)
class Jumble(HouseRule):
    """A rule that uses every hook whose effect a saved game must keep."""

    prizes: tuple = (5, 10)
    spot: object = None

    title = {"en": "Jumble sale", "it": "Mercatino"}  # noqa: RUF012

    def move_kinds(self):
        return [Rummage()]

    def after_move(self, draft, move):
        if move.kind == "rummage":
            prize = draft.roll(self.prizes)
            draft.remember(draft.who, draft.position.extra.get(draft.who, 0) + prize)
            draft.note({"en": f"A prize of {prize}!", "it": f"Un premio di {prize}!"})

    def money(self, position, colour, money):
        return money + position.extra.get(colour, 0)


@dataclass(frozen=True)
class Anything(HouseRule):
    value: object = None
    cells: list = field(default_factory=list)
    rounds: int = 2
    strict: bool = False

    def opens_crossing(self, position, colour, cell):
        return None


_cells = count()


def run_cell(code):
    """The names that a notebook's cell defines, with its text kept as IPython keeps it."""
    code = f"from dataclasses import dataclass\nfrom pensionati import HouseRule\n{code}"
    file, names = f"<saved code {next(_cells)}>", {"__name__": "__main__"}
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)
    return names


def deck_with(*actions):
    """The default deck, with these actions in turn on every fourth tile."""
    return Deck(
        replace(tile, action=actions[tile.id // 4 % len(actions)], steps=None)
        if tile.id % 4 == 0
        else tile
        for tile in Rules().deck
    )


def play(game, moves, seed=0):
    """Play at random, with each kind of move as likely as another."""
    rng = Random(seed)
    for _ in range(moves):
        if legal := game.legal_moves():
            kind = rng.choice(sorted({move.kind for move in legal}))
            game.play(rng.choice([move for move in legal if move.kind == kind]))
    return game


def everything(game, since=0):
    """All that a game shows to anyone, less its first few entries."""
    number = {entry: at for at, entry in enumerate(game.entries)}
    seats = (None, "all", *game.players)
    entries = [
        (
            (number.get(entry.parent), entry.kind, entry.move, entry.records, entry.draws),
            (entry.position.as_dict(), entry.position.rules, entry.result),
            [entry.seen_by(seat).sentence(lang) for seat in seats for lang in LANGUAGES],
        )
        for entry in game.entries[since:]
    ]
    return game.seed, number[game.entry], [number[entry] for entry in game.followed], entries


def workbook(*sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Draft {at}")
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return data.getvalue()


options = st.fixed_dictionaries(
    {}, optional={name: st.sampled_from(option.values) for name, option in OPTIONS.items()}
)
parameters = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.sampled_from(["list", "none", "dict", "tuple", "a b"]), inner)
    ),
    max_leaves=6,
)
