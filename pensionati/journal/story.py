"""The story of a design, as the blocks of a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from pensionati.bots import VERSION
from pensionati.display import drawer
from pensionati.engine.rules.rules import Rules
from pensionati.journal.changes import changes_between
from pensionati.journal.dates import tell_day
from pensionati.journal.facts import MEASURES, MainFigures
from pensionati.journal.family import tree_text
from pensionati.journal.people.observing import figures as figures_of_games
from pensionati.journal.people.observing import tell_game
from pensionati.journal.people.slips import tell_slips
from pensionati.lab.answers import document as doc
from pensionati.lab.answers.document import Block, Document, Heading, Line
from pensionati.lab.intervals import Estimate
from pensionati.lab.measures.measures import wording
from pensionati.lab.studies.describing import tell_rules
from pensionati.words import InputError, Text, collecting_warnings, say

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pensionati.journal.journal import Journal
    from pensionati.journal.records import JournalRecord
    from pensionati.journal.version import BotsAtTable, JournalVersion

MOST_PLOTS = 20
"""So many of the latest verdicts, studies and bots are drawn. Earlier ones are told in words."""
MOST_ROWS = 40
"""Versions in one plot of their figures."""

_MOST_SETS_OF_BOTS = 3
_TALLEST = 6
"""In inches. A taller plot would break up the story, so it opens with a click."""
_DRAWN = ("verdict", "study", "bot")


def overview(journal: Journal, lang: str) -> Document:
    """The family tree, for a notebook's output."""
    versions = list(journal)
    said = [Line(why.sentence(lang), "problem") for why in journal.damaged.values()]
    if not versions:
        return Document(journal.name, [Line(say("journal.empty", lang)), *said])
    return Document(journal.name, [doc.Code(_tree(versions, lang)), *said])


def story(journal: Journal, lang: str) -> Document:
    versions, (title, blocks, *_) = list(journal), overview(journal, lang)
    if not versions:
        return Document(title, blocks)
    newest = {"name": versions[-1].name, "last": tell_day(versions[-1].date)}
    opening = say("journal.report.opening", lang, n=len(versions), **newest)
    told: list[Block] = [Line(opening), Heading(say("journal.report.tree", lang)), *blocks]
    told += _figures(versions, lang)
    drawable = [it for it in journal.records() if it.kind in _DRAWN and it.versions]
    drawn = set(drawable[-MOST_PLOTS:])
    for version in versions:
        told += _chapter(version, lang, drawn)
    told += [
        Heading(say("journal.report.about_bots", lang)),
        Line(say("verdict.report.bots", lang)),
    ]
    return Document(say("journal.report.title", lang, name=title), told)


def page_of(version: JournalVersion, lang: str) -> Document:
    """One version in words, for a notebook's output."""
    blocks = [*_about(version, lang)]
    for record in version.records():
        blocks += _record(record, lang, drawn=False)
    return Document(version.name, blocks)


def _chapter(version: JournalVersion, lang: str, drawn: set[JournalRecord]) -> Iterator[Block]:
    """A record about several versions is told in full under the newest of them."""
    yield Heading(version.name)
    yield from _about(version, lang)
    if playtests := version.playtests:
        yield doc.Subheading(say("journal.report.people", lang))
        yield from (Line(tell_game(game, version.rules).render(lang)) for game in playtests)
        slips = tell_slips(playtests, version.rules)
        yield from (Line(slip.render(lang), "undecided") for slip in slips)
        yield from (Line(it.render(lang)) for it in (*playtests.ratings(), *playtests.remarks()))
    told_under = {it: it.versions[-1] for it in version.records() if not it.game}
    if later := [it.name for it in dict.fromkeys(told_under.values()) if it != version]:
        names = [Text("journal.record.name", name=name) for name in later]
        yield Line(say("journal.report.see", lang, names=names))
    for record in (it for it, last in told_under.items() if last == version):
        yield from _record(record, lang, drawn=record in drawn)


def _about(version: JournalVersion, lang: str) -> Iterator[Block]:
    yield Line(version.origin().render(lang))
    if note := " ".join(version.note.split()):
        yield Line(say("journal.record.name", lang, name=note))
    if version.earlier_notes:
        notes = [Line(note) for note in version.earlier_notes]
        yield doc.Folded(say("journal.earlier_notes", lang), notes)
    yield from _changes(version, lang)
    if version.code:
        yield doc.Folded(say("journal.report.code", lang), [doc.Code(version.code)])


def figure_rows(version: JournalVersion, lang: str) -> tuple[list[str], list[list[str]]]:
    """Its main figures as a header, and a row for each number of people and each set of bots."""
    named = [*_peoples_figures(version, lang)]
    named += [(_tell_bots(bots, lang), figures) for bots, figures in version.figures().items()]
    header, rows = _grid(named, lang).as_rows()
    words = [[cell if isinstance(cell, str) else cell.words for cell in row] for row in rows]
    return [say("journal.played_by", lang), *header[1:]], words


def _peoples_figures(version: JournalVersion, lang: str) -> Iterator[tuple[str, MainFigures]]:
    if not (playtests := version.playtests):
        return
    people = figures_of_games([(version.rules, playtests)], ())
    for players in sorted({game.players for game in playtests if game.players}):
        own = people.under(version.rules, players)
        found = {measure: own.estimate(measure) for measure in MEASURES if measure in own.known}
        if values := {name: (it.value, it.low, it.high, it.games) for name, it in found.items()}:
            figures = MainFigures(version.fingerprint, (), None, own.games, values)
            yield say("journal.people", lang, n=players), figures


def _tell_bots(players: BotsAtTable, lang: str) -> str:
    bots, version = players
    listed = ", ".join(f"{n}\u00a0×\u00a0{bot}" for bot, n in Counter(bots).items())
    if version in (None, VERSION):
        return listed
    return say("journal.bots_of_version", lang, bots=listed, version=version)


def _label(measure: str) -> Text:
    return Text("journal.first_seat") if measure == "seat:0" else wording("label", measure)


def _tree(versions: Sequence[JournalVersion], lang: str) -> str:
    lines = []
    for branch, version in tree_text(versions):
        parts = [f"{branch} {version.name}", tell_day(version.date).render(lang)]
        lines.append(" · ".join(filter(None, [*parts, version.tally().render(lang)])))
    return "\n".join(lines)


def _changes(version: JournalVersion, lang: str) -> Iterator[Block]:
    before = version.parent.rules if version.parent else Rules()
    found = changes_between(before, version.rules)
    for change in found:
        yield Line(change.text.render(lang), "changed")
        if change.code:
            yield doc.Code(change.code)
    if not found:
        yield Line(say(f"journal.change.{'nothing' if version.parent else 'as_written'}", lang))


def _figures(versions: Sequence[JournalVersion], lang: str) -> Iterator[Block]:
    """A plot for each set of bots that played several versions, since only like compares."""
    known = {version: version.figures() for version in versions}
    sets = Counter(players for by_players in known.values() for players in by_players)
    plots = [players for players, n in sets.most_common(_MOST_SETS_OF_BOTS) if n > 1]
    if plots:
        yield Heading(say("journal.report.figures", lang))
    for players in plots:
        rows = [(it.name, found[players]) for it, found in known.items() if players in found]
        grid = _grid(rows[-MOST_ROWS:], lang)
        bots = say("journal.report.bots", lang, bots=[_tell_bots(players, lang)])
        yield doc.Plot(drawer("plot_grid")(grid, bots), grid.title)
        if absent := [it.name for it, found in known.items() if players not in found]:
            names = [Text("journal.record.name", name=name) for name in absent]
            yield Line(say("journal.report.not_plotted", lang, names=names))
        yield doc.Folded(say("verdict.report.figures", lang), [_grid(rows, lang).as_rows()])


def _grid(rows: Sequence[tuple[str, MainFigures]], lang: str) -> doc.Grid:
    measures = [it for it in MEASURES if any(it in figures.values for _, figures in rows)]

    def cell(figures: MainFigures, measure: str) -> doc.Cell | None:
        if measure not in figures.values:
            return None
        found = Estimate(*figures.values[measure], MEASURES[measure])
        return doc.Cell(found, found.phrase(lang))

    return doc.Grid(
        say("journal.report.main_figures", lang),
        [*(_label(it).render(lang) for it in measures), say("asking.games", lang)],
        [(name, [*(cell(its, it) for it in measures), str(its.games)]) for name, its in rows],
        say("journal.report.figures_note", lang),
        scale_by_column=True,
    )


def _record(record: JournalRecord, lang: str, *, drawn: bool) -> Iterator[Block]:
    heading = record.heading().render(lang)
    blocks: list[Block] = [Line(line.text.render(lang), line.tone) for line in record.told.lines]
    if not blocks:
        blocks += [Line(_in_a_sentence(it, lang)) for it in record.told.figures if it.values]
    if drawn:
        blocks += _evidence(record, heading, lang)
    yield from (doc.Subheading(heading), *blocks)


def _in_a_sentence(figures: MainFigures, lang: str) -> str:
    said = (
        f"{_label(measure).render(lang)}: {Estimate(*found, MEASURES[measure]).phrase(lang)}."
        for measure, found in figures.values.items()
    )
    return " ".join(said)


def _plot(record: JournalRecord, thing: Any, lang: str) -> Figure:
    if record.kind == "verdict" and thing.kind == "people":
        grid, name = thing.grid(lang), record.versions[-1].name
        named = say("journal.report.version", lang, name=name)
        title = grid.title.replace(tell_rules(thing.rules).render(lang), named)
        return cast("Figure", drawer("plot_grid")(grid._replace(title=title), thing.footnote(lang)))
    return cast("Figure", (thing.summary() if record.kind == "study" else thing).plot(lang=lang))


def _evidence(record: JournalRecord, heading: str, lang: str) -> Iterator[Block]:
    try:
        with collecting_warnings():  # That today's code differs is no news about an old result.
            thing = record.open()
    except InputError as error:
        yield Line(error.sentence(lang), "problem")
        return
    if record.kind == "verdict":
        rest = thing.answer()[len(record.told.lines) :]
        if lines := [Line(point.text.render(lang), point.tone) for point in rest]:
            yield doc.Folded(say("journal.report.evidence", lang), lines)
    if record.kind != "bot" or thing.curve:
        picture = doc.Plot(_plot(record, thing, lang), heading)
        tall = picture.figure.get_figheight() > _TALLEST
        yield doc.Folded(say("journal.report.plot", lang), [picture]) if tall else picture
