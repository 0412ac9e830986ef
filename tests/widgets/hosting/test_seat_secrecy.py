"""What a device is sent does not change with anything that its seat may not know.

Two games are played that differ in all of that and in nothing else, and the bytes are compared.
"""

import json
import random
import re
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from pensionati import Rules
from pensionati.app.channel import WidgetChannel
from pensionati.drawing.pieces.sprites import card_sprite, held_sprite
from pensionati.engine.chance import Seeded
from pensionati.engine.moves.kind import Move
from pensionati.widgets.core.surface import Surface
from pensionati.widgets.core.visit import Visit
from pensionati.widgets.hosting import shared_game
from pensionati.widgets.hosting.parts import SharedPage
from tests.widgets.hosting.evening import Evening
from tests.widgets.table.test_secrecy import DECK, WITH_SECRETS, Blabs

pytestmark = pytest.mark.slow

RULES = Rules(deck=DECK, house_rules=[Blabs(), *WITH_SECRETS], mugged_tile="mugger")
RIVALS = ("blue", "green")
ERRAND = WITH_SECRETS[1].errand
STEPS = 17
EVERY_TILE = [sprite(tile).key for tile in DECK for sprite in (held_sprite, card_sprite)]

LEAKS = {
    "hand": lambda game: game.view("blue").hand,
    "vehicles in a hand": lambda game: [tile.front for tile in game.view("green").hand],
    "bag": lambda game: game.entry.position.bag,
    "seed": lambda game: game.seed,
    "errand": lambda game: game.view("blue").stand_in.recall(ERRAND["blue"]),
    "remark": lambda game: game.remarks[0].words,
}


class Device:
    """The far end of a tab's connection."""

    def __init__(self, make_page):
        self._sent, self._answers, self._names = [], SimpleQueue(), {}

        def make(visit):
            self.page = make_page()
            return self.page

        self.channel = WidgetChannel(make, Visit(), self._take, self._answers.put)
        self.channel.thread.start()
        assert self._answers.get(timeout=60) == "answered"

    def _take(self, message):
        self._sent.append(re.sub("[0-9a-f]{32}", self._name, message))
        if message.startswith(('{"show"', '{"done"')):
            self._answers.put("answered")

    def _name(self, found):
        """Widgets' ids are random."""
        return str(self._names.setdefault(found[0], len(self._names)))

    def send(self, surface, **content):
        data = {"method": "custom", "content": content}
        self.channel.receive(json.dumps({"to": surface.model_id, "data": data}))
        assert self._answers.get(timeout=60) == "answered"

    def look_around(self, step):
        self.page.follow()
        table = self.page.table
        self.send(table.tabs.strip, act=f"page:{('moves', 'players', 'seat')[step % 3]}")
        for act in ("cell:d2", "player:blue", "key:ArrowLeft")[step % 3], "key:Escape":
            self.send(table.board, act=act)

    def ask_for_every_tile(self):
        for widget in list(self.channel._widgets.values()):
            if isinstance(widget, Surface):
                self.send(widget, need=EVERY_TILE)

    def received(self):
        sent, self._sent = self._sent, []
        return sent

    def close(self):
        self.channel.leave()
        self.channel.thread.join()


def play(folder, swaps, script=()):
    """A game in which each tile is replaced by its swap, and what Red and the host were sent."""
    original = {new: old for old, new in swaps.items()}

    def choice(chance, options):
        chance.count += 1
        ordered = sorted(options, key=lambda option: original.get(option, option))
        return random.Random(chance.count).choice(ordered)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Seeded, "choice", choice)
        patch.setattr(SharedPage, "_keep_up", lambda page: None)
        patch.setattr(shared_game, "time", SimpleNamespace(time=lambda: 0))
        it = Evening(folder, RULES, 3, lasts=False)
        shared = it.shared
        for colour, seat in shared.seats.items():
            seat.secret = f"link-of-{colour}"
        for colour in RIVALS:
            shared.arrive(shared.seats[colour].secret)
        devices = red, host = Device(lambda: it.sit("red")), Device(it.host)
        try:
            shared.deal()
            game = shared.game
            shared.add_remark(shared.seats["blue"].secret, str(game.view("blue").hand), game.entry)
            _play_on(shared, devices, swaps, script)
            sent = {"red": red.received(), "host": host.received()}
            return game, sent | _leak_to(red, game, patch)
        finally:
            for device in devices:
                device.close()
            it.close()


def _stage_a_mugging(game, swaps):
    """Blue can mug Green, who holds a cane in the first game and none in its twin."""
    bag = [tile for tile in DECK if swaps.get(tile.id, tile.id) in game.entry.position.bag]
    mug, cane = (next(it.id for it in bag if it.action == name) for name in ("mug", "cane"))
    car = next(it.id for it in bag if it.colour == "blue" and it.id not in (mug, cane))
    rest = [it.id for it in bag if it.action != "cane" and it.id not in (mug, car)]
    hands = {"blue": [mug, *rest[:2]], "green": [cane, *rest[-2:]]}
    game.stage(
        pawns={"red": "c5", "blue": "e3", "green": "c3"},
        street={"d3": swaps.get(car, car)},
        hands={colour: [swaps.get(id, id) for id in ids] for colour, ids in hands.items()},
        memory={ERRAND[colour]: "i11" if swaps else "k9" for colour in RIVALS},
        to_move="blue",
    )


def _play_on(shared, devices, swaps, script):
    game, rng, red = shared.game, random.Random(3), devices[0]
    for step in range(STEPS):
        if step == 3:  # Everyone has hidden a tile in their sock.
            _stage_a_mugging(game, swaps)
        elif step == 11:
            game.stage(to_move="red")
        for device in devices if step < 6 else devices[:1]:
            device.look_around(step)
        if game.to_move == "red" and not game.entry.position.question and not red.page.errors:
            _preview_and_fail(red, game)
        if script:
            kind, tiles, words = script[step]
            move = Move(kind, tuple(swaps.get(id, id) for id in tiles), words)
        else:
            legal = [move for move in game.legal_moves() if not {"up", "left"} & {*move.words}]
            kinds = sorted({move.kind for move in legal})
            kind = next((it for it in ("mug", "yield") if it in kinds), rng.choice(kinds))
            move = rng.choice([move for move in legal if move.kind == kind])
        shared.play(shared.seats[game.to_move].secret, move, game.entry)
    for device in devices:
        device.page.follow()
        device.ask_for_every_tile()
    assert not game.result
    assert [len(device.page.errors) for device in devices] == [1, 0]


def _preview_and_fail(red, game):
    """Pushing upwards makes a house rule raise an error that tells the whole position."""
    table = red.page.table
    red.send(table.hand_panel.surface, act=f"tile:{game.view().hand[0].id}")
    red.send(table.board, act="point:lane:d1 down")
    assert "pointed" in table.layers.shown
    red.send(table.board, act="lane:d11 up")


def _leak_to(device, game, patch):
    """What the device is sent when each kind of secret is put on its page on purpose."""
    sent, table = {}, device.page.table
    for name, secret in LEAKS.items():
        table.hand_panel.surface.show(str(secret(game)))
        sent[name] = device.received()
    table.banner.tell(device.page.errors[0])
    sent["error"] = device.received()
    patch.setattr(table, "seat_shown", lambda: "blue")
    device.send(table.tabs.strip, act="page:players")
    return sent | {"another's viewpoint": device.received()}


def _swaps_hidden_from_red(game):
    """Each tile that Red has not seen whole changes places with another that looks the same."""
    seen = {tile.id for entry in game.entries for tile in _tiles_seen_by_red(game, entry)}
    face_up = {id for entry in game.entries for id in entry.position.street.values()}
    alike = {}
    for tile in DECK:
        if tile.id not in seen:
            alike.setdefault(tile.front if tile.id in face_up else None, []).append(tile.id)
    return {id: ids[at - len(ids) // 2] for ids in alike.values() for at, id in enumerate(ids)}


def _tiles_seen_by_red(game, entry):
    copy = game.copy()
    copy.go_to(entry)
    view = copy.view("red")
    held = (*view.hands.values(), *view.loots.values(), *view.piles.values())
    tiles = [
        *(it for some in held for it in some),
        *(it.tile for it in entry.seen_by("red").events),
    ]
    return [tile for tile in tiles if hasattr(tile, "id")]


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    game, sent = play(folder, {})
    script = [entry.move for entry in game.history if entry.move]
    twin, other = play(folder, _swaps_hidden_from_red(game), script)
    canes = [
        any(move.kind == "cane" for move in it.history[4].position.legal_moves())
        for it in (game, twin)
    ]
    assert canes == [True, False]
    return game, sent, other


def test_twin_games_send_a_seat_and_the_host_the_same_bytes(twins):
    game, sent, other = twins
    assert sent["red"] == other["red"]
    assert sent["host"] == other["host"]
    assert {entry.who for entry in game.history} >= {"red", *RIVALS}
    assert {entry.move.kind for entry in game.history if entry.move} >= {"hide", "mug"}
    assert "Blabs failed" in "".join(sent["red"])


def test_a_seat_is_sent_no_other_link(twins):
    _, sent, _ = twins
    assert "link-of-" not in "".join(sent["red"])


def test_the_comparison_finds_each_kind_of_leak(twins):
    _, sent, other = twins
    leaks = [*LEAKS, "error", "another's viewpoint"]
    assert [name for name in sent if sent[name] != other[name]] == leaks
