"""Saved results and reports."""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from html import escape
from pathlib import Path

import pytest

from pensionati import HouseRule, InputError, health_check, read_result, write_report, write_result
from pensionati.lab.storage.result_file import format_result, parse_result
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.made_up import QUIETLY

NAMES = ["compare", "health", "cross_check", "sweep", "heat_map", "readings", "worth"]
SAMPLE = Path(__file__).parents[2] / "data" / "formats" / "result-1.result"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_result_comes_back_as_it_was_saved(results, name, tmp_path):
    saved, file = results[name], tmp_path / "a.result"
    write_result(saved, file)
    opened = read_result(file, lang="it")
    assert opened.table.equals(saved.table)
    assert opened.sentences() == saved.sentences(lang="it") != saved.sentences()
    assert repr(opened.samples) == repr(saved.samples)
    assert format_result(opened) == file.read_bytes()


def test_the_first_format_still_opens():
    health = read_result(SAMPLE)
    assert (health["unfinished"].verdict, health["unfinished"].estimate.value) == ("problem", 1)
    assert health["unfinished"].game().result.reason == "out_of_rounds"
    assert health.bots_version is None
    assert "version" not in health.footnote("en")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_report_stands_alone_with_its_rules_bots_and_seed(results, name, tmp_path):
    lang = "it" if NAMES.index(name) % 2 else "en"
    write_report(results[name], tmp_path / "a.html", lang=lang)
    page = (tmp_path / "a.html").read_text("utf-8")
    for sentence in results[name].sentences(lang=lang):
        assert escape(sentence, quote=False) in page
    assert "<td>stroller, stroller" in page
    assert "<td>0</td>" in page
    assert "Board.parse" in page
    assert set(re.findall(r'(?:src|href)="(\w+:\w*)', page)) == {"data:image"}
    assert "<script" not in page
    assert not re.search(r"\bnan\b", re.sub(r'src="[^"]*"', "", page))


@dataclass(frozen=True)
class Odd(HouseRule):
    note: str = "</pre><script>$x^$"
    title = "<img src=x> $\\frac$"

    def is_over(self, position, round_over):
        return False


@pytest.mark.slow
def test_a_users_words_stay_text_and_their_rule_is_needed_only_for_games(tmp_path):
    rules = SMALL.replace(house_rules=[Odd()], max_rounds=1)
    health = health_check(rules, players=2, bot=stroller, games=20, remedies=False, **QUIETLY)
    write_result(health, tmp_path / "a")
    without = read_result(tmp_path / "a")
    with pytest.raises(InputError, match="Odd"):
        without["unfinished"].game()
    known = read_result(tmp_path / "a", house_rules=[Odd])
    assert known["unfinished"].game().result
    write_report(without, tmp_path / "a.html")
    for page in ((tmp_path / "a.html").read_text("utf-8"), known._repr_html_()):
        assert "<script" not in page
        assert "<img src=x" not in page
        assert "&lt;script&gt;" in page


def _edited(edit):
    data = io.BytesIO()
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(data, "w") as new:
        head = json.loads(old.read("result.json"))
        edit(head)
        for name in old.namelist():
            new.writestr(name, json.dumps(head) if name == "result.json" else old.read(name))
    return data.getvalue()


def _set_column(rows):
    return lambda head: head["samples"][0]["columns"].update(unfinished=rows)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda head: head.update(version=3), "format version 3"),
        (lambda head: head.update(format="other"), "not a file that write_result made"),
        (lambda head: head.update(kind="compare"), "damaged"),
        (lambda head: head.update(kind="poem"), "kind"),
        (lambda head: head.update(setup={}), "damaged"),
        (lambda head: head["samples"].append(head["samples"][0]), "damaged"),
        (lambda head: head["samples"][0]["moments"].update(rounds=[99, 1]), "rounds"),
        (_set_column([[1], [1]]), "unfinished"),
        (_set_column([[2] * 20, [1] * 20]), "unfinished"),
        (_set_column([[float("nan")] * 20, [1] * 20]), "unfinished"),
        (_set_column([["x"] * 20, [1] * 20]), "damaged"),
    ],
)
def test_a_damaged_result_is_refused_by_name(edit, said):
    with pytest.raises(InputError, match=f"mine.result.*{said}"):
        parse_result(_edited(edit), "mine.result")


def test_other_files_and_other_things_are_refused(tmp_path):
    for data in (b"<!doctype html>", SAMPLE.with_name("study-1.study").read_bytes()):
        with pytest.raises(InputError, match="not a file that write_result made"):
            parse_result(data, "x")
    with pytest.raises(InputError, match="cut short"):
        parse_result(SAMPLE.read_bytes()[:-40], "x")
    for write in (write_result, write_report):
        with pytest.raises(InputError):
            write(SMALL, tmp_path / "a")
    assert list(tmp_path.iterdir()) == []
