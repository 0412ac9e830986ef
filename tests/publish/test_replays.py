import json
import re
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

from pensionati import Game, HouseRule, InputError, Rules, idea, write_gif, write_html
from pensionati.publish import gif
from pensionati.variants.ideas import IDEAS
from tests.paths.scenes import eventful, twin


@pytest.fixture(scope="module")
def game():
    return eventful(2, moves=40)


def data_of(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1])


def test_the_page_has_a_step_for_each_entry_with_its_sentence_and_pawns(game, tmp_path):
    entry = game.entry
    write_html(game, tmp_path / "game.html", lang="it")
    steps = data_of(tmp_path / "game.html")["steps"]
    assert game.entry is entry
    assert [step["story"] for step in steps[1:]] == [e.sentence("it") for e in game.history]
    for step, entry in zip(steps, game.entry.line(), strict=True):
        places = {key: (round(x), round(y)) for key, _, x, y, _ in step["pieces"]}
        assert len(places) == len(game.rules.board.streets) + len(game.players)
        for colour, cell in entry.position.pawns.items():
            assert places[colour] == game.rules.graph.nodes[cell]["pos"]


def test_pushed_tiles_keep_their_keys_so_that_they_slide(tmp_path):
    game = Game(seed=7)
    game.play(f"push #{game.view().hand[0].id} d1 down")
    write_html(game, tmp_path / "game.html")
    before, after = (
        {(x, y): key for key, _, x, y, _ in step["pieces"]}
        for step in data_of(tmp_path / "game.html")["steps"]
    )
    assert [after[3, y + 1] for y in range(10)] == [before[3, y] for y in range(10)]
    assert after[3, 0] not in before.values()


@pytest.mark.parametrize(("write", "name"), [(write_html, "game.html"), (write_gif, "game.gif")])
@pytest.mark.slow
def test_a_seats_file_is_the_same_whatever_that_seat_cannot_see(write, name, tmp_path):
    start = Game(players=2, seed=7)
    start.stage(to_move="red", hands={"red": [1, 7]})
    files = {}
    for seed in (1, 2):
        game = twin(start, "red", seed)
        game.play("push #7 d1 down")
        for seat in ("red", None):
            write(game, tmp_path / name, seat=seat)
            files[seat, seed] = (tmp_path / name).read_bytes()
    assert files["red", 1] == files["red", 2]
    assert files[None, 1] != files[None, 2]


@pytest.mark.parametrize(("write", "name"), [(write_html, "game.html"), (write_gif, "game.gif")])
@pytest.mark.slow
def test_a_seats_file_has_its_own_secrets_and_none_of_a_rivals(write, name, tmp_path):
    rules = Rules(house_rules=[IDEAS["errand"](), IDEAS["sock"]()])
    game = Game(rules, players=2, seed=7)
    while game.entry.position.question:
        game.play(game.legal_moves()[0])

    def written(seat, shop, sock):
        plain = game.position()
        plain["memory"]["Errand.errand.blue"]["value"] = shop
        hidden = plain["piles"]["Sock.sock.blue"]["tiles"]
        hidden[0], plain["bag"][sock] = plain["bag"][sock], hidden[0]
        write(Game.from_position(plain, rules), tmp_path / name, seat=seat)
        return (tmp_path / name).read_bytes()

    assert written("red", "g3", 0) == written("red", "c9", -1)
    assert written("blue", "g3", 0) != written("blue", "c9", 0)


def test_the_page_has_the_shared_piles_and_the_cash(tmp_path):
    game = Game(idea("market"), players=2, seed=7)
    game.stage(cash={"red": 30})
    write_html(game, tmp_path / "game.html", seat="blue", first=1, lang="it")
    (step,) = data_of(tmp_path / "game.html")["steps"]
    assert [(title, len(tiles)) for title, tiles in step["shared"]["piles"]] == [("Mercato", 3)]
    details = {seat["name"]: " ".join(seat["kept"]["details"]) for seat in step["seats"]}
    assert "30" in details["Rosso"]
    assert not details["Blu"]


HOSTILE = "</script><img src=x onerror=alert(1)> $title <!--"


@dataclass(frozen=True)
class Chatter(HouseRule):
    def after_move(self, draft, move):
        draft.note(HOSTILE)


def test_a_house_rules_words_stay_text(tmp_path):
    game = Game(Rules(house_rules=[Chatter()]), seed=7)
    game.play(game.legal_moves()[0])
    write_html(game, tmp_path / "game.html")
    assert "<img" not in (tmp_path / "game.html").read_text("utf-8")
    assert HOSTILE in data_of(tmp_path / "game.html")["steps"][1]["story"]


@pytest.mark.slow
def test_the_gif_has_the_still_picture_of_each_entry(game, tmp_path):
    write_gif(game, tmp_path / "game.gif", first=20, last=23, seconds=0.5)
    shown = game.copy()
    with Image.open(tmp_path / "game.gif") as animation:
        assert animation.n_frames == 4
        for at, duration in enumerate([500, 500, 500, 1500]):
            animation.seek(at)
            shown.go_to(shown.entries[20 + at])
            still = np.asarray(gif._picture(shown, "en"), dtype=int)
            assert (abs(np.asarray(animation.convert("RGB")) - still) > 40).mean() < 1e-4
            assert animation.info["duration"] == duration


@pytest.mark.slow
def test_a_gif_makes_room_for_hands_that_grow(tmp_path):
    game = Game(players=2, seed=7)
    game.change_rules(hand_size=8)
    write_gif(game, tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as animation:
        assert (animation.n_frames, animation.size) == (2, gif._picture(game, "en").size)


@pytest.mark.parametrize("write", [write_html, write_gif])
@pytest.mark.parametrize(
    ("given", "says"),
    [({"seat": "orange"}, "red"), ({"first": 41}, "40"), ({"first": 5, "last": 4}, "last")],
)
def test_bad_arguments_leave_the_old_file(game, write, given, says, tmp_path):
    path = tmp_path / "old"
    path.write_text("kept")
    with pytest.raises(InputError, match=says):
        write(game, path, **given)
    assert path.read_text("utf-8") == "kept"


def test_a_view_a_bad_pace_and_too_long_a_gif_are_refused(game, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="seat="):
        write_html(game.view(), tmp_path / "game.html")
    with pytest.raises(InputError, match="seconds"):
        write_gif(game, tmp_path / "game.gif", seconds=float("nan"))
    monkeypatch.setattr(gif, "MAX_ENTRIES", 39)
    with pytest.raises(InputError, match="the limit is 39"):
        write_gif(game, tmp_path / "game.gif")
    assert not list(tmp_path.iterdir())
