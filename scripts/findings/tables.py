"""Figures and tables in Markdown, and the words for what they measure."""

import math
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from pensionati import OPTIONS
from pensionati.lab.intervals import Estimate
from pensionati.words import say

SIGNS = {"problem": "✗", "fine": "✓", "undecided": "?"}
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

MOVES = {
    "walk": "walks",
    "light": "crosses at a traffic light",
    "taxi": "rides a taxi",
    "bus": "rides a bus",
    "police": "moves a police car",
    "mug": "tries a mugging",
    "push": "pushes a tile into the street",
    "alight": "gets off a vehicle",
    "cane": "fends off a mugger with a cane",
    "yield": "gives in to a mugger",
    "end": "ends a turn early",
}
LABELS = {
    "unfinished": "Games that reach the round limit",
    "arrivals": "Games that end with somebody getting home",
    "rounds": "Average length in rounds",
    "median_rounds": "Median length in rounds",
    "arriver_wins": "Games won by the player who gets home",
    "early_victim": "Games with an early mugging that its victim wins",
    "stuck": "Games in which somebody has no move to make",
    "idle": "Turns in which the player neither moves nor mugs",
    "lead_changes": "Times in a game that the lead changes hands",
    "muggings": "Successful muggings in a game",
    "bot:random": "Games won by one random player among the others",
    **{
        f"bot:{bot}": f"Games won by one {bot} among the others"
        for bot in ("camper", "racer", "searcher")
    },
    **{f"seat:{at}": f"Games won by whoever plays {word}" for at, word in enumerate(ORDINALS)},
    **{f"move:{kind}": f"Games in which somebody {does}" for kind, does in MOVES.items()},
}


def label(measure: str) -> str:
    family, _, about = measure.partition(":")
    if family == "colour":
        return f"Games won by {about.capitalize()}"
    if family == "tile":
        action = "Traffic light" if about == "light" else about.capitalize()
        return f"{action} tiles in a hand that get played for their action"
    return LABELS[measure]


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else f"{count:,}"


def listed(words: Iterable[str]) -> str:
    *others, last = list(words) or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def judged(finding) -> str:
    return f"{SIGNS[finding.verdict]} {finding.estimate}"


def all_checks(health) -> str:
    """A health check with one number of players, beside the healthy ranges."""
    findings = health.findings.values()
    rows = [[label(it.measure), judged(it), it.range().render("en")] for it in findings]
    return table(["Check", "Found", "Healthy"], rows)


def checks(measures: Iterable[str], columns: Mapping[str, tuple]) -> str:
    """Some checks side by side. Each column is a result and one of that result's own columns."""
    rows = [
        [label(measure), *(judged(result[measure, at]) for result, at in columns.values())]
        for measure in measures
    ]
    return table(["Check", *columns], rows)


def bonuses(sweep) -> str:
    values = sweep.axes["arrival_bonus"]
    rows = [
        [label(measure), *(sweep[value][measure] for value in values)]
        for measure in ("rounds", "idle", "arriver_wins", "muggings")
    ]
    return table(["Bonus", *(f"€{value}" for value in values)], rows)


def changes(comparison) -> str:
    rows = [[label(it.measure), it.before, it.after, it.amount()] for it in comparison.changed]
    return table(["What changed", "Before", "After", "The change"], rows)


def readings(result) -> str:
    """Each option that matters, with the largest effect of its weightiest other reading."""
    rows = []
    for option in (name for name, verdict in result.ranking.items() if verdict == "matters"):
        value, found = next((k[1], it) for k, it in result.differences.items() if k[0] == option)
        most = max(found.values(), key=lambda difference: difference.size)
        question = say(f"verdict.readings.ask.{option}", "en")
        reading = f"`{option}={value!r}`".replace("'", '"')
        rows.append([question, reading, label(most.measure), most.before, most.after])
    head = ["Question", "The other reading", "What it changes most", "As written", "Read that way"]
    return table(head, rows)


def option_names(result, verdict: str) -> list[str]:
    return [f"`{name}`" for name in OPTIONS if result.ranking.get(name) == verdict]


def worth(result) -> str:
    def cell(found) -> str:
        amount = found.amount(short=True)
        return f"**{amount}**" if found.verdict == "changed" else amount

    rows = [
        [f"Red never {MOVES[kind]}", cell(result[kind]["wins"]), cell(result[kind]["money"])]
        for (kind,) in result.differences
    ]
    return table(["The ban", "Change in Red's wins, in points", "In Red's money, in euros"], rows)


def target_figures(card) -> list[pd.DataFrame]:
    """For each column of a check of targets, its figures by measure, with the words for them."""
    columns = []
    for _, figures in card.table.groupby("case", sort=False):
        rows = list(figures.itertuples())
        worded = figures.assign(
            label=[label("median_rounds" if it.measure == "rounds" else it.measure) for it in rows],
            figure=[_beside_target(it) for it in rows],
            range=[_target_range(it) for it in rows],
            sign=[("✓" if it.met else "✗") if it.sure else "?" for it in rows],
        )
        columns.append(worded.set_index("measure"))
    return columns


def _beside_target(row) -> str:
    found = Estimate(row.value, row.low, row.high, row.games, row.unit)
    # As a whole percentage, such a figure would not show on which side of its target it lies.
    on_the_edge = min(abs(row.value - row.least), abs(row.value - row.most)) < 0.005
    if row.unit == "share" and on_the_edge:
        return str(found).replace(found.figure(row.value), f"{row.value:.1%}", 1)
    return str(found)


def _target_range(row) -> str:
    least, most = (
        f"{100 * end:.3g}%" if row.unit == "share" else f"{end:g}" for end in (row.least, row.most)
    )
    if math.isinf(row.least):
        return f"at most {most}"
    return f"at least {least}" if math.isinf(row.most) else f"{least} to {most}"


def targets(figures: pd.DataFrame) -> str:
    rows = [[it.label, it.range, f"{it.sign} {it.figure}"] for it in figures.itertuples()]
    return table(["What is measured", "Target", "Found"], rows)


def targets_side_by_side(measures: Iterable[str], columns: Mapping[str, pd.DataFrame]) -> str:
    rows = []
    for measure in measures:
        found = [figures.loc[measure] for figures in columns.values()]
        rows.append([found[0].label, *(f"{it.sign} {it.figure}" for it in found)])
    return table(["What is measured", *columns], rows)


def misses(columns: Mapping[str, pd.DataFrame]) -> str:
    rows = [
        [name, it.label, it.range, it.figure, "Yes" if it.sure else "No, it may be luck"]
        for name, figures in columns.items()
        for it in figures[~figures.met]
        .sort_values("sure", ascending=False, kind="stable")
        .itertuples()
    ]
    return table(["Who plays", "What is measured", "Target", "Found", "Is the miss certain?"], rows)


def wins(row) -> Estimate:
    """The share of wins in a row of one of the files of the bots' strength."""
    return Estimate(row.wins, row.low, row.high, row.games)


def rivals(names: str) -> str:
    """``random camper camper`` is one random player and two campers."""
    seated = ["random player" if name == "random" else name for name in names.split()]
    counts = {name: seated.count(name) for name in seated}
    return listed(f"{number(n)} {name}{'s' * (n > 1)}" for name, n in counts.items())


def against_a_quarter(row) -> str:
    return "More" if row.low > 0.25 else "Less" if row.high < 0.25 else "Too close to tell"


def matches(found: pd.DataFrame) -> str:
    rows = [
        [
            *(f"One {it.bot}", rivals(it.rivals), it.games),
            *(wins(it), against_a_quarter(it), f"{it.median_rounds:g}"),
        ]
        for it in found.itertuples()
    ]
    head = ["Bot", "Against", "Games", "It wins", "More or less than a quarter?", "Median rounds"]
    return table(head, rows)


def arrivals(found: pd.DataFrame) -> str:
    rows = [
        [
            *(it.chance.capitalize(), it.games, f"{it.expected:.0%}", wins(it)),
            Estimate(it.tie_wins, it.tie_low, it.tie_high, it.games),
        ]
        for it in found.itertuples()
    ]
    head = ["The chance that it gave itself", "Games", "It expected to win", "It won"]
    return table([*head, "It won without being the richest"], rows)
