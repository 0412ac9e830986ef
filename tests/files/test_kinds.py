"""Every reader and every writer, given a file that is not theirs."""

import re
import zipfile
from functools import cache
from pathlib import Path

import pytest

import pensionati
from pensionati import Game, InputError, Rules
from pensionati.files.formats.decks import format_deck
from pensionati.files.kinds import KINDS, identify
from pensionati.words.text import catalogue
from tests.files.samples import DATA

READERS = [name for name in pensionati.__all__ if name.startswith("read_")]
SAVED = {
    "rules": "formats/rules-1.toml",
    "lesson": "formats/lesson-1.toml",
    "game": "formats/game-1.json",
    "bot": "formats/bot-2.json",
    "study": "formats/study-1.study",
    "result": "formats/result-1.result",
    "deck": "decks/same/second-sheet.xlsx",
    "scores": "score_sheets/filled_in.xlsx",
}


@cache
def saved(kind):
    return getattr(pensionati, f"read_{kind}")(DATA / SAVED[kind])


def writer(name, thing):
    return lambda path: getattr(pensionati, name)(thing(), path)


WRITERS = {
    "rules": writer("write_rules", Rules),
    "lesson": writer("write_lesson", lambda: saved("lesson")),
    "game": writer("write_game", Game),
    "bot": writer("write_bot", lambda: saved("bot")),
    "study": writer("write_study", lambda: saved("study")),
    "result": writer("write_result", lambda: saved("result")),
    "deck": writer("write_deck", lambda: Rules().deck),
    "town": writer("write_board", lambda: Rules().board),
    "export": lambda path: saved("study").export(path),
    "score_sheet": lambda path: pensionati.write_score_sheet(path),
    "rulebook": writer("rulebook", Rules),
    "replay": writer("write_html", Game),
    "report": writer("write_report", lambda: saved("result")),
    "kit": writer("print_and_play", Rules),
    "images": writer("write_images", Rules),
    "animation": writer("write_gif", Game),
}


def test_no_writer_is_left_out():
    public = [name for name in pensionati.__all__ if name.startswith("write_")]
    source = Path(__file__).read_text("utf-8")
    assert [name for name in public if name not in source] == []
    assert set(WRITERS) == set(KINDS)


@pytest.mark.parametrize("reader", READERS)
def test_an_empty_or_zero_filled_file_is_refused(reader, tmp_path, long_ago):
    for suffix in (".toml", ".csv", ".xlsx"):
        for data, said in ((b"", "is empty"), (bytes(4096), "zero bytes")):
            file = long_ago(tmp_path / f"mine{suffix}", data)
            with pytest.raises(InputError, match=f"mine{suffix}: .*{said}"):
                getattr(pensionati, reader)(file)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b" \r\n\n", "is empty"),
        ("".encode("utf-16"), "is empty"),
        ("".encode("utf-8-sig"), "is empty"),
        (b"hand_size = 4\n" + bytes(500), "end may be missing"),
        (b"hand_size = 4\n" + bytes(500) + b"may_pass = true\n", "not a text file"),
    ],
)
def test_rules_that_never_reached_the_disk_are_not_the_default_rules(
    data, said, tmp_path, long_ago
):
    with pytest.raises(InputError, match=said):
        pensionati.read_rules(long_ago(tmp_path / "mine.toml", data))


@pytest.mark.parametrize("kind", WRITERS)
def test_a_writer_refuses_another_formats_suffix_and_names_its_own(kind, tmp_path):
    own = KINDS[kind].suffixes
    for suffix in {".pdf", ".xlsx", ".html", ".toml", ".json", ".png", ".docx", ".xls"} - {*own}:
        with pytest.raises(InputError, match=rf"as .?{suffix.upper()}.*End the name with {own[0]}"):
            WRITERS[kind](tmp_path / f"mine{suffix.upper()}")
    assert list(tmp_path.iterdir()) == []


def test_a_refusal_says_how_to_get_the_format_by_a_real_name(tmp_path):
    with pytest.raises(InputError, match="print it as a PDF"):
        pensionati.rulebook(Rules(), tmp_path / "rules.pdf")
    advice = [it["en"] for key, it in catalogue().items() if key.startswith("kinds.instead.")]
    named = set(re.findall(r"write_\w+|\w+_(?:and|as)_\w+", " ".join(advice)))
    assert named
    assert named <= set(pensionati.__all__)


@pytest.mark.parametrize("kind", WRITERS)
def test_no_writer_replaces_another_kind_of_file(kind, tmp_path):
    file = tmp_path / f"mine{KINDS[kind].suffixes[0]}"
    for other in ("game", "rules") if kind not in ("game", "rules") else ("bot", "lesson"):
        file.write_bytes(data := (DATA / SAVED[other]).read_bytes())
        with pytest.raises(InputError, match="left as it is"):
            WRITERS[kind](file)
        assert file.read_bytes() == data


@pytest.mark.parametrize("kind", ["deck", "town", "export", "score_sheet"])
@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
def test_a_spreadsheet_replaces_only_its_own_kind(kind, suffix, tmp_path):
    file = tmp_path / f"mine{suffix}"
    WRITERS[kind](file)
    WRITERS[kind](file)
    assert zipfile.is_zipfile(file) == (suffix == ".xlsx")
    with pytest.raises(InputError, match="left as it is"):
        WRITERS["town" if kind == "deck" else "deck"](file)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        *((lambda name=name: (DATA / name).read_bytes(), kind) for kind, name in SAVED.items()),
        (lambda: format_deck(Rules().deck), "deck"),
        (lambda: b"# Mine\n  Tessere in mano = 4\n", "rules"),
        (lambda: b"[House rules.Bicycles]\n", "rules"),
        (lambda: b"P.~.H\nbank: b1\n", "town"),
        (lambda: b'{"cells": []}', "notebook"),
        (lambda: b'{"name": "my site"}', "data"),
        (lambda: b'{"format": "pensi', None),
        (lambda: b"Buy more pawns.", None),
        (lambda: bytes(100), None),
    ],
)
def test_a_file_is_known_by_its_contents_and_a_ruined_one_may_be_replaced(data, kind):
    assert identify(data()) == kind
