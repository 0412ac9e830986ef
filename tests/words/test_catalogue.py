import ast
import re
import string
from pathlib import Path

import pytest

import pensionati
from pensionati.teach.course import gather
from pensionati.words import LANGUAGES, Text, as_text, say
from pensionati.words.text import catalogue

SOURCE = Path(pensionati.__file__).parent


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def untranslated(messages):
    return [key for key, said in messages.items() if set(said) != set(LANGUAGES)]


def test_every_message_is_in_every_language():
    assert untranslated({"lost": {"en": "Lost"}}) == ["lost"]
    assert untranslated(catalogue()) == []


def test_no_sentence_is_left_in_english():
    def prose(template):
        return " ".join(words for words, *_ in string.Formatter().parse(template)).split()

    same = [key for key, said in catalogue().items() if said["en"] == said["it"]]
    assert [k for k in same if sum(map(str.isalpha, prose(catalogue()[k]["en"]))) > 2] == []


def test_nobody_is_told_to_click_since_a_phone_cannot():
    lessons = {f"{it!r} {part}": said for it in gather(None) for part, said in it.words.items()}
    clicks = re.compile(r"\bclic", re.IGNORECASE).search
    assert clicks("Clicca")
    assert [at for at, it in (catalogue() | lessons).items() if clicks(" ".join(it.values()))] == []


def test_a_translation_has_the_same_fields():
    differing = [
        key for key, said in catalogue().items() if fields(said["en"]) != fields(said["it"])
    ]
    assert [key for key in differing if key != "text.own" and not key.startswith("count.")] == []


@pytest.mark.slow
def test_every_key_that_the_code_names_is_in_the_catalogue():
    named = set()
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if called in ("Text", "say", "refuse"):
                    named.add(node.args[0].value)
                elif called == "tell" and file.match("answers/examples.py"):
                    named.add(f"advice.look.{node.args[0].value}")
    assert len(named) > 300
    assert named - catalogue().keys() == set()


def test_a_users_words_are_never_a_template():
    assert as_text("{who:player} {0}").render("it") == "{who:player} {0}"
    assert as_text({"en": "No.", "it": "Mai."}).render("it") == "Mai."
    assert as_text({"it": "Mai."}).render("en") == "Mai."


@pytest.mark.parametrize(("lang", "expected"), [("en", "€1,200"), ("it", "1.200")])
def test_money_is_written_as_the_language_does(lang, expected):
    assert expected in say("players.money", lang, money=1200)


def test_lists_and_plurals():
    assert say("hand_panel.win", winners=["red", "blue", "green"]) == "Red, Blue and Green win"
    assert [Text("players.box", count=n).render()[-7:] for n in (1, 2)] == [" 1 tile", "2 tiles"]
