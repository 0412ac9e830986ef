"""Saving, reopening and exporting a study."""

import io
import json
import zipfile
from dataclasses import replace
from functools import cache

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import HouseRule, InputError, Rules, read_study, simulate, write_study
from pensionati.lab.storage import study_file
from pensionati.lab.storage.export import format_export
from pensionati.lab.storage.study_file import format_study, parse_study
from tests.files.samples import DATA
from tests.files.test_fuzz import damaged, only_input_errors
from tests.lab.helpers import EarlyNight, assert_same_tables, hasty, idle

SAMPLE = DATA / "formats/study-1.study"


@cache
def parts():
    with zipfile.ZipFile(SAMPLE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def sample_with(changed):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in (parts() | changed).items():
            if content is not None:
                archive.writestr(name, content)
    return data.getvalue()


def test_a_study_reopens_as_it_was(study, tmp_path):
    write_study(study, tmp_path / "a.study")
    again = read_study(tmp_path / "a.study")
    assert_same_tables(again, study)
    assert (again.rules, again.bots, again.seed) == (study.rules, study.bots, 1)
    assert again.replay(17).position() == study.replay(17).position()
    assert format_study(again) == (tmp_path / "a.study").read_bytes()


def test_version_1_opens_for_good():
    old = read_study(SAMPLE)
    assert (old.bots, old.seed, old.requested) == (("hasty", "hasty", "idle"), 5, 4)
    assert repr(old.rules) == "Rules(max_rounds=8, house_rules=[DockStragglers(per_step=5)])"
    assert (old.bots_version, old.bot_fingerprints) == (None, {})
    assert list(old.games.rounds) == [4, 6, 8, 4]
    assert list(old.seats.money[:3]) == [110, 30, 180]
    assert list(old.replay(0).result.money.values()) == [110, 30, 180]
    with pytest.raises(InputError, match=r"seed=5 and games=\[3\]"):
        old.replay(3)


def test_version_2_says_which_bots_played():
    study = read_study(SAMPLE.with_name("study-2.study"))
    assert (study.bots_version, list(study.bot_fingerprints)) == (1, ["hasty", "idle"])


@pytest.mark.parametrize(
    "wrong",
    [{"bots_version": "1"}, {"bot_fingerprints": {"hasty": 1}}, {"bot_fingerprints": {"x": "a"}}],
)
def test_a_wrong_version_of_a_bot_is_refused(wrong):
    head = json.loads(parts()["study.json"]) | {"version": 2} | wrong
    with pytest.raises(InputError, match=r"^x\.study: "):
        parse_study(sample_with({"study.json": json.dumps(head)}), "x.study")


def test_leaving_moves_out_keeps_the_tables(study):
    small = format_study(study, replays=[4])
    assert len(small) < 0.6 * len(format_study(study))
    again = parse_study(small, "file")
    assert_same_tables(again, study)
    assert again.replay(4).result == study.replay(4).result


def test_a_users_house_rule_is_needed_only_for_replays():
    played = simulate(Rules(house_rules=[EarlyNight(2)]), bots=[hasty, idle], games=2, jobs=1)
    data = format_study(played)
    without = parse_study(data, "file")
    assert_same_tables(without, played)
    assert "Early night (rounds = 2)" in without.summary().about()
    assert format_study(without) == data
    with pytest.raises(InputError, match="EarlyNight"):
        without.replay(0)
    assert parse_study(data, "file", house_rules=[EarlyNight]).replay(0).result


def test_a_replay_under_an_edited_house_rule_is_refused_and_not_passed_off():
    def tip(amount):
        return type("Tip", (HouseRule,), {"money": lambda self, _, who, money: money + amount})

    rules = Rules(max_rounds=1, house_rules=[tip(1)()])
    data = format_study(simulate(rules, bots=[idle, idle], games=1, jobs=1))
    with pytest.warns(UserWarning, match="other code"):
        edited = parse_study(data, "file", house_rules=[tip(2)])
    with pytest.raises(InputError, match="no longer plays out as it did"):
        edited.replay(0)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"game,seat\n", "not a saved study"),
        (lambda: format_export(read_study(SAMPLE), ".xlsx"), "not a saved study"),
        (lambda: SAMPLE.read_bytes()[:-40], "damaged"),
        (lambda: sample_with({"moves.jsonl": None}), "damaged"),
        (lambda: sample_with({"moves.jsonl": b"null\n"}), "damaged"),
        (lambda: sample_with({"games.jsonl": b"[" * 100_000}), "damaged"),
        (lambda: sample_with({"games.jsonl": b"[1]\n"}), "games.jsonl, line 1"),
        (
            lambda: sample_with({"study.json": b'{"format": "pensionati study", "version": 3}'}),
            "version 3, which is newer",
        ),
    ],
)
def test_a_bad_file_is_refused_by_name(data, said):
    with pytest.raises(InputError, match=f"^x.study: .*{said}"):
        parse_study(data(), "x.study")


def test_nothing_is_saved_that_would_be_too_big_to_open(study, tmp_path, monkeypatch):
    data = format_study(study)
    monkeypatch.setattr(study_file, "ARCHIVE", replace(study_file.ARCHIVE, max_unpacked=30_000))
    with pytest.raises(InputError, match="too big"):
        parse_study(data, "file")
    with pytest.raises(InputError, match="replays="):
        write_study(study, tmp_path / "a.study")
    assert not list(tmp_path.iterdir())


@st.composite
def with_a_wrong_value(draw):
    """The sample, with one value in its JSON swapped for another."""
    name = draw(st.sampled_from(["study.json", "games.jsonl", "moves.jsonl"]))
    lines = holder = [json.loads(line) for line in parts()[name].splitlines()]
    while True:
        key = draw(
            st.sampled_from(list(holder if isinstance(holder, dict) else range(len(holder))))
        )
        if not isinstance(holder[key], dict | list) or draw(st.integers(0, 5)) == 5:
            break
        holder = holder[key]
    odd = [None, True, False, -1, 0, 3, 2**70, 0.5, "", "red", "=$x^$\0", "\ud800", [], [[]], {}]
    holder[key] = draw(st.sampled_from(odd))
    return sample_with({name: "\n".join(map(json.dumps, lines))})


@st.composite
def with_damage(draw):
    name = draw(st.sampled_from([None, *parts()]))
    if name is None:
        return draw(damaged(SAMPLE.read_bytes()))
    return sample_with({name: draw(damaged(parts()[name]))})


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(with_a_wrong_value() | with_damage())
@pytest.mark.slow
def test_any_file_gives_a_usable_study_or_an_input_error(data):
    opened = None
    with only_input_errors():
        opened = parse_study(data, "file")
    if opened:
        assert opened.summary().games == len(opened.games)
        assert format_export(opened, ".csv").count(b"\n") > len(opened.seats)
        for number in opened.numbers():
            try:
                assert opened.replay(number).result
            except InputError:
                continue


@pytest.mark.parametrize("table", ["games", "seats", "tiles"])
def test_exported_tables_read_back(study, tmp_path, table):
    study.export(tmp_path / "a.csv", table=table)
    study.export(tmp_path / "a.xlsx", table=table)
    kept = getattr(study, table)
    for found in (pd.read_csv(tmp_path / "a.csv"), pd.read_excel(tmp_path / "a.xlsx")):
        pd.testing.assert_frame_equal(found.astype(kept.dtypes), kept)


def test_a_workbook_has_every_table_and_no_formula(tmp_path):
    def bot(view, rng):
        return idle(view, rng)

    bot.__name__ = "=1+1"
    played = simulate(Rules(max_rounds=1), bots=[bot, idle], games=2, seed=2**100, jobs=1)
    played.export(tmp_path / "a.xlsx")
    played.export(tmp_path / "a.csv")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["summary", "games", "seats", "tiles", "about"]
    assert not [c for sheet in book for row in sheet for c in row if c.data_type == "f"]
    about = dict(book["about"].values)
    assert (about["seed"], about["max_rounds"]) == (str(2**100), 1)
    assert set(pd.read_csv(tmp_path / "a.csv").bot) == {"'=1+1", "idle"}


def test_a_wrong_export_is_explained(study, tmp_path):
    with pytest.raises(InputError, match=r"\.xlsx or \.csv"):
        study.export(tmp_path / "a.txt")
    with pytest.raises(InputError, match="seats"):
        study.export(tmp_path / "a.csv", table="seat")
    with pytest.raises(InputError, match="Study"):
        write_study(tmp_path / "a.study", study)
