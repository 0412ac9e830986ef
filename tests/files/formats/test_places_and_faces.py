"""Named places, new vehicles and the ideas, through every format that a designer edits."""

import tomllib

import pytest

from pensionati import Board, Deck, Game, InputError, Rules, Tile, idea
from pensionati.files.formats.as_python import rules_as_python
from pensionati.files.formats.boards import parse_board
from pensionati.files.formats.decks import format_deck, parse_deck
from pensionati.files.formats.games import format_game, parse_game
from pensionati.files.formats.rules import format_rules, parse_rules
from pensionati.variants.ideas import IDEAS
from tests.files.ideas import pasted

pytestmark = pytest.mark.filterwarnings("error::pensionati.words.PensionatiWarning")

TOWN = Board(("P.~.H", "..~.."), {"caffè": "b1 d2", "senso unico": "c1 down", "unused": ""})
ROWS = "P.~.H\n..~..\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (str(TOWN), "utf-8"),
        (ROWS + "Caffè: B1,D2\nSenso unico: c1 giù\nunused:", "cp1252"),
        (ROWS + "caffe\u0300:b1;d2\nsenso-unico: C1 verso il basso\nunused :", "utf-16"),
        (
            'P,.,~,.,H\n.,.,~,.,.\n"caffè: b1, d2",,,,\nsenso unico:,c1 down,,,\nunused:,,,,',
            "utf-8",
        ),
        ('"caffè:";"b1";"d2"\r\n"senso unico:";"c1";"giu"\r\n"unused:"\r\n' + ROWS, "utf-8-sig"),
    ],
    ids=["written", "italian", "mac", "commas", "quoted"],
)
def test_places_as_people_type_them(text, encoding):
    assert parse_board(text.encode(encoding), "town.txt") == TOWN


@pytest.mark.parametrize(
    ("line", "message"),
    [("bank: z9", "z9"), ("bank: c1 sideways", "sideways"), ("a: b1 su", "b1 up")],
)
def test_a_place_that_is_not_there_is_named(line, message):
    with pytest.raises(InputError, match=rf"^town\.txt: .*{message}"):
        parse_board((ROWS + line).encode(), "town.txt")


def run(code, **names):
    exec(code, names)
    return names["rules"]


ALL_AT_ONCE = idea("ambulance").replace(house_rules=[kind() for kind in IDEAS.values()])
TRAM = Deck([*Rules().deck, Tile(90, "tram", "red", "skate")])


@pytest.mark.parametrize(
    "rules",
    [idea("ambulance"), idea("toll", fee=5), ALL_AT_ONCE, Rules(board=TOWN), Rules(deck=TRAM)],
    ids=["ambulance", "parameter", "every idea", "places", "unknown vehicle"],
)
def test_rules_come_back_from_a_file_a_game_and_python(rules):
    text = format_rules(rules, lang="it")
    assert tomllib.loads(text)["format_version"] == 2
    for again in (
        parse_rules(text.encode(), "rules.toml"),
        parse_game(format_game(Game(rules, seed=1)).encode(), "game.json").rules,
        run(rules_as_python(rules)),
    ):
        assert again == rules
        assert list(map(type, again.house_rules)) == list(map(type, rules.house_rules))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_deck_with_an_ideas_vehicle_comes_back(suffix):
    deck = idea("ambulance").deck
    assert parse_deck(format_deck(deck, suffix), "tiles") == deck


def one_tile(vehicle, action, *house_rules):
    text = f"mezzo;colore;azione;denaro\n{vehicle};;{action};10\n"
    (tile,) = parse_deck(text.encode(), "tiles.csv", house_rules=house_rules)
    return tile.vehicle, tile.action


def test_a_face_is_read_by_its_label_in_either_language():
    assert one_tile("Ambulanza", "SCHIVATA") == ("ambulance", "dodge")
    own = pasted("ambulance", ('"it": "ambulanza"', '"it": "Croce Rossa"'))
    assert one_tile("croce rossa", "scippo", own) == ("ambulance", "mug")


def test_a_label_does_not_take_a_standard_word():
    own = pasted("ambulance", ('"it": "ambulanza"', '"it": "auto"'))
    assert one_tile("auto", "mug", own) == ("car", "mug")


@pytest.mark.parametrize(("word", "hint"), [("ambulnza", "ambulanza"), ("tram", "house_rules=")])
def test_an_unknown_vehicle_is_refused_with_a_hint(word, hint):
    with pytest.raises(InputError, match=f"row 2.*is not a vehicle.*{hint}"):
        one_tile(word, "mug")


def test_an_edited_copy_of_an_idea_is_never_taken_for_the_idea():
    own = pasted("toll", ('"push"', '"walk"'))
    rules = Rules(house_rules=[own(fee=5)])
    text = format_rules(rules).encode()
    assert type(parse_rules(text, "a", house_rules=[own]).house_rules[0]) is own
    assert type(run(rules_as_python(rules), Toll=own).house_rules[0]) is own
    with pytest.raises(InputError, match=r"of your own.*house_rules=\[Toll\].*holds the code"):
        parse_rules(text, "a")
