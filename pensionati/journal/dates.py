"""A day as people write it."""

from datetime import date

from pensionati.words import Text


def tell_day(day: date) -> Text:
    return Text("journal.day", year=day.year, month=day.month, day=day.day)
