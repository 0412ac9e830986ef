"""Rules as TOML: a variant that a designer can keep, edit and pass on."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import cast

import tomli_w

from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.options import GROUPS, Option
from pensionati.engine.rules.rules import FILE_COMMENTS, OPTIONS, Rules
from pensionati.engine.state.tiles import ACTIONS, VEHICLES, Deck
from pensionati.files.disk import AnyPath, as_path, check_kind, read_limited, within, write_atomic
from pensionati.files.formats.decks import deck_rows
from pensionati.files.formats.pictures import pictures_as_data
from pensionati.files.formats.rules_comments import (
    KIT_MARK,
    FileComments,
    OwnComment,
    read_comments,
    with_comments,
)
from pensionati.files.formats.rules_reader import OTHER_FACES, VERSION, RulesReader, bare_sequence
from pensionati.files.formats.tile_notes import notes_as_data
from pensionati.files.house_rules import (
    KnownRules,
    Supplied,
    check_count,
    defaults,
    idea_name,
    pack,
)
from pensionati.files.kinds import check_target
from pensionati.files.saved_code import version_to_save
from pensionati.files.text.encodings import decode, encode
from pensionati.files.text.loose_toml import TomlFile, long_string
from pensionati.files.text.toml_statements import typed_statements
from pensionati.words import LANGUAGES, InputError, Text, collecting_warnings, say


def read_rules(path: AnyPath, *, house_rules: Supplied = ()) -> Rules:
    """Read a variant. What the file leaves out takes its default.

    Args:
        path: A TOML file.
        house_rules: Your own house rules, as classes or instances. The file says which apply.

    >>> from pensionati import Rules, write_rules
    >>> write_rules(Rules(hand_size=4), "variant.toml")
    >>> read_rules("variant.toml").hand_size
    4
    """
    return parse_rules(read_limited(path), str(as_path(path)), house_rules=house_rules)


def write_rules(rules: Rules, path: AnyPath, *, lang: str = "en") -> None:
    """Save a variant in full: every option with a comment, the town, and the deck with its notes.

    Your own comments are kept: those of the file that the rules were read from, or if it had none,
    those of the file that is replaced.

    Args:
        rules: The variant.
        path: The TOML file to write.
        lang: The language of the comments, ``"en"`` or ``"it"``.

    >>> from pensionati import Rules
    >>> write_rules(Rules(hand_size=4), "variant.toml")
    """
    check_kind(rules, Rules)
    check_target(path, "rules")
    comments = comments_to_save(comments_of(rules), path, rules)
    write_atomic(path, format_rules(rules, lang=lang, comments=comments).encode())


def parse_rules(data: bytes, name: str, *, house_rules: Supplied = ()) -> Rules:
    """As ``read_rules``, from a file's bytes. Errors call the file ``name``."""
    known_rules = KnownRules(house_rules)
    with within(name):
        document = TomlFile(decode(data))
        rules = RulesReader(document, known_rules).rules(name)
    if comments := read_comments(document.statements, lambda: _unmarked_comments(rules)):
        vars(rules)[FILE_COMMENTS] = FileComments(_whole_name(name), comments)
    return rules


def comments_of(rules: Rules) -> FileComments:
    """The designer's comments in the file that some rules came from."""
    return cast(FileComments, vars(rules).get(FILE_COMMENTS, FileComments()))


def comments_to_save(known: FileComments, path: AnyPath, rules: Rules) -> tuple[OwnComment, ...]:
    """The file that was opened may have gained comments since. It need not be valid."""
    with suppress(InputError):
        if not known.comments or known.file == _whole_name(as_path(path)):
            text = decode(read_limited(path))
            return read_comments(
                typed_statements(text), lambda: _unmarked_comments(_rules_in(text, rules))
            )
    return known.comments


def _rules_in(text: str, instead: Rules) -> Rules:
    with suppress(InputError), collecting_warnings():
        return RulesReader(TomlFile(text), KnownRules(instead.house_rules)).rules("")
    return instead


def _whole_name(path: AnyPath) -> str:
    try:
        return os.path.normcase(os.path.realpath(path))
    except (OSError, ValueError):  # An upload may be called anything.
        return ""


def _unmarked_comments(rules: Rules) -> set[str]:
    """The lines that earlier releases wrote with a plain #, which are not the designer's."""
    fixed = files(__package__).joinpath("released_comments.txt").read_text("utf-8")
    about = (rule.describe().render(lang) for rule in rules.house_rules for lang in LANGUAGES)
    return set("\n".join([fixed, *(_comment(words, "# ") for words in about)]).splitlines())


def format_rules(rules: Rules, *, lang: str = "en", comments: Sequence[OwnComment] = ()) -> str:
    """The text of a rules file, with the kit's comments in ``lang``, and a designer's own."""
    check_kind(rules, Rules)
    check_count(len(rules.house_rules))
    text = with_comments("\n\n".join(_paragraphs(rules, lang)) + "\n", comments)
    encode(text)
    return text


def _paragraphs(rules: Rules, lang: str) -> Iterator[str]:
    def commented(key: str, setting: str) -> str:
        return f"{_comment(say(f'rules_file.comment.{key}', lang))}\n{setting}".strip()

    code = format_saved_code(rules, lang)
    version = VERSION if rules.deck.pictures or rules.deck.notes else 1 + needs_version_2(rules)
    yield commented("top", _setting("format_version", version) if version > 1 else "")
    for group in GROUPS:
        yield _comment(f"---- {say(f'group.{group}', lang)} ----")
        for name, option in OPTIONS.items():
            if option.group == group:
                yield f"{_about(option, lang)}\n{_setting(name, getattr(rules, name))}"
    yield commented("board", f"board = '''\n{rules.board}\n'''")
    yield commented("deck", f"deck = '''\n{_aligned(rules.deck)}\n'''")
    for key, others in zip(OTHER_FACES, _other_faces(rules.deck), strict=True):
        if others:
            yield commented(key, f"{key} = [{', '.join(map(_value, others))}]")
    if pictures := pictures_as_data(rules.deck):
        lines = [
            f'    {{ name = {_value(it["name"])}, tiles = {it["tiles"]}, data = "{it["data"]}" }},'
            for it in pictures
        ]
        yield commented("pictures", "\n".join(["pictures = [", *lines, "]"]))
    if notes := notes_as_data(rules.deck):
        lines = [f"    {{ tiles = {it['tiles']}, cells = {_cells(it['cells'])} }}," for it in notes]
        yield commented("tile_notes", "\n".join(["tile_notes = [", *lines, "]"]))
    yield commented("house_rules", "")
    for rule in rules.house_rules:
        yield f"{_comment(rule.describe().render(lang))}\n{_table(rule)}".strip()
    if code:
        yield code


def needs_version_2(rules: Rules) -> bool:
    """Whether version 1, which every release can open, is too early for how some rules play."""
    house = rules.house_rules
    later = any(version_to_save(rule) or idea_name(rule) for rule in house)
    return later or bool(rules.board.places or _other_faces(rules.deck)[0])


def _other_faces(deck: Deck) -> tuple[list[str], list[str]]:
    vehicles, actions = {tile.vehicle for tile in deck}, {tile.action for tile in deck}
    return sorted(vehicles.difference(VEHICLES)), sorted(actions.difference(ACTIONS))


def format_saved_code(rules: Rules, lang: str = "en", under: str = "") -> str:
    """The tables that keep the code of a user's own house rules, if there are any."""
    tables = [
        f"[{under}saved_code.{toml_key(rule.name)}]\n"
        f"{_setting('fingerprint', version.fingerprint)}\n"
        "source = " + long_string(f"{version.source}\n")
        for rule in rules.house_rules
        if (version := version_to_save(rule))
    ]
    comment = _comment(say("rules_file.comment.saved_code", lang))
    return "\n\n".join([comment, *tables]) if tables else ""


def toml_key(name: str) -> str:
    return _setting(name, 0).removesuffix(" = 0")


def _comment(words: str, mark: str = KIT_MARK) -> str:
    printable = "".join(char if char.isprintable() else " " for char in words)
    return "\n".join(textwrap.wrap(printable, 100, initial_indent=mark, subsequent_indent=mark))


def _setting(name: str, value: object) -> str:
    return tomli_w.dumps({name: value}).strip()


def _value(value: object) -> str:
    return _setting("x", value).removeprefix("x = ")


def _cells(cells: dict[str, object]) -> str:
    """TOML has nothing like None, so an empty cell is an empty text."""
    pairs = (_setting(title, "" if cell is None else cell) for title, cell in cells.items())
    return f"{{ {', '.join(pairs)} }}"


def _about(option: Option, lang: str) -> str:
    values = option.values
    if isinstance(values, range):
        choices = Text("rules_file.comment.range", low=values[0], high=values[-1])
    else:
        choices = Text("rules_file.comment.choices", values=[_value(value) for value in values])
    default = _value(option.default)
    facts = Text("rules_file.comment.facts", choices=choices, default=default, source=option.source)
    return f"{_comment(option.help(lang))}\n{_comment(facts.render(lang))}"


def _aligned(deck: Deck) -> str:
    rows = [["" if cell is None else str(cell) for cell in row] for row in deck_rows(deck)]
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    return "\n".join(
        "".join(f"{cell},".ljust(width) for cell, width in zip(row[:-1], widths, strict=False))
        + row[-1]
        for row in rows
    )


def _table(rule: HouseRule) -> str:
    declared = defaults(rule)
    packed = {k: pack(v, bare_sequence(declared.get(k))) for k, v in rule.parameters.items()}
    return tomli_w.dumps({"house_rules": {rule.name: packed}})
