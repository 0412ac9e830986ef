"""Random decks, laid out in random ways that designers' spreadsheets have."""

import csv
import io
from itertools import zip_longest
from random import Random

from pensionati import Deck, Tile
from pensionati.engine.state.tiles import ACTIONS, COLOURS, VEHICLES
from pensionati.files.tables.sheets import column_letter
from pensionati.words import say

TITLES = {
    "count": "count, Qty, item-count, Tile count, Copies, Quantità, Repetition, x, N, #, Times, "
    "Frequency, Amount, Number, No., per deck, Multiplicity, Print, Ripetizioni, How many?, ",
    "vehicle": "vehicle, Vehicle type, Mezzo, Front, VEHICLE",
    "colour": "colour, Color, Colore, Tile colour",
    "action": "action, Azione, Back, Action type",
    "steps": "steps, Passi, Steps (walk only), Squares",
    "money": "money, Money (€), Denaro, Value, €, Cash",
}
NOTES = [
    *("check", "#1 favourite", "too strong?", "was 30", "art: done", "red one", "total rework"),
    *("see car, above", 'the "big" one', "bus", "ok", "-", "v2", "idem", "TODO", "mug"),
]
REMARKS = ["Tiles, third draft", "Scippatori & Pensionati", "Last changed 3 May", "# do not sort"]


def random_kinds(rng):
    """The rows of a deck that has a count for each kind of tile."""
    kinds = []
    for _ in range(rng.choice([2, 3, 5, 8, 14, 30])):
        action = rng.choice(["walk", "walk", *ACTIONS])
        kind = {
            "count": rng.choice([1, 1, 2, 2, 3, 6, 12]),
            "vehicle": rng.choice(["car", *VEHICLES]),
            "colour": rng.choice([*COLOURS, None]),
            "action": action,
            "steps": rng.randint(1, 6) if action == "walk" else None,
            "money": rng.choice([0, 5, 10, 20, 20, 50, 100, 1000, 1500, 2250]),
        }
        kinds.append(kind)
    return kinds


def deck_of(kinds):
    copies = [kind for kind in kinds for _ in range(kind["count"])]
    return Deck(Tile(id, *[*kind.values()][1:]) for id, kind in enumerate(copies, 1))


class Disguise:
    """``text`` is a file that a person would read as ``deck``. ``used`` says how it was made."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.kinds = random_kinds(rng)
        self.deck = deck_of(self.kinds)
        self.separator = rng.choice(",,;\t")
        self.titles = {name: rng.choice(it.split(", ")) for name, it in TITLES.items()}
        self.titles["count"] = rng.choice(["count", self.titles["count"]])
        if [kind["count"] for kind in self.kinds] == [*range(1, len(self.kinds) + 1)]:
            self.titles["count"] = "count"  # Under "#", these would plainly be ids.
        self.order = rng.sample([*TITLES], 6) if rng.random() < 0.4 else [*TITLES]
        self.cells = [dict(kind) for kind in self.kinds]
        self.quoted, self.used = True, []
        self._apply("words", "sums", "empty_ones", "notes", "figures", "ditto", "unquoted")
        self.rows = [self._row(self.titles), *map(self._row, self.cells)]
        self._apply("commented", "none_of", "headings", "subtotal", "header_again", "gap")
        self._apply("totals", "summary_beside", "summary_below", "old_version", "titled", "margin")
        out = io.StringIO()
        csv.writer(out, delimiter=self.separator).writerows(self.rows)
        self.text = out.getvalue() if self.quoted else out.getvalue().replace('"', "")

    def answer(self, account):
        """What its designer would say to a question, in a list. It is empty for a slip."""
        name, key = account.asked
        if name == "columns" and key in self.order and self.quoted:
            return [column_letter(self.order.index(key) + ("margin" in self.used))]
        if name == "table":
            tables = len(account.menus[account.asked].choices) - 1
            return [[*range(1, tables + ("old_version" not in self.used))]]
        marked = [] if "commented" in self.used else [True]
        return {"marked": marked, "id": [None], None: [False]}.get(key, [])

    def _apply(self, *names):
        for name in names:
            if self.rng.random() < 0.2:
                getattr(self, name)()
                self.used.append(name)

    def _row(self, cells):
        return [cells.get(name) for name in self.order]

    def _column(self, title, cells):
        name = f"own {len(self.order)}"
        self.order.insert(self.rng.choice([0, len(self.order), self.rng.randint(0, 6)]), name)
        self.titles[name] = title
        for row, cell in zip(self.cells, cells, strict=True):
            row[name] = cell

    def _insert(self, *rows):
        at = self.rng.randint(2, len(self.rows))
        self.rows[at:at] = rows

    def _insert_tile(self, row):
        """Never above a ditto mark, whose meaning it would change."""
        self.rows.append(row) if "ditto" in self.used else self._insert(row)

    def words(self):
        for row in self.cells:
            for name in ("vehicle", "colour", "action"):
                row[name] = row[name] and say(f"{name}.{row[name]}", "it").capitalize()

    def sums(self):
        form = self.rng.choice(["{:,}", "€{:,}", "{:,.2f}", "{:,} €"])
        marks = str.maketrans(",.", ".,") if self.separator == ";" else {}
        for row in self.cells:
            row["money"] = form.format(row["money"]).translate(marks)

    def empty_ones(self):
        for row in self.cells:
            row["count"] = None if row["count"] == 1 else row["count"]

    def notes(self):
        share = self.rng.choice([0, 0.3, 1])
        notes = [self.rng.choice(NOTES) if self.rng.random() < share else None for _ in self.cells]
        self._column(
            self.rng.choice(["notes", "Note", "Art", "Name", "marks (a, b)", "to do, or not"]),
            notes,
        )

    def figures(self):
        title, figure = self.rng.choice(
            [
                ("Total", lambda kind: kind["count"] * kind["money"]),
                ("Total money", lambda kind: kind["count"] * kind["money"]),
                ("Money (old)", lambda kind: kind["money"] + 5),
                ("Share", lambda kind: f"{kind['count'] / len(self.deck):.0%}"),
                ("Power", lambda kind: self.rng.randint(1, 5)),
                ("Fun", lambda kind: self.rng.randint(1, 5)),
            ]
        )
        self._column(title, map(figure, self.kinds))

    def ditto(self):
        mark = self.rng.choice(['"', "idem", "〃"])
        for above, kind, row in zip(self.kinds, self.kinds[1:], self.cells[1:], strict=False):
            for name in ("vehicle", "colour", "action"):
                row[name] = mark if kind[name] and kind[name] == above[name] else row[name]

    def unquoted(self):
        """As typed by hand, where a comma inside a cell is the typist's slip."""
        self.quoted = "ditto" in self.used

    def commented(self):
        cells = self._row(random_kinds(self.rng)[0])
        self._insert_tile([f"#{cells[0] or ''}", *cells[1:]])

    def none_of(self):
        self._insert_tile(self._row(random_kinds(self.rng)[0] | {"count": 0}))

    def headings(self):
        self._insert([self.rng.choice(["Walks", "Special tiles", "--- more ---", "Rare"])])

    def subtotal(self):
        self._insert(self._row({"vehicle": "Subtotal", "count": 4, "money": 100}))

    def header_again(self):
        self._insert([], self.rows[0])

    def gap(self):
        self._insert([None] * len(self.order))

    def totals(self):
        money = self.rng.choice(
            [[it.money for it in self.deck], [it["money"] for it in self.kinds]]
        )
        cells = {"count": len(self.deck), "money": sum(money)}
        cells = self.rng.choice(
            [cells, cells, {"count": cells["count"]}, {"money": cells["money"]}]
        )
        label = self.rng.choice([None, None, "Total", "TOTALE", "Sum:", "Tiles in all", "Σ"])
        self.rows += [[]] * self.rng.randint(0, 1)
        self.rows.append(self._row(cells | {self.rng.choice(["vehicle", "action"]): label}))

    def _summary(self):
        name = self.rng.choice(["colour", "vehicle", "action"])
        found = [getattr(tile, name) or "none" for tile in self.deck]
        head = [self.rng.choice([name, "Summary", None]), self.rng.choice(["Count", "Tiles"])]
        return [head, *([word, found.count(word)] for word in dict.fromkeys(found))]

    def summary_beside(self):
        width = len(self.order) + self.rng.choice([0, 1, 1, 2])
        pairs = zip_longest(self.rows, [[]] * self.rng.choice([0, 0, 1]) + self._summary())
        self.rows = [[*(a or ()), *[None] * (width - len(a or ())), *(b or ())] for a, b in pairs]

    def summary_below(self):
        self.rows += [[], *self._summary()]

    def old_version(self):
        old = [kind | {"money": kind["money"] + self.rng.choice([0, 5])} for kind in self.kinds]
        heading = self.rng.choice([[["Old version"]], [["March"]], [["v1"]], []])
        header = self.rng.choice([[self._row(self.titles)], []])
        self.rows += [[], *heading, *header, *map(self._row, old)]

    def titled(self):
        self.rows[:0] = [[self.rng.choice(REMARKS)], *[[]] * self.rng.randint(0, 1)]

    def margin(self):
        self.rows = [[], *([None, *row] for row in self.rows)]
