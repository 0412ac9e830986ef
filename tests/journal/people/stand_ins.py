"""Score sheets for the tests. No people played these games: bots stand in for them.

The names are the bots', and the minutes, ratings and remarks are placeholders made from each
game's own figures.
"""

import csv
import io
from functools import cache

from pensionati import Rules, simulate
from pensionati.journal.people.reading import parse_playtests
from pensionati.journal.people.workbook import COLUMNS, format_score_sheet

SECONDS_A_TURN = 45
REMARK = "Played by a bot, perché è una prova"


@cache
def study(bot="racer", games=3, players=3, seed=11, max_rounds=60):
    rules = Rules(max_rounds=max_rounds)
    return simulate(rules, bots=[bot] * players, games=games, seed=seed, jobs=1, progress=False)


def sheet_rows(played, version="toll"):
    """A dict for each row, as a careful scorer would have filled it in."""
    rows = []
    for record in played.records:
        for place, seat in enumerate(record.seats, 1):
            row = {"game": record.game + 1, "seat": place, "name": f"{seat.bot} {place}"}
            row |= {"colour": seat.colour, "money": seat.money, "mugged": seat.robbed}
            row |= {"arrived": "yes" if seat.colour == record.arrived else "no"}
            row |= {"won": "yes" if seat.won else "no", "fun": 2 + 2 * seat.won}
            if place == 1:
                minutes = record.rounds * len(record.seats) * SECONDS_A_TURN / 60
                row |= {"version": version, "date": "2026-03-14", "rounds": record.rounds}
                row |= {"minutes": minutes, "remark": REMARK}
            rows.append(row)
    return rows


def as_csv(rows, lang="en", separator=","):
    titles = format_score_sheet(".csv", lang=lang).decode("utf-8-sig").splitlines()[0]
    titles = titles.split(";" if lang == "it" else ",")
    text = io.StringIO()
    table = [titles, *([row.get(field.name, "") for field in COLUMNS] for row in rows)]
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue()


def read(text):
    return parse_playtests(text if isinstance(text, bytes) else text.encode(), "scores.csv")


def playtests(played, **options):
    return read(as_csv(sheet_rows(played, **options)))


def without(rows, *names):
    return [{name: value for name, value in row.items() if name not in names} for row in rows]
