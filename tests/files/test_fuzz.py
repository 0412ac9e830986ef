"""Whatever a file holds, a reader gives a usable object or an InputError that can be read."""

import json
import re
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati import InputError
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.formats.boards import parse_board
from pensionati.files.formats.decks import format_deck, parse_deck
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.formats.rules import format_rules, parse_rules
from pensionati.words import LANGUAGES
from tests.files.samples import DATA, QUICK, Anything, Jumble, parts_of, zipped

SCRAPS = [
    *(bytes([byte]) for byte in b"\n\r\t ,;|\"'#=.-[]{}\\0\0\xff\xe0<>/"),
    *(b"'''", b"1e999", b"nan", b"-1", b"1.000", b"9" * 30, b"true", b"1979-05-27", b"\xff\xfe"),
    *(b"count", b"id", b"deck", b"board", b"house_rules", b"other_actions", b"name", b"Anything"),
    *(b"[house_rules.Anything]\n", b"value = ", b"{list=[]}", b"[]", b"{}", b"[end]\n", b"sep="),
    *(b"<f>A1</f>", b'<mergeCell ref="A4:B9"/>', b' t="d"', b' t="e"', "²€½“".encode()),
]


@st.composite
def damaged(draw, *samples):
    """A sample with some of its words and marks dropped, replaced or repeated."""
    pieces = re.findall(rb"\w+|\W", draw(st.sampled_from(samples)))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 4))):
        at = rng.randrange(len(pieces))
        new = rng.choice([b"", rng.choice(SCRAPS), rng.choice(pieces), draw(st.binary(max_size=3))])
        pieces[at] = rng.choice([new, new + pieces[at]])
    return b"".join(pieces)


@contextmanager
def only_input_errors():
    try:
        yield
    except InputError as error:
        sentences = [error.sentence(lang) for lang in LANGUAGES]
        assert all(sentence.startswith("file: ") for sentence in sentences)


def samples(pattern):
    return [path.read_bytes() for path in sorted(DATA.glob(pattern))]


(WORKBOOK,) = samples("decks/same/*.xlsx")
GAMES = samples("formats/game-*.json")
SHORT_RULES = b"""Hand size = 4
tie = "shared"
house_rules = ["StayOutside", {name = "Anything", rounds = "3", value = [1.5, {none = true}]}]
board = ["P.~.H"]
other_actions = ["skate"]
deck = '''
vehicle,colour,action,money
car,red,skate,5
'''
"""


@QUICK
@given(damaged(b"P.~.#\n..~..\n#.~.H\nbank: b1, c1 down\n", *samples("towns/*.csv")) | st.binary())
def test_towns(data):
    with only_input_errors():
        assert parse_board(data, "file").post


@pytest.mark.slow
@QUICK
@given(damaged(*samples("decks/*/*.[ct]??")) | st.binary())
def test_text_decks(data):
    with only_input_errors():
        deck = parse_deck(data, "file")
        assert parse_deck(format_deck(deck), "again") == deck


@settings(QUICK, max_examples=60)
@given(st.data())
def test_workbooks(data):
    parts = parts_of(WORKBOOK)
    name = data.draw(st.sampled_from(["xl/worksheets/sheet2.xml", None, *parts]))
    if name:
        file = zipped(parts | {name: data.draw(damaged(parts[name]))})
    else:
        file = data.draw(damaged(WORKBOOK))
    with only_input_errors():
        assert len(parse_deck(file, "file"))


@settings(QUICK, max_examples=40)
@given(st.data())
def test_libreoffices_own_format(data):
    name, parse = data.draw(st.sampled_from([("draft", parse_deck), ("painted", parse_board)]))
    parts = parts_of((DATA / f"libreoffice/{name}-it.ods").read_bytes())
    with only_input_errors():
        assert parse(
            zipped(parts | {"content.xml": data.draw(damaged(parts["content.xml"]))}), "file"
        )


@pytest.mark.slow
@QUICK
@given(damaged(SHORT_RULES, *samples("formats/*.toml")) | st.binary())
def test_rules(data):
    with only_input_errors():
        rules = parse_rules(data, "file", house_rules=[Anything, Jumble])
        again = parse_rules(format_rules(rules).encode(), "again", house_rules=[Anything, Jumble])
        assert again == rules
        compile(rules_as_python(rules), "code", "exec")


def slots(value):
    """Every place in some JSON, as its container and its key there."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@st.composite
def damaged_games(draw):
    data, rng = json.loads(draw(st.sampled_from(GAMES))), draw(st.randoms(use_true_random=True))
    part = rng.choice([data, data["rules"], rng.choice(data["entries"]), data["entries"][-1]])
    places = list(slots(part))
    (container, key), (other, its_key) = rng.choice(places), rng.choice(places)
    odd = [None, True, -1, 0, 1, 2.0, 10**30, float("nan"), "", "red", "a1", "d1", [], {}, [[]]]
    container[key] = json.loads(json.dumps(rng.choice([rng.choice(odd), other[its_key]])))
    if rng.random() < 0.2:
        del container[key]
    return json.dumps(data).encode()


@QUICK
@given(damaged_games() | damaged(*GAMES))
def test_games(data):
    with only_input_errors():
        game = parse_game(data, "file", house_rules=[Jumble])
        format_game(game)
        for entry in game.entries:
            assert isinstance(entry.sentence("it") + entry.seen_by(None).sentence(), str)
        for entry in game.branches:
            game.go_to(entry)
            assert game.view().players == game.players
