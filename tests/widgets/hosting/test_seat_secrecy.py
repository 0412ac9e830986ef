"""What a device is sent does not change with anything that its seat may not know."""

import json
import random
import re
from types import SimpleNamespace

import comm
import pytest

from pensionati import Rules
from pensionati.engine.chance import Seeded
from pensionati.engine.moves.kind import Move
from pensionati.widgets.hosting import shared_game
from pensionati.widgets.hosting.parts import SharedPage
from pensionati.widgets.hosting.seat_table import SeatTable
from tests.widgets.hosting.evening import Evening
from tests.widgets.table.helpers import click, page
from tests.widgets.table.test_secrecy import DECK, WITH_SECRETS

pytestmark = pytest.mark.slow

RULES = Rules(deck=DECK, house_rules=WITH_SECRETS, mugged_tile="mugger")
RIVALS = ("blue", "green")


def sent_to_red(folder, steps, swaps, script=()):
    """All that Red's page is sent, with the game. Each tile is replaced by its swap."""
    sent, names, rng = [], {}, random.Random(3)
    original = {new: old for old, new in swaps.items()}

    class Wire(comm.base_comm.BaseComm):
        def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
            names.setdefault(self.comm_id, str(len(names)))
            state = {k: v for k, v in (data or {}).get("state", {}).items() if k[:3] != "_es"}
            text = json.dumps([msg_type, state, (data or {}).get("content")], sort_keys=True)
            sent.append(re.sub(r"IPY_MODEL_(\w+)", lambda found: names[found[1]], text))

    def choice(chance, options):
        chance.count += 1
        ordered = sorted(options, key=lambda option: original.get(option, option))
        return random.Random(chance.count).choice(ordered)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ipywidgets.comm.create_comm", Wire)
        patch.setattr(Seeded, "choice", choice)
        patch.setattr(SharedPage, "_keep_up", lambda page: None)
        patch.setattr(shared_game, "time", SimpleNamespace(time=lambda: 0))
        it = Evening(folder, RULES, 3)
        try:
            shared, red = it.shared, it.sit("red")
            for colour in RIVALS:
                shared.arrive(shared.seats[colour].secret)
            shared.deal()
            game, errand = shared.game, WITH_SECRETS[1].errand
            game.stage(pawns={"red": "c3", "blue": "e3", "green": "c5"})
            game.stage(memory={errand[colour]: "i11" if swaps else "k9" for colour in RIVALS})
            shared.add_remark(shared.seats["blue"].secret, str(game.view("blue").hand), game.entry)
            for step in range(steps):
                it.settle()
                page(red.table, ("moves", "players", "seat")[step % 3])
                click(red.table, "cell:d2", "player:blue", "key:ArrowLeft", "key:Escape")
                if script:
                    kind, tiles, words = script[step]
                    move = Move(kind, tuple(swaps.get(id, id) for id in tiles), words)
                else:
                    kind = rng.choice(sorted({move.kind for move in game.legal_moves()}))
                    move = rng.choice([move for move in game.legal_moves() if move.kind == kind])
                shared.play(shared.seats[game.to_move].secret, move, game.entry)
            it.settle()
            assert not red.errors
            assert not game.result
            return list(sent), game
        finally:
            it.close()


def compare_twins(folder, steps):
    sent, game = sent_to_red(folder / "one", steps, {})
    seen = {tile.id for entry in game.entries for tile in _tiles_seen_by_red(game, entry)}
    alike = {}
    for tile in DECK:
        if tile.id not in seen:
            alike.setdefault(tile.front, []).append(tile.id)
    swaps = {id: ids[at - 1] for ids in alike.values() for at, id in enumerate(ids)}
    script = [entry.move for entry in game.history if entry.move]
    other, twin = sent_to_red(folder / "other", steps, swaps, script)
    assert twin.seed != game.seed
    assert all(twin.view(colour).hand != game.view(colour).hand for colour in RIVALS)
    assert sent == other, "leak"
    return game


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


def test_twin_games_send_a_seat_the_same_bytes(tmp_path):
    game = compare_twins(tmp_path, 20)
    assert {entry.who for entry in game.history} >= {"red", *RIVALS}
    assert "hide" in {entry.move.kind for entry in game.history if entry.move}


def test_the_check_finds_a_leak(tmp_path, monkeypatch):
    monkeypatch.setattr(SeatTable, "seat_shown", lambda table: table.game.to_move)
    with pytest.raises(AssertionError, match="leak"):
        compare_twins(tmp_path, 5)
