"""Every file keeps a house rule's code, and says so when it is opened with other code."""

import io
import json
import pickle
import tomllib

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pensionati import (
    DockStragglers,
    Game,
    HouseRule,
    IllegalMove,
    InputError,
    Rules,
    compare,
    read_game,
    read_lesson,
    read_result,
    read_rules,
    read_study,
    simulate,
    write_game,
    write_lesson,
    write_result,
    write_rules,
    write_study,
)
from pensionati.engine.rules.house_rule import MissingRule
from pensionati.engine.rules.versions import Version, version_of
from pensionati.engine.state.seating import Seating
from pensionati.files.formats.game_json.entries import played_under
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.formats.rules import format_rules, parse_rules
from pensionati.files.saved_code import MAX_SOURCE, version_to_save
from pensionati.files.text.loose_toml import TomlFile
from pensionati.lab.storage.export import format_export
from pensionati.lab.storage.result_file import format_result, parse_result
from pensionati.lab.storage.study_file import format_study
from pensionati.words import collecting_warnings
from tests.files.samples import DATA, QUICK, Jumble, everything, play, run_cell
from tests.lab.helpers import hasty, idle

pytestmark = pytest.mark.filterwarnings("error::pensionati.words.PensionatiWarning")

FORMATS = DATA / "formats"
TIP = '''\
@dataclass(frozen=True)
class Tip(HouseRule):
    """Every move earns a tip."""

    times: int = 1
    title = "The tip"

    def after_move(self, draft, move):
        draft.remember("tips", draft.position.extra.get("tips", 0) + {} * self.times)
'''


def tip(amount):
    return run_cell(TIP.format(amount))["Tip"]


def with_warnings(read, *arguments, house_rules):
    with collecting_warnings() as warnings:
        return read(*arguments, house_rules=house_rules), warnings


def reopen(game, *house_rules):
    return with_warnings(parse_game, format_game(game).encode(), "a.json", house_rules=house_rules)


def source_of(rules):
    return version_to_save(rules.house_rules[0]).source


def a_lesson(rules):
    lesson = read_lesson(FORMATS / "lesson-1.toml")
    return lesson.under(lesson.rules.replace(house_rules=rules.house_rules))


def a_comparison(a, b):
    a, b = (rules.replace(max_rounds=1) for rules in (a, b))
    return compare(a, b, bots=[hasty, idle], games=20, jobs=1, progress=False)


KINDS = {
    "game": (lambda rules: play(Game(rules, seed=1), 3), write_game, read_game),
    "rules": (lambda rules: rules, write_rules, read_rules),
    "lesson": (a_lesson, write_lesson, read_lesson),
    "study": (
        lambda rules: simulate(rules.replace(max_rounds=1), bots=[hasty, idle], games=2, jobs=1),
        write_study,
        read_study,
    ),
    "result": (
        lambda rules: a_comparison(rules, rules.replace(hand_size=4)),
        write_result,
        read_result,
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_other_code_gives_one_warning_with_the_difference(kind, tmp_path):
    make, write, read = KINDS[kind]
    file = tmp_path / f"my {kind}"
    write(make(Rules(house_rules=[tip(11)(), DockStragglers()])), file)
    assert with_warnings(read, file, house_rules=[tip(11)])[1] == []
    with pytest.warns(UserWarning, match=f"my {kind} was saved with other code .* Tip") as told:
        read(file, house_rules=[tip(22)])
    (warning,) = told
    assert warning.filename == __file__
    removed, added = (x for x in warning.message.details.split("\n") if x[0] in "-+")
    assert (removed[0], added[0]) == ("-", "+")
    assert "+ 11 *" in removed
    assert "+ 22 *" in added


@pytest.mark.parametrize("kind", ["game", "study", "result"])
def test_what_was_played_is_saved_again_as_it_was_whatever_code_opens_it(kind, tmp_path):
    make, write, read = KINDS[kind]
    first, second = tmp_path / "first", tmp_path / "second"
    write(make(Rules(house_rules=[tip(11)()])), first)
    same = tip(11)
    unfit = run_cell(TIP.format(11).replace("times", "many"))["Tip"]
    grown = run_cell(TIP.format(11) + "    extra: int = 3\n")["Tip"]
    for supplied in ([], [same], [tip(22)], [unfit], [grown]):
        opened, warnings = with_warnings(read, first, house_rules=supplied)
        assert len(warnings) == (supplied not in ([], [same]))
        write(opened, second)
        assert second.read_bytes() == first.read_bytes()


def test_a_constant_that_changes_after_opening_does_not_relabel_a_study(tmp_path):
    make, write, read = KINDS["study"]
    cell = run_cell("AMOUNT = 1\n" + TIP.format("AMOUNT"))
    write(make(Rules(house_rules=[cell["Tip"]()])), tmp_path / "a")
    study = read(tmp_path / "a", house_rules=[cell["Tip"]])
    cell["AMOUNT"] = 2
    assert format_study(study) == (tmp_path / "a").read_bytes()


def test_undo_and_the_same_move_use_the_new_code_and_the_file_keeps_both():
    game = play(Game(Rules(house_rules=[tip(11)()]), seed=1), 2)
    opened, _ = reopen(game, tip(22))
    assert opened.position()["extra"] == {"tips": 22}
    opened.undo()
    opened.play(game.entry.move)
    assert opened.position()["extra"] == {"tips": 33}

    again, warnings = reopen(pickle.loads(pickle.dumps(reopen(opened)[0])), tip(22))
    assert warnings == []
    assert everything(again) == everything(opened)
    amounts = ["+ 11 *" in source_of(played_under(entry)) for entry in again.entries]
    assert amounts == [True, True, True, False]


def test_a_game_is_played_on_and_saved_after_its_rule_gains_a_parameter():
    grown = run_cell(TIP.format(11) + "    extra: int = 3\n")["Tip"]
    opened, _ = reopen(play(Game(Rules(house_rules=[tip(11)()]), seed=1), 1), grown)
    again, warnings = reopen(play(opened, 1), grown)
    assert warnings == []
    assert [played_under(entry).house_rules[0].parameters for entry in again.history] == [
        {"times": 1},
        {"times": 1, "extra": 3},
    ]


def test_of_several_versions_in_a_history_the_one_in_force_counts():
    game = play(Game(Rules(house_rules=[tip(11)()]), seed=1), 1)
    game.change_rules(house_rules=[tip(22)()])
    game.change_rules(house_rules=[tip(22)(times=2)])
    data = json.loads(format_game(game))
    assert [rules["house_rules"][0]["source"] for rules in data["rules"]] == [0, 1, 1]
    assert reopen(game, tip(22))[1] == []
    (warning,) = reopen(game, tip(33))[1]
    assert "+ 22 *" in warning.details
    game.change_rules(house_rules=[])
    assert [len(reopen(game, tip(amount))[1]) for amount in (11, 22)] == [1, 0]
    game.go_to(game.start)
    assert [len(reopen(game, tip(amount))[1]) for amount in (11, 22)] == [0, 1]


def test_a_game_keeps_the_constant_that_it_was_played_with():
    cell = run_cell("AMOUNT = 1\n" + TIP.format("AMOUNT"))
    game = play(Game(Rules(house_rules=[cell["Tip"]()]), seed=1), 1)
    cell["AMOUNT"] = 2
    (warning,) = reopen(game, cell["Tip"])[1]
    assert "-AMOUNT = 1\n+AMOUNT = 2" in warning.details


def test_a_comparison_of_two_versions_tells_them_apart_after_opening():
    result = a_comparison(*(Rules(house_rules=[tip(amount)()]) for amount in (11, 22)))
    for supplied, count_of_warnings in (([], 0), ([tip(22)], 1), ([tip(33)], 1)):
        opened, warnings = with_warnings(
            parse_result, format_result(result), "a", house_rules=supplied
        )
        assert len(warnings) == count_of_warnings
        a, b = (opened.samples[0, side].study.played for side in "ab")
        assert a.fingerprint != b.fingerprint
        assert [a.fingerprint, b.fingerprint] == [
            result.samples[0, side].study.played.fingerprint for side in "ab"
        ]
        if supplied:
            assert opened.sentences() == result.sentences()


def test_neither_another_python_nor_a_comment_nor_a_parameter_is_other_code():
    rule = tip(11)()
    text = format_rules(Rules(house_rules=[rule]))
    elsewhere = text.replace(version_of(rule).fingerprint, "0" * 16)
    commented = run_cell(TIP.format(11) + "        # A remark.\n        return None\n")["Tip"]
    assert elsewhere != text
    for edited, supplied in (
        (elsewhere, tip(11)),
        (elsewhere.replace("\n", "  \r\n"), tip(11)),
        (text.replace("times = 1", "times = 7"), tip(11)),
        (text.replace("    def after", "    # A remark.\n    def after"), tip(11)),
        (text.partition("[saved_code")[0], commented),
    ):
        assert with_warnings(parse_rules, edited.encode(), "a", house_rules=[supplied])[1] == []


def test_shipped_rules_keep_no_code_and_their_files_stay_version_1():
    rules = Rules(house_rules=[DockStragglers()])
    assert not {"format_version", "saved_code"} & tomllib.loads(format_rules(rules)).keys()
    assert json.loads(format_game(Game(rules)))["sources"] == []


def test_a_users_rule_with_a_shipped_name_is_not_replaced():
    own = run_cell(TIP.format(11).replace("class Tip", "class StayOutside").replace(": int", ""))
    game, _ = reopen(Game(Rules(house_rules=[own["StayOutside"]()])))
    assert "house_rules=[StayOutside]" in game.why_not("end")


def test_a_value_in_private_state_is_compared():
    class Bonus(HouseRule):
        def __init__(self, bonus=5):
            self._bonus = bonus

        def money(self, position, colour, money):
            return money + self._bonus

    game = Game(Rules(house_rules=[Bonus(7)]))
    assert reopen(game, Bonus(7))[1] == []
    for supplied, value in ((Bonus, 5), (Bonus(9), 9)):
        opened, (warning,) = reopen(game, supplied)
        assert opened.rules.house_rules[0]._bonus == value
        assert f"-# self._bonus = 7\n+# self._bonus = {value}" in warning.details


def test_a_class_that_needs_a_private_value_asks_for_an_instance():
    class Bonus(HouseRule):
        def __init__(self, bonus):
            self._bonus = bonus

        def money(self, position, colour, money):
            return money + self._bonus

    rules = Rules(house_rules=[Bonus(7)])
    assert "house_rules=[Bonus(...)]" in reopen(Game(rules), Bonus)[0].why_not("end")
    with pytest.raises(InputError, match=r"house_rules=\[Bonus\(\.\.\.\)\].*holds the code"):
        parse_rules(format_rules(rules).encode(), "a", house_rules=[Bonus])
    assert reopen(Game(rules), Bonus(7))[0].legal_moves()


def test_a_missing_rule_says_that_its_code_is_in_the_file():
    with pytest.raises(IllegalMove, match="holds the code"):
        read_game(FORMATS / "game-2.json").play("end")
    with pytest.raises(InputError, match="holds the code"):
        read_study(FORMATS / "study-2.study").replay(0)
    for read, name in ((read_rules, "rules-2.toml"), (read_lesson, "lesson-2.toml")):
        with pytest.raises(InputError, match=r"house_rules=\[Tip\].*holds the code"):
            read(FORMATS / name)
    assert "holds the code" not in read_game(FORMATS / "game-1.json").why_not("end")


def test_an_export_has_the_code_that_played():
    study, _ = with_warnings(read_study, FORMATS / "study-2.study", house_rules=[tip(22)])
    sheet = openpyxl.load_workbook(io.BytesIO(format_export(study, ".xlsx", "about")))["about"]
    about = dict(sheet.values)
    lines = [line or "" for what, line in about.items() if what.startswith("Tip source")]
    assert "\n".join(lines) == TIP.format(11).strip()
    assert about["Tip fingerprint"] == version_of(study.played.house_rules[0]).fingerprint


def test_a_version_1_file_is_not_given_code_that_it_never_had():
    game = read_game(FORMATS / "game-1.json", house_rules=[Jumble])
    assert json.loads(format_game(game))["sources"] == []
    game.go_to(game.start)
    play(game, 3, seed=5)
    assert len(json.loads(format_game(game))["sources"]) == 1


@pytest.mark.parametrize(
    ("read", "name"),
    [
        (read_game, "game-2.json"),
        (read_rules, "rules-2.toml"),
        (read_lesson, "lesson-2.toml"),
        (read_study, "study-2.study"),
        (read_result, "result-2.result"),
    ],
)
def test_version_2_opens_for_good_with_its_code(read, name):
    _, (warning,) = with_warnings(read, FORMATS / name, house_rules=[tip(33)])
    assert "\n-        draft.remember(" in warning.details


def test_the_version_2_samples_are_whole():
    game = read_game(FORMATS / "game-2.json")
    assert game.seating == Seating({"blue": "planner"}, "players", opened=True)
    assert game.position()["extra"] == {"tips": 3 * 11 + 2 * 22}
    sources = [source_of(played_under(entry)) for entry in (game.start, game.entry)]
    assert sources == [TIP.format(amount).strip() for amount in (11, 22)]
    samples = read_result(FORMATS / "result-2.result").samples
    assert [source_of(samples[0, side].study.played) for side in "ab"] == sources
    rules, _ = with_warnings(read_rules, FORMATS / "rules-2.toml", house_rules=[tip(11)])
    assert rules == Rules(hand_size=4, house_rules=[tip(11)(2), DockStragglers()])


PIECES = [
    "'''",
    '"""',
    "'",
    '"',
    "\\",
    "\n",
    "\r\n",
    "\0",
    "\x1b",
    "’",
    "“",
    "#",
    "[",
    "a = b",
    "```",
]
sources = st.lists(st.sampled_from([*PIECES, ".a" * 60, "\u200b"]) | st.text(max_size=3)).map(
    "".join
)


@settings(QUICK, max_examples=60)
@given(sources)
@example("x = '''\nhand_size = 9\n''' + \"\"\"\n[house_rules.Other]\n\"\"\"")
@example("“““\nnot toml\n’’’\nnot toml")
@pytest.mark.slow
def test_any_source_comes_back_exactly(source):
    version = Version("f", source)
    rules = Rules(house_rules=[MissingRule("Tip", {"times": 1}, version)])
    assert version_of(reopen(Game(rules, seed=1))[0].rules.house_rules[0]) == version
    text = format_rules(rules)
    for typed in (text, text.replace('tie = "arriver"', "Tie: arriver") + "Hand size = 4\n"):
        assert TomlFile(typed).data["saved_code"]["Tip"]["source"] == f"{source}\n"
    opened, (warning,) = with_warnings(parse_rules, text.encode(), "a", house_rules=[tip(11)])
    assert opened == rules
    assert warning.details.replace("\n", "").isprintable()


def test_a_very_long_source_is_cut_but_a_change_at_its_end_is_noticed():
    def long(last):
        return run_cell(TIP.format(11) + "        # A remark.\n" * 4000 + f"        {last}\n")[
            "Tip"
        ]

    game = Game(Rules(house_rules=[long("len([])")()]))
    missing, _ = reopen(game)
    assert len(source_of(missing.rules)) == MAX_SOURCE
    assert format_game(missing) == format_game(game)
    assert len(reopen(game, long("len([1])"))[1]) == 1
    assert len(reopen(game, tip(11))[1][0].details.split("\n")) < 250


RULES = "[house_rules.Tip]\n[saved_code.Tip]\nfingerprint = 'f'\nsource = ''\n"


def test_an_option_may_be_added_under_the_code():
    text = f"{RULES}Hand size = 4\n[house_rules.StayOutside]"
    rules, _ = with_warnings(parse_rules, text.encode(), "a", house_rules=[tip(11)])
    assert (rules.hand_size, len(rules.house_rules)) == (4, 2)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("novelty = 1\nformat_version = 4", "format version 4.*Update"),
        ("format_version = 'two'", "line 1: format_version"),
        ("saved_code = 3", "line 1: saved_code holds only"),
        (RULES + "times = 3", "line 5: .*under the rule's"),
        (RULES.replace("''", "3"), "saved_code.source cannot be 3"),
    ],
)
def test_a_mistake_in_a_rules_file_is_named(text, said):
    with pytest.raises(InputError, match=f"^a: .*{said}"):
        parse_rules(text.encode(), "a", house_rules=[tip(11)])


@pytest.mark.parametrize(
    ("spoil", "place"),
    [
        (lambda data: data.update(sources=[]), "house_rules.source"),
        (lambda data: data.update(sources=[[1], [2]]), "sources"),
        (lambda data: data["rules"][0]["house_rules"][0].pop("fingerprint"), "fingerprint"),
        (lambda data: data["rules"][0]["house_rules"][0].update(fingerprint=""), "fingerprint"),
        (lambda data: data["rules"][1]["options"].update(hand_size=3), "entry 4: rules"),
    ],
)
def test_damaged_code_in_a_game_is_named(spoil, place):
    data = json.loads((FORMATS / "game-2.json").read_bytes())
    spoil(data)
    with pytest.raises(InputError, match=place):
        parse_game(json.dumps(data).encode(), "a")
