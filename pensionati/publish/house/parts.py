"""What house rules bring, in sentences: as components, at set-up, and as questions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pensionati.drawing.figures.visible import in_words
from pensionati.engine.moves.questions import AnswerKind, Option, Question
from pensionati.engine.rules.places import Mark
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.tiles import COLOURS, Tile
from pensionati.publish.house import equipment
from pensionati.publish.house.watch import observed
from pensionati.words import Text

_MOST_NAMED = 8


class KeyLine(NamedTuple):
    """One line of the key to the board's marks."""

    mark: Mark
    where: Text


def key_to_marks(rules: Rules) -> list[KeyLine]:
    found: dict[tuple[str, str | None, bool], list[Mark]] = {}
    for mark in rules.referee.places.marks:
        found.setdefault((mark.name, mark.colour, " " in mark.spot), []).append(mark)
    lines = [
        KeyLine(marks[0], Text("book.list", items=[_spot(mark.spot, rules) for mark in marks]))
        for marks in found.values()
    ]
    for it in equipment.reminders(rules):
        if it.form == "markers":
            mark = Mark(rules.board.post, it.memory.name, it.memory.title, it.memory.icon, None)
            lines.append(
                KeyLine(mark, Text("book.key.own_marker" if it.owners else "book.key.marker"))
            )
    return lines


def _spot(spot: str, rules: Rules) -> Text | str:
    if " " not in spot:
        return spot
    lane = rules.board.lane(spot)
    return Text("book.key.lane", start=lane[0], end=lane[-1])


def components(rules: Rules) -> Iterator[Text]:
    if money := equipment.money(rules):
        if money.paid:
            yield Text("book.parts.money", values=money.values)
        if money.charged:
            yield Text("book.parts.debts", values=[-value for value in money.values])
    for mat in equipment.mats(rules):
        yield Text("book.parts.mat", label=mat.pile.title, each=_each(mat.owners))
    for it in equipment.reminders(rules):
        values = {"label": it.memory.title, "each": _each(it.owners), "count": it.copies}
        several = "_several" * (it.copies > 1)
        form = "cards" if it.form == "pack" else it.form
        yield Text(f"book.parts.memory_{form}{several}", faces=_tallied(it.faces), **values)
    if equipment.draws_lots(rules):
        yield Text("book.parts.die")


def _tallied(faces: Iterable[Text]) -> list[Text]:
    """Each card once, with how many there are of it."""
    faces = list(faces)
    counts = Counter(map(str, faces))
    return [
        Text("book.parts.copies", face=face, count=counts[name]) if counts[name] > 1 else face
        for name, face in {str(face): face for face in faces}.items()
    ]


def _each(owners: tuple[str, ...]) -> Text | str:
    return Text("book.parts.each") if owners else ""


def laying_out(rules: Rules) -> Iterator[Text]:
    """A step of the set-up for each thing, which also says how it is used."""
    if equipment.money(rules):
        yield cash(rules)
    yield from map(mat_use, equipment.mats(rules))
    yield from (reminder_use(it, rules) for it in equipment.reminders(rules))


def cash(rules: Rules) -> Text:
    money = equipment.money(rules)
    assert money
    way = "both" if money.paid and money.charged else "paid" if money.paid else "charged"
    return Text(f"book.cash.{way}")


def mat_use(mat: equipment.Mat) -> Text:
    pile = mat.pile
    return Text(
        "book.pile.own" if mat.owners else "book.pile.shared",
        label=pile.title,
        seen=Text(f"book.pile.{pile.seen_by}"),
    )


def reminder_use(it: equipment.Reminder, rules: Rules) -> Text:
    memory, whose = it.memory, "own" if it.owners else "shared"
    if it.form == "pack" or (it.form == "cards" and it.copies == 1):
        whose = "shared"
    said = [Text(f"book.memory.{it.form}_{whose}", label=memory.title)]
    packs = observed(rules).packs[memory.key] if it.form == "pack" else {}
    if any(len(pack) < len(it.faces) for pack in packs.values()):
        said += [
            Text("book.memory.pack_for", count=count, faces=_tallied(map(in_words, packs[count])))
            for count in sorted(packs)
        ]
    if it.form == "slip" and isinstance(memory.default, int | str) and memory.default is not False:
        said.append(Text("book.memory.default", value=memory.default))
    if memory.seen_by != "everyone":
        said.append(Text(f"book.memory.{memory.seen_by}"))
    return Text("book.together", parts=said)


def worded(question: Question, rules: Rules) -> Text:
    """A question as it can be printed, apart from any game."""
    is_rival = observed(rules).about_rivals.get(question.name)
    return question.worded(Text("book.question.rival") if is_rival else None)


def asking(kind: AnswerKind, rules: Rules) -> Iterator[Text]:
    """When a question comes and how it is answered."""
    seen, question = observed(rules), kind.question
    if len(moments := seen.moments.get(kind.name, set())) == 1:
        yield Text(f"book.question.{min(moments)}")
    options = seen.options.get(kind.name, []) if callable(question.options) else question.options
    if answers := _answers(kind, options, rules):
        yield Text("book.question.answers", answers=answers)
    yield Text("book.question.free")
    if question.secret:
        kept_in = seen.kept_in.get(kind.name)
        kept = (it for it in equipment.reminders(rules) if it.memory.key == kept_in)
        if (it := next(kept, None)) and it.form in ("cards", "slip"):
            yield Text(f"book.question.secret_{it.form}", label=it.memory.title)
        else:
            yield Text("book.question.secret")


def _answers(kind: AnswerKind, options: list[Option], rules: Rules) -> list[Text]:
    """A fixed list is given whole. Of any other, only a word is more than an instance."""
    is_fixed = not callable(kind.question.options)
    if is_fixed and len(options) <= _MOST_NAMED:
        return list(map(kind.label, options))
    sorts: dict[str, Text] = {}
    for option in sorted(options, key=lambda option: not isinstance(option, Tile)):
        if isinstance(option, Tile):
            sort = "tile"
        elif isinstance(option, bool) or option in kind.question.labels:
            sort = ""
        elif isinstance(option, int):
            sort = "number"
        else:
            sort = "player" if option in COLOURS else "cell" if option in rules.town.kind else ""
        sorts[sort or repr(option)] = Text(f"book.question.{sort}") if sort else kind.label(option)
    return list(sorts.values()) if len(sorts) <= _MOST_NAMED else []
