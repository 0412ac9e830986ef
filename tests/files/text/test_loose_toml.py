"""Valid TOML means what it says, and mending the rest changes no string."""

import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import DockStragglers, Rules
from pensionati.files.formats.rules import parse_rules
from pensionati.files.text.loose_toml import TomlFile, long_string
from pensionati.files.text.toml_statements import statements
from tests.files.samples import QUICK

DOTTED = "a" + ".a" * 80
SCRAPS = [*"\"'\\#=:.,;[]{}\n\t “”‘’«»\xa0", "'''", '"""', "True", "may pass = yes", "//", DOTTED]
words = st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join)

VALID = [
    f"# {DOTTED}\nx = 1  # it's {DOTTED}",
    f"x = '{DOTTED}'\ny = \"{DOTTED}\"\nz = '''\n{DOTTED} = 1\n'''\n'{DOTTED}' = 2",
    f"x = [{', '.join(['1.5'] * 80)}]",
    'x = {\n  a = 1,  # one }\n  b = { c = "}", },\n}',
    'x = "\\e\\x41"\ny = 07:32',
    "x = \"\"\"a\\\n  # b\\\"\"\"\"\"\ny = ''''quoted''''",
    'x = [\n  "]",  # [\n  { True = 1 },\n]',
    'x = """\nmay pass = True\n[The end]\n// “no” remark\n"""',
    "x = '''it has \"\"\" in it\nhand size: 4\n'''",
    'x = """it has \\""" and #\nhand size: 4,\n"""',
    '"a # b" = """\nhand size: 4\n"""',
]


@pytest.mark.parametrize("text", VALID, ids=range(len(VALID)))
def test_valid_toml_is_read_as_it_is_even_beside_a_line_that_needs_mending(text):
    data = tomli.loads(text)
    assert TomlFile(text).data == data
    mended = TomlFile(f"my name: “Ada”\n{text}\nmay pass = yes").data
    assert mended == {"my name": "Ada", **data, "may pass": "yes"}


def test_an_inline_table_of_several_lines_names_a_house_rule():
    text = b"house_rules = {\n  DockStragglers = {\n    per_step = 3,  # steep\n  },\n}"
    assert parse_rules(text, "mine.toml") == Rules(house_rules=[DockStragglers(3)])


@settings(QUICK, max_examples=60)
@given(words, words, st.booleans())
def test_mending_leaves_any_string_alone(one, two, long):
    valid = tomli_w.dumps({"a": one, "b": [two]}, multiline_strings=long)
    text = f"# {one.replace(chr(10), '')}\n{valid}c d: {long_string(two)},\ne f = True"
    assert TomlFile(text).data == {"a": one, "b": [two], "c d": two, "e f": "True"}


@settings(QUICK, max_examples=80)
@given(words)
def test_statements_hold_every_character_of_any_text(text):
    assert "\n".join(it.text for it in statements(text)) == text


def test_curly_marks_round_a_string_are_mended_and_those_in_it_are_not():
    text = "title = ‘L’ospizio’\ntext = “““\nC’è “posto”\xa0qui\n”””"
    assert TomlFile(text).data == {"title": "L’ospizio", "text": "C’è “posto”\xa0qui\n"}
