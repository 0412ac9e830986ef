"""A designer's comments in a rules file outlast opening, editing and saving."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import Bicycles, DockStragglers, Rules, read_rules, write_rules
from pensionati.files.formats.rules import comments_of, format_rules, parse_rules
from tests.files.samples import DATA, QUICK, Jumble

TYPED = """# For Thursday's group.
# Second try.

# Five was too many.
Tessere in mano = 4  # 3 next?
board = [
    "P.~.H",  # one street only
]

# Ada's idea.
[house_rules.DockStragglers]
per_step = 3 # was 5

// Ask about the buses.
"""


def own(text):
    return [line for line in text.splitlines() if line.startswith("# ")]


def saved_again(text, lang="en"):
    rules = parse_rules(text.encode(), "mine.toml", house_rules=[Jumble])
    return format_rules(rules, lang=lang, comments=comments_of(rules).comments)


@pytest.fixture
def file(tmp_path, long_ago):
    return long_ago(tmp_path / "mine.toml", TYPED.encode())


def test_each_comment_stays_with_its_setting_through_an_edit(file):
    rules = read_rules(file).replace(hand_size=3, house_rules=[Bicycles(), DockStragglers(9)])
    write_rules(rules, copy := file.with_name("copy.toml"))
    text = copy.read_text("utf-8")
    assert text.startswith("# For Thursday's group.\n# Second try.\n\n#: ")
    assert "\n# Five was too many.\nhand_size = 3  # 3 next?\n" in text
    assert "\n# one street only\nboard = " in text
    assert "\n# Ada's idea.\n[house_rules.DockStragglers]\nper_step = 9  # was 5\n" in text
    assert text.endswith("\n\n# Ask about the buses.\n")
    assert read_rules(copy) == rules
    assert saved_again(saved_again(text, "it")) == text


def test_a_comment_outlasts_its_house_rule(file):
    write_rules(read_rules(file).replace(house_rules=[]), file)
    text = file.read_text("utf-8")
    assert "# Ada's idea.\n# [house_rules.DockStragglers]\n" in text
    assert "# per_step = 3  # was 5\n" in text
    assert read_rules(file).house_rules == ()
    assert saved_again(text) == text


def test_rules_from_elsewhere_keep_the_comments_of_the_file_that_they_replace(file):
    write_rules(Rules(hand_size=6), file)
    assert "hand_size = 6  # 3 next?" in file.read_text("utf-8")


def test_what_was_typed_or_deleted_since_the_file_was_opened_holds(file, long_ago):
    rules = read_rules(file)
    long_ago(file, TYPED.replace("3 next?", "Keep it.").encode())
    write_rules(rules, file)
    assert "hand_size = 4  # Keep it.\n" in file.read_text("utf-8")


def test_comments_are_no_part_of_the_rules(file):
    rules = read_rules(file)
    plain = Rules(**rules.differences())
    assert (rules, hash(rules), rules.fingerprint) == (plain, hash(plain), plain.fingerprint)


def test_a_released_files_explanations_are_not_taken_for_the_designers(file, long_ago):
    text = (DATA / "formats" / "rules-1.toml").read_text("utf-8")
    text = text.replace("\nhand_size =", "\n# Mine.\nhand_size =")
    assert own(saved_again(text).partition("[saved_code.")[0]) == ["# Mine."]
    write_rules(Rules(), long_ago(file, text.partition("# A rule that uses")[0].encode()))
    assert own(file.read_text("utf-8")) == ["# Mine."]


def test_the_default_rules_open_as_the_first_release_wrote_them():
    rules = read_rules(DATA / "formats" / "rules-1-default.toml")
    assert (rules, comments_of(rules).comments) == (Rules(), ())


def test_a_remark_among_the_tiles_is_kept():
    text = "deck = '''\nvehicle,colour,action,money\n# The only tile.\ncar,red,mug,5\n'''"
    assert own(saved_again(text)) == ["# The only tile."]


LINES = format_rules(Rules(house_rules=[DockStragglers(3)])).split("\n")
OUTSIDE_STRINGS = [at for at, line in enumerate(LINES) if not line or " = " in line]


@settings(QUICK, max_examples=12)
@given(st.sampled_from(OUTSIDE_STRINGS), st.text("#:='\"[]é\\ a", max_size=12))
def test_any_comment_on_any_line_is_kept_once(at, words):
    comment = f"# Mine {words}".strip()
    text = saved_again("\n".join([*LINES[:at], comment, *LINES[at:]]))
    assert text.split("\n").count(comment) == 1
    assert saved_again(text) == text
