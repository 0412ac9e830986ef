"""Rules in words. Two sets that play differently are never told in the same ones."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import OPTIONS, Rules
from pensionati.engine.state.tiles import Deck
from pensionati.files.saved_code import changed_lines, version_to_save
from pensionati.lab.running.repeatable import is_own_rule
from pensionati.town.board import Board
from pensionati.town.cells import cell_name
from pensionati.words import LANGUAGES, Text, as_text

_MARK = 6
"""So many characters of a digest tell one version from another."""
_MOST_CELLS = 6
_MOST_LINES, _LONGEST_LINE = 3, 80
"""A change of code is quoted in the sentence only if it is this small."""


def worded(write: Callable[[str], str]) -> Text:
    """Words that are made for a language, as a Text."""
    return as_text({lang: write(lang) for lang in LANGUAGES})


def semicolons(parts: Sequence[Text]) -> Text:
    """A list whose items may hold commas, each once."""
    return worded(lambda lang: "; ".join(dict.fromkeys(part.render(lang) for part in parts)))


def tell_rules(rules: Rules) -> Text:
    """How some rules differ from the game as written, in a sentence."""
    changes = _differences(rules, Rules(), marked=True)
    return Text("lab.plot.changed" if changes else "lab.plot.as_written", changes=changes)


def tell_sides(a: Rules, b: Rules) -> Text:
    """The two sides of a comparison, each by what the other does not have."""
    before, after = (
        tell_difference(one, other) if one.differences() else Text("lab.side.as_written")
        for one, other in ((a, b), (b, a))
    )
    return Text("lab.side.both", a=before, b=after)


def tell_difference(rules: Rules, other: Rules, *, marked: bool = False) -> Text:
    """What some rules have in place of others', in a few words. ``marked`` adds every version."""
    alike = "same" if rules.house_rules == other.house_rules else "order"
    parts = _differences(rules, other, marked=marked) or [Text(f"lab.side.{alike}")]
    return Text("lab.side.parts", parts=parts)


def tell_option(name: str, value: bool | int | str) -> Text:
    option = OPTIONS[name]
    return Text("lab.plot.option", label=worded(option.label), value=option.word(value))


def tell_house_rule(rule: HouseRule) -> Text:
    values = [
        Text("lab.plot.option", label=rule.parameter_label(key), value=value)
        for key, value in rule.parameters.items()
    ]
    return Text("lab.side.rule", rule=rule.label(), values=values) if values else rule.label()


def with_version(words: Text, rule: HouseRule) -> Text:
    """Words about a house rule, marked with its version if it is the user's own."""
    version = version_to_save(rule)
    return with_mark(words, version.fingerprint) if version else words


def with_mark(words: Text | str, digest: str) -> Text:
    return Text("lab.plot.marked", words=words, mark=digest[:_MARK])


def contrast(old: Rules, new: Rules) -> list[Text]:
    """What ``tell_sides`` leaves unsaid: how code, towns and decks differ, and what both have."""
    said = [*_code(old, new), *_towns(old.board, new.board), *_decks(old.deck, new.deck)]
    if not said and old == new:
        said.append(Text("lab.contrast.same"))
    plain = _differences(old, Rules(), marked=False)
    exact, theirs = (list(map(str, _differences(it, Rules(), marked=True))) for it in (old, new))
    if shared := [part for part, words in zip(plain, exact, strict=True) if words in theirs]:
        said.append(Text("lab.contrast.shared", parts=shared))
    return said


def code_changes(old: Rules, new: Rules) -> Iterator[tuple[HouseRule, str]]:
    """Each house rule whose code differs between two sets of rules, with the lines that do."""
    for before, after in _namesakes(old, new):
        if lines := _edits(before, after):
            yield after, lines


def _differences(rules: Rules, other: Rules, *, marked: bool) -> list[Text]:
    """Unless all are ``marked``, a version is named only where words alone would not do."""
    said = [tell_option(k, it) for k, it in rules.options().items() if it != getattr(other, k)]
    for part, size, contents in (
        ("board", _size(rules.board), (*rules.board.rows, *rules.board.named)),
        ("deck", len(rules.deck), [tile.as_tuple() for tile in rules.deck]),
    ):
        if getattr(rules, part) == getattr(other, part):
            continue
        custom = part in rules.differences()
        words = Text(f"lab.side.{'custom' if custom else 'standard'}_{part}", size=size)
        digest = hashlib.sha256(repr(contents).encode()).hexdigest()
        needs_mark = custom and (marked or part in other.differences())
        said.append(with_mark(words, digest) if needs_mark else words)
    theirs = {rule.name: rule for rule in other.house_rules}
    for rule in rules.house_rules:
        namesake = theirs.pop(rule.name, None)
        edited = namesake is not None and _other_code(namesake, rule)
        if edited or rule != namesake:
            words = tell_house_rule(rule)
            said.append(with_version(words, rule) if marked or edited else words)
    return said + [Text("lab.side.without", rule=rule.label()) for rule in theirs.values()]


def _code(old: Rules, new: Rules) -> Iterator[Text]:
    for before, after in _namesakes(old, new):
        if None in (version_to_save(before), version_to_save(after)) and before == after:
            yield Text("lab.contrast.code_unknown", rule=after.label())
        elif _other_code(before, after):
            edits = _quoted_edits(_edits(before, after).splitlines())
            key = "lab.contrast.code_edits" if edits else "lab.contrast.code"
            yield Text(key, rule=after.label(), edits=edits)


def _quoted_edits(lines: list[str]) -> list[Text]:
    """Each line that was changed, as it was and as it is, or nothing if that would be long."""
    old, new = ([line[1:].strip() for line in lines if line.startswith(sign)] for sign in "-+")
    if len(old) != len(new) or len(old) > _MOST_LINES:
        return []
    edits = [Text("lab.contrast.edit", old=a, new=b) for a, b in zip(old, new, strict=True)]
    return edits if all(len(line) <= _LONGEST_LINE for line in old + new) else []


def _other_code(before: HouseRule, after: HouseRule) -> bool:
    other_version = before == after and version_to_save(before) != version_to_save(after)
    return other_version or bool(_edits(before, after))


def _edits(before: HouseRule, after: HouseRule) -> str:
    old, new = version_to_save(before), version_to_save(after)
    return changed_lines(old, new) if old and new else ""


def _namesakes(old: Rules, new: Rules) -> Iterator[tuple[HouseRule, HouseRule]]:
    for before in old.house_rules:
        for after in new.house_rules:
            if before.name == after.name and (is_own_rule(before) or is_own_rule(after)):
                yield before, after


def _towns(old: Board, new: Board) -> Iterator[Text]:
    if _size(old) != _size(new):
        yield Text("lab.contrast.town_size", old=_size(old), new=_size(new))
    elif old.rows != new.rows:
        cells = [
            cell_name(x, y)
            for y in range(old.height)
            for x in range(old.width)
            if old.rows[y][x] != new.rows[y][x]
        ]
        key = "lab.contrast.town_cells" if len(cells) <= _MOST_CELLS else "lab.contrast.town"
        yield Text(key, n=len(cells), cells=cells)
    names = sorted({*old.places, *new.places})
    if moved := [name for name in names if old.places.get(name) != new.places.get(name)]:
        yield Text("lab.contrast.places", names=moved)


def _decks(old: Deck, new: Deck) -> Iterator[Text]:
    if old == new:
        return
    before, after = (Counter(tile.as_tuple()[1:] for tile in deck) for deck in (old, new))
    gone, come = (before - after).total(), (after - before).total()
    if not gone and not come:
        yield Text("lab.contrast.deck_order")
    if changed := min(gone, come):
        yield Text("lab.contrast.deck", n=changed)
    if len(old) != len(new):
        yield Text("lab.contrast.deck_size", old=len(old), new=len(new))
    was, now = (sum(tile.money for tile in deck) for deck in (old, new))
    if was != now:
        yield Text("lab.contrast.deck_money", old=was, new=now)


def _size(board: Board) -> str:
    return f"{board.width}×{board.height}"
