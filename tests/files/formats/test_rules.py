import tomllib
from dataclasses import dataclass

import pytest
from hypothesis import given, settings

from pensionati import (
    OPTIONS,
    Bicycles,
    Board,
    Deck,
    DockStragglers,
    HouseRule,
    InputError,
    Rules,
    StayOutside,
    Tile,
    read_rules,
    write_rules,
)
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.formats.rules import format_rules, parse_rules
from pensionati.files.text.loose_toml import TomlFile
from tests.files.samples import QUICK, Anything, Jumble, deck_with, options, parameters

DOCKED = Rules(house_rules=[DockStragglers(3)])
VARIANTS = {
    "default": Rules(),
    "options": Rules(hand_size=4, tie="shared", may_pass=True, max_rounds=1000),
    "town": Rules(board=Board.parse("##~.#\nP.~.H\n#.~.#")),
    "small deck": Rules(deck=Deck([Tile(7, "bus", None, "walk", 3, 1_000_000)])),
    "more tiles": Rules(deck=Deck([*Rules().deck, Tile(99, "car", "red", "mug")])),
    "odd actions": Rules(deck=deck_with("bicycle", "scippo", "_", "a_b", "ab", "però", "none")),
    "house rules": Rules(house_rules=[StayOutside(), Jumble((1,), "b2"), Bicycles(2)]),
}


def parse(text, **options):
    return parse_rules(text.encode(), "mine.toml", **options)


def run(code):
    names = {"Jumble": Jumble, "Anything": Anything}
    exec(code, names)
    return names["rules"]


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("lang", ["en", "it"])
def test_rules_come_back_the_same(name, lang, tmp_path):
    write_rules(VARIANTS[name], tmp_path / "mine.toml", lang=lang)
    assert read_rules(tmp_path / "mine.toml", house_rules=[Jumble]) == VARIANTS[name]
    assert run(rules_as_python(VARIANTS[name])) == VARIANTS[name]


@pytest.mark.slow
@settings(QUICK, max_examples=50)
@given(options, parameters)
def test_any_options_and_parameters_come_back_with_their_types(chosen, value):
    rules = Rules(**chosen, house_rules=[Anything(value, [value])])
    for again in (parse(format_rules(rules), house_rules=[Anything]), run(rules_as_python(rules))):
        assert again == rules
        assert again.house_rules[0].parameters == rules.house_rules[0].parameters


def test_the_file_is_plain_toml_with_a_comment_on_every_option():
    text = format_rules(Rules())
    assert tomllib.loads(text).items() >= Rules().options().items()
    for name, option in OPTIONS.items():
        above = text.partition(f"\n{name} = ")[0].rpartition("\n\n")[2]
        assert option.help() in above.replace("\n#: ", " ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Hand-Size = "4"\r\nTIE = "Shared"\r\nmay_pass = "sì"\r\nmovement = "up to"',
        "hand size = 4.0 # più\ntie = shared\nmay pass = True\n",
        "hand_size: 4,\ntie = “shared”\nmay_pass\xa0= yes;\n// a remark",
        "[options]\nhandSize = 04\n[The end]\ntie = ‘shared’\nmay_pass = 1",
        "```toml\nTessere in mano = 4\ntie = 'shared'\nmay_pass = vero\n```",
    ],
)
def test_rules_as_people_type_them(text, encoding):
    expected = Rules(hand_size=4, tie="shared", may_pass=True)
    assert parse_rules(text.encode(encoding), "mine.toml") == expected


@pytest.mark.parametrize("written", ["1_500", "1,500", "1.500", "1500.00", "€1500", '"1 500"'])
def test_sums_of_money(written):
    assert parse(f"arrival_bonus = {written}").arrival_bonus == 1500


def test_what_is_left_out_takes_its_default():
    assert parse("# nothing yet") == Rules()


@pytest.mark.parametrize(
    "text",
    [
        "[house_rules.DockStragglers]\nper_step = 3",
        '[House Rules.dock stragglers]\nPer step = "3"',
        'house_rules = [{ name = "DockStragglers", per_step = 3 }]',
        '[[house_rules]]\nname = "DockStragglers"\nparameters = { per_step = 3 }',
        "[house_rules]\nStayOutside = False\nDockStragglers.per_step = 3",
    ],
)
def test_ways_to_name_a_house_rule(text):
    assert parse(text) == DOCKED
    assert parse(text + "\nhand_size = 3") == DOCKED.replace(hand_size=3)


def test_a_mended_file_keeps_its_town_and_deck():
    rules = VARIANTS["town"].replace(deck=deck_with("skate"))
    text = format_rules(rules).replace("may_pass = false", "May pass = True")
    assert parse(text) == rules.replace(may_pass=True)


@pytest.mark.parametrize("rules", [Rules(), DOCKED])
def test_an_option_added_again_at_the_foot_names_both_lines(rules):
    lines = [*format_rules(rules).splitlines(), "hand_size = 3"]
    first = lines.index("hand_size = 5") + 1
    with pytest.raises(InputError, match=f"hand_size is set on lines {first} and {len(lines)}"):
        parse("\n".join(lines))


def test_a_fault_in_the_deck_names_its_line_of_the_file():
    lines = format_rules(Rules()).splitlines()
    at = next(at for at, line in enumerate(lines) if " mug," in line)
    lines[at] = lines[at].replace("mug", "mugg")
    with pytest.raises(InputError, match=f'line {at + 1}, column D .*Did you mean "mug"'):
        parse("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hand_sise = 4", 'line 2: .*Did you mean "hand_size"'),
        ("hand_size = 40", "line 2: .*from 1 to 12"),
        ("hand_size = 4.5", "line 2: .*from 1 to 12"),
        ("hand_size = true", "line 2: .*from 1 to 12"),
        ("arrival_bonus = 1.000", "line 2: .*thousands or for decimals"),
        ("tie = shard", 'line 2: .*Did you mean "shared"'),
        ("may_pass = maybe", "line 2: .*true or false"),
        ("hand_size =", "line 2: hand_size has no value"),
        ("hand_size 4", "line 2: .*name = value"),
        ('tie = "shared', "line 2: .*quotation marks"),
        ("board = '''\nP.~.H\ntie = 'shared'", "line 2: .*does not end"),
        ("hand_size = 4\nHand-size = 3", "lines 2 and 3"),
        ('board = "P.~xH"', "line 2: Cell d1"),
        ('board = "town.txt"', "line 2: .*read_board"),
        ('deck = "tiles.csv"', "line 2: .*read_deck"),
        ("[house_rules.Jumble]", r"line 2: .*house rule Jumble.*house_rules=\[Jumble\]"),
        ('house_rules = ["StayOutsid"]', 'line 2: .*Did you mean "StayOutside"'),
        ("house_rules = [3]", "line 2: .*does not describe a house rule"),
        ("[house_rules.Bicycles]\nstep = 3", 'line 3: .*Did you mean "steps"'),
        ("[house_rules.Bicycles]\nsteps = 30", "line 2: .*from 1 to 12"),
        ("[house_rules.Bicycles]\nhand_sise = 3", 'line 3: .*Did you mean "hand_size"'),
        ("a" + ".a" * 100 + " = 1", "nested too deeply"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("hand_size = " + "9" * 5000, "thousands of digits"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=rf"^mine\.toml: .*{message}"):
        parse(f"# Mine\n{text}")


def test_the_file_decides_the_parameters_and_ones_own_class_wins():
    @dataclass(frozen=True)
    class DockStragglers(HouseRule):
        per_step: int = 1

        def money(self, position, colour, money):
            return 0

    (rule,) = parse(format_rules(DOCKED), house_rules=[DockStragglers(99), Jumble]).house_rules
    assert (type(rule), rule.per_step) == (DockStragglers, 3)


def test_a_house_rule_that_is_no_dataclass():
    class Toll(HouseRule):
        def __init__(self, price):
            self.price, self.double = price, price * 2

        def money(self, position, colour, money):
            return money - self.double

    rules = Rules(house_rules=[Toll(4)])
    for supplied in (Toll, Toll(9)):
        assert parse(format_rules(rules), house_rules=[supplied]) == rules
    assert "Toll(price=4)" in rules_as_python(rules)


def test_typed_parameters_follow_their_defaults():
    text = '[house_rules.Anything]\nvalue = [1]\ncells = ["a1"]\nrounds = "3"\nstrict = yes'
    (rule,) = parse(text, house_rules=[Anything]).house_rules
    assert rule.parameters == {"value": (1,), "cells": ["a1"], "rounds": 3, "strict": True}


def test_python_says_only_what_differs():
    assert rules_as_python(Rules(tie="shared", house_rules=[Bicycles(3)])) == (
        "from pensionati import Bicycles, Rules\n\n"
        'rules = Rules(tie="shared", house_rules=[Bicycles(steps=3)])'
    )


def test_a_name_from_a_file_does_not_become_code():
    code = rules_as_python(Rules(house_rules=[MissingRule("1/0 or print", {"a=1/0,b": 1})]))
    with pytest.raises(KeyError, match="1/0 or print"):
        run(code)


def test_mending_one_line_leaves_the_words_of_the_others_alone():
    text = 'title = "L’ospizio «Aurora»"\ntext = """\nC’è “posto”\n"""\nmay pass = True\n'
    expected = {"title": "L’ospizio «Aurora»", "text": "C’è “posto”\n", "may pass": "True"}
    assert TomlFile(text).data == expected


def test_a_dataclass_with_no_docstring_is_described_alike_on_every_python():
    @dataclass(frozen=True)
    class Tip(HouseRule):
        amount: int = 5

        def money(self, position, colour, money):
            return money + self.amount

    rules = Rules(house_rules=[Tip(7)])
    assert parse(text := format_rules(rules), house_rules=[Tip]) == rules
    assert "amount: int" not in text.partition("[house_rules.Tip]")[0]
