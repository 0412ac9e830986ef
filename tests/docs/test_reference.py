"""The reference pages and the glossary agree with the code."""

import re
import tomllib
from pathlib import Path

import pensionati
from pensionati import Draft, MoveKind, Position, read_deck, read_rules, simulate
from pensionati.engine.rules.house_rule import HOOKS
from pensionati.engine.state.from_dict import ADDED_PARTS
from pensionati.variants import SHIPPED
from pensionati.variants.ideas import IDEAS
from tests.docs.pages import DOCS, code_blocks


def page(name):
    return (DOCS / name).read_text("utf-8")


def rows(text):
    """The cells of each row of each table, without the headings."""
    bodies = re.findall(r"^\|-.*\n((?:\|.*\n?)+)", text, re.MULTILINE)
    return [line[1:].split("|") for body in bodies for line in body.splitlines()]


def names_under(name, heading):
    """The names in the first column of a section's tables."""
    section = page(f"reference/{name}").partition(f"## {heading}\n")[2].partition("\n#")[0]
    return {found for row in rows(section) for found in re.findall(r"`(\w+)", row[0])}


def public(kind):
    return {name for name in vars(kind) if name[0] != "_"}


def test_every_hook_and_shipped_rule_is_listed():
    assert names_under("house-rule-hooks.md", "The hooks") == set(HOOKS)
    shipped = {rule.__name__ for rule in SHIPPED}
    assert names_under("house-rule-hooks.md", "The shipped rules") == shipped
    assert names_under("house-rule-hooks.md", "The ideas") == set(IDEAS)


def test_all_that_a_draft_and_a_kind_of_move_have_is_listed():
    methods = public(Draft) - set(Draft.__slots__)
    assert names_under("house-rule-hooks.md", "What a draft can do") == methods
    assert names_under("house-rule-hooks.md", "A kind of move") == public(MoveKind) - {"move"}


def test_a_position_has_all_that_is_listed():
    listed = names_under("house-rule-hooks.md", "What a position tells")
    assert listed
    assert listed <= public(Position)


def test_the_keys_of_a_position_are_listed():
    assert names_under("notation.md", "A position") == {
        *pensionati.Game().position(),
        "extra",
        *ADDED_PARTS,
    }


def test_every_column_of_a_study_is_listed():
    study = simulate(bots=["racer"] * 2, games=1, jobs=1)
    columns = {*study.games, *study.seats, *study.tiles}
    listed = names_under("measures.md", "A study's tables")
    assert {name for name in columns - listed if not name.startswith("did_")} == set()
    assert listed <= columns


def test_the_sample_deck_and_rules_can_be_read(tmp_path):
    deck, town, rules, *_ = code_blocks(page("reference/formats.md"))
    (tmp_path / "deck.csv").write_text(deck.code, "utf-8")
    (tmp_path / "rules.toml").write_text(rules.code, "utf-8")
    assert len(read_deck(tmp_path / "deck.csv")) == 4
    assert "bank" in pensionati.Board.parse(town.code).places
    assert read_rules(tmp_path / "rules.toml").house_rules == (pensionati.DockStragglers(5),)


def italian(table):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from italian(value)
        elif key == "it":
            yield value


def test_the_glossary_has_the_italian_of_the_catalogue():
    files = (Path(pensionati.__file__).parent / "words" / "catalogue").glob("*.toml")
    said = " ".join(s for file in files for s in italian(tomllib.loads(file.read_text("utf-8"))))
    terms = {term.strip() for row in rows(page("glossary.md")) for term in row[1].split(",")}
    assert len(terms) > 50
    unused = {term for term in terms if not re.search(rf"\b{term}(?!\w)", said, re.IGNORECASE)}
    assert unused == {"–"}
