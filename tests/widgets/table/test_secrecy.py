"""In the players' view nothing hidden is sent to the browser, whatever is clicked."""

import json
import logging
import random
import re
import threading
import warnings
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from html import unescape
from types import SimpleNamespace

import comm
import ipywidgets as ui
import pytest

from pensionati import Deck, Game, HouseRule, Rules, Table
from pensionati.drawing.figures.visible import visible_in
from pensionati.drawing.pieces.sprites import card_sprite, held_sprite
from pensionati.engine.chance import Seeded
from pensionati.engine.rules import versions
from pensionati.variants.ideas import IDEAS
from pensionati.widgets.core import job
from pensionati.widgets.core.base import Panel
from pensionati.widgets.core.surface import Surface
from pensionati.widgets.table import house_marks, withholding
from pensionati.widgets.table.viewpoint import Cover, Viewpoint
from pensionati.widgets.tabs.players import PlayersTab
from pensionati.words import Text, warn
from tests.engine.scenes import play
from tests.widgets.table.helpers import click, shown

pytestmark = pytest.mark.slow

# Ids and sums of money that can be searched for. Two tiles are worth more than any one.
DECK = Deck(replace(tile, id=70_000 + tile.id, money=500 + tile.id) for tile in Rules().deck)
PICTURES = {(tile.id, sprite(tile).key) for tile in DECK for sprite in (held_sprite, card_sprite)}
KINDS_OF_PICTURE = "|".join({key.partition(":")[0] for _, key in PICTURES})
PICTURE_LIKE = re.compile(rf"(?:{KINDS_OF_PICTURE}):[\w:%.~-]+")
WITH_SECRETS = [IDEAS[name]() for name in ("sock", "errand", "market", "pickpocket", "trip")]
NOT_CLICKED = re.compile(
    "hidden:"  # Leaves the players' view.
    "|download:|save:|replace:|open:|upload:"  # A saved game is whole, on purpose.
    "|start:|ask:|check:|deal_with:|replay:gif"  # Other games, and slow work.
    "|preset:|reset_all:|option:hands_visible"  # They may turn the hands face up.
    "|house:"  # The rule that blabs stays on.
)


@dataclass(frozen=True)
class Blabs(HouseRule):
    """Fails or warns after some pushes, and tells all that it knows."""

    def after_move(self, draft, move):
        if move.kind == "push" and move.words[1] == "up":
            raise RuntimeError(draft.position.as_dict())
        if move.kind == "push" and move.words[1] == "left":
            warn(Text("hand_panel.hint"), str(draft.position.as_dict()))


class Visit:
    """A table in the players' view, clicks made at random, and all that the page is sent."""

    def __init__(self, patch, seed, bots, ideas=(), swaps=None, answers=None):
        self.sent, self.states, self._names, self._jobs = [], {}, {}, {}
        self._rng, self._bot_rng = random.Random(seed), random.Random(seed)
        self.swaps, self._script, self.answers = swaps or {}, answers and iter(answers), []
        self._tap_the_wire(patch)
        self._hold_jobs(patch)
        patch.setattr(Table, "autosaves", False)  # Or a visit would be offered the last one's work.
        # No rule is edited in a visit, so its code need not be read again at every redraw.
        patch.setattr(versions, "inventory_of", cache(versions.inventory_of))
        self._fix_chance(patch, seed)
        options = {"hands_visible": ("none", "vehicles")[seed % 2], "mugged_tile": "mugger"}
        rules = Rules(deck=DECK, house_rules=[Blabs(), *ideas], **options)
        game = Game(rules, players=3, seed=987_654_321 + bool(swaps))
        game.stage(pawns={"red": "c3", "blue": "e3", "green": "c5"})  # Where there is mugging.
        if ideas:
            self._stage_secrets(game)
        self.table = Table(
            game,
            view="players",
            lang=("en", "it")[seed % 2],
            bots=dict.fromkeys(bots, self.bot),
            layers=["reach", "preview", "trails"][: seed % 4] + ["route"] * bool(ideas),
        )
        self.holder = None

    def _stage_secrets(self, game):
        """Rivals' errands, which twins do not share, are too far away to be done in a visit."""
        errand, far = IDEAS["errand"]().errand, "i11" if self.swaps else "k9"
        game.stage(memory={errand["blue"]: far, errand["green"]: far})

    def _tap_the_wire(self, patch):
        visit = self

        class Wire(comm.base_comm.BaseComm):
            def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
                visit._hear(self.comm_id, msg_type, data or {}, buffers or ())

        class Log(logging.Handler):
            def emit(self, record):
                visit.sent.append(("log", self.format(record)))

        patch.setattr("ipywidgets.comm.create_comm", Wire)
        patch.setattr(logging.getLogger("pensionati"), "handlers", [Log(logging.WARNING)])
        patch.setattr(
            warnings, "showwarning", lambda said, *_: self.sent.append(("log", str(said)))
        )

    def _hold_jobs(self, patch):
        """Work for other threads is done between clicks, so that a visit repeats exactly."""
        jobs = self._jobs

        class Thread:
            def __init__(self, target, daemon):
                self.start = lambda: jobs.update({self: target})

        class Event(threading.Event):
            def wait(self, seconds):
                return self.is_set()

        def stop(it, stop=job.BackgroundJob.stop):
            jobs.pop(it._thread, None)
            stop(it)

        patch.setattr(job, "threading", SimpleNamespace(Thread=Thread, Event=Event))
        patch.setattr(job.BackgroundJob, "stop", stop)

    def _hear(self, id, kind, data, buffers):
        name = self._names.setdefault(id, len(self._names))
        state = {k: v for k, v in data.get("state", {}).items() if k not in ("_esm", "_css")}
        if kind == "comm_close":
            self.states.pop(name, None)
        else:
            self.states.setdefault(name, {}).update(state)
        text = json.dumps([kind, state, data.get("content")], sort_keys=True, ensure_ascii=False)
        text = re.sub(r"IPY_MODEL_(\w+)", lambda found: str(self._names[found[1]]), text)
        self.sent.append((name, text + "".join(bytes(b).decode("latin-1") for b in buffers)))

    def _fix_chance(self, patch, seed):
        """Wherever the game without swaps draws a tile, this one draws what it is swapped for."""
        original = {new: old for old, new in self.swaps.items()}

        def choice(chance, options):
            chance.count += 1
            ordered = sorted(options, key=lambda option: original.get(option, option))
            return random.Random(f"{seed}/{chance.count}").choice(ordered)

        patch.setattr(Seeded, "choice", choice)

    def bot(self, view, rng):
        if self._script:
            answer = next(self._script)
        else:
            kind = self._bot_rng.choice(sorted({move.kind for move in view.legal_moves()}))
            move = self._bot_rng.choice([move for move in view.legal_moves() if move.kind == kind])
            answer = {1: "raise", 3: "push #70001 d1 down"}.get(len(self.answers) % 10, str(move))
        self.answers.append(answer)
        if answer == "raise":
            raise RuntimeError(view.hand)
        return re.sub(r"\d{5}", lambda id: str(self.swaps.get(int(id[0]), id[0])), answer)

    def step(self):
        """One click on something that the page shows, or else one job that is waiting."""
        table, rng = self.table, self._rng
        if self._jobs and rng.random() < 0.7:
            self._jobs.pop(next(iter(self._jobs)))()
        else:
            lit = [name[4:] for name, *_ in table.board.content["pieces"] if name[:4] == "lit:"]
            spots = [act for act, *_ in table.board.spots]
            pointed = [f"point:{act}" for act in table.board.content["pointable"]]
            keys = ["key:ArrowLeft", "key:ArrowRight", "key:End", "key:Escape"]
            on_board = [
                [(table.board, act) for act in acts] for acts in (lit, spots, pointed, keys)
            ]
            groups = [_offers(table.hand_panel), [self._next_tab()], _offers(table.tabs.current)]
            groups += on_board
            weights = [8, 2, 2, 30, 1, 1, 1]
            (group,) = rng.choices(
                groups, [w * bool(g) for w, g in zip(weights, groups, strict=True)]
            )
            surface, act = rng.choice(group)
            message = {"act": act}
            if not act.startswith(("key:", "point:")):
                message |= {"seen": surface.frame["serial"], "touch": rng.random() < 0.3}
            surface.comm.handle_msg(
                {"content": {"data": {"method": "custom", "content": message}}, "buffers": []}
            )
            self.holder = act[7:] if act.startswith("reveal:") else self.holder
        entry = table.game.entry
        yielded = entry.who == self.holder and str(entry.move) == "yield"
        if table.game.to_move != self.holder and not yielded:
            self.holder = None

    def _next_tab(self):
        tabs, names = self.table.tabs, [*self.table.tabs.kinds]
        return tabs.strip, f"page:{names[names.index(tabs.chosen) - 1]}"

    def known_to(self, *colours):
        """Every tile that was ever spent, face up, or held by or shown to one of these players."""
        entries, seen = self.table.game.entries, set()
        for position in (entry.position for entry in entries):
            seen.update(*(p.value for p in position.piles.values() if p.seen_by == "all"))
            if position.phase == "steal" and position.to_move in colours:
                seen.update(position.hands[position.about])
        places = [part for e in entries for part in (e.position.hands, e.position.loot)]
        held = {id for place in places for colour in colours for id in place.get(colour, ())}
        return (
            seen
            | held
            | {record[2] for e in entries for record in e.records if record[0] == "spent"}
        )

    def about_the_whole_deck(self):
        """The widgets that list every tile. That says nothing of where any is."""
        pages = [page for name, page in self.table.tabs.made.items() if name == "deck"]
        widgets = [widget for page in pages for widget in _inside(page, shown_only=False)]
        if rules := self.table.tabs.made.get("rules"):
            widgets.append(rules.list)
        return {self._names[widget.model_id] for widget in widgets}


def _inside(widget, shown_only=True):
    if not shown_only or widget.layout.display != "none":
        yield widget
        for child in widget.children if isinstance(widget, ui.Box) else ():
            yield from _inside(child, shown_only)


def _offers(widget):
    sheets = [one for one in _inside(widget) if isinstance(one, Surface)]
    tags = [(one, tag) for one in sheets for tag in one.content.get("html", "").split("<")]
    found = [
        (one, re.search('data-act="(.*?)"', tag)) for one, tag in tags if "disabled" not in tag
    ]
    return [(one, unescape(act[1])) for one, act in found if act and not NOT_CLICKED.match(act[1])]


@lru_cache(maxsize=256)
def tiles_named_in(text):
    # What may not come before a number is checked after it, which is many times quicker.
    ids = {int(id) for id in re.findall(r"70\d{3}(?<![\w.]\d{5})(?!\w|\.\d)", text)}
    ids |= {69_500 + int(money) for money in re.findall(r"€ ?([56]\d\d)\b", text)}
    ids |= {69_500 + int(money) for money in re.findall(r"([56]\d\d)(?<![\d.]\d{3})\s€", text)}
    near = " ".join(PICTURE_LIKE.findall(text))
    return {id for id in ids if id in DECK} | {id for id, key in PICTURES if key in near}


def search_a_shared_screen(seed, steps, ideas=()):
    """After each click, neither what was sent nor what stays in the page names a hidden tile."""
    with pytest.MonkeyPatch.context() as patch:
        visit, clean = Visit(patch, seed, ["blue"], ideas), {}
        try:
            for step in range(steps):
                visit.step()
                assert not visit.table.game.result
                skipped, known = visit.about_the_whole_deck(), visit.known_to(visit.holder)
                for name in {name for name, _ in visit.sent} - {"log"}:
                    clean[name] = tiles_named_in(str(visit.states.get(name)))
                named = [*clean.items(), *((n, tiles_named_in(text)) for n, text in visit.sent)]
                leaks = [(n, ids - known) for n, ids in named if n not in skipped and ids - known]
                assert not leaks, f"leak at step {step}: {str(visit.states.get(leaks[0][0]))[:900]}"
                visit.sent.clear()
        finally:
            visit.table.close()
    return visit


def compare_twins(seed, steps, ideas=()):
    """The same clicks, in two games that differ in their seed and in all that red never sees."""

    def visited(expected=None, **twin):
        with pytest.MonkeyPatch.context() as patch:
            # The list of moves says how long each took, which must not differ between the two.
            patch.setattr("pensionati.widgets.table.clock.time", SimpleNamespace(time=lambda: 0))
            visit = Visit(patch, seed, ["blue", "green"], ideas, **twin)
            try:
                for step in range(steps):
                    visit.step()
                    if step % 100 == 50:
                        visit.sent.append(("still", visit.table.still()))
                    same = not expected or visit.sent[-20:] == expected[: len(visit.sent)][-20:]
                    assert same, "leak"  # It need not go on to its end.
                assert not visit.table.game.result
            finally:
                visit.table.close()
        return visit

    one, alike = visited(), {}
    for id in sorted({tile.id for tile in DECK} - one.known_to("red")):
        alike.setdefault(DECK[id].front, []).append(id)
    swaps = {id: ids[at - 1] for ids in alike.values() for at, id in enumerate(ids)}
    other = visited(one.sent, swaps=swaps, answers=one.answers)
    for sent, twin in zip(one.sent, other.sent, strict=False):
        assert sent == twin, "leak"
    assert len(one.sent) == len(other.sent), "leak"
    assert one.table.game.position()["hands"] != other.table.game.position()["hands"]
    return one


def assert_it_went_everywhere(visit):
    table = visit.table
    assert set(table.tabs.made) == set(table.tabs.kinds)
    assert len(table.game.entries) > 20
    errors = " ".join(map(str, table.errors))
    assert all(words in errors for words in ("Blabs", "The bot bot")), errors


def test_a_tile_is_known_by_each_of_its_pictures():
    assert all(id in tiles_named_in(f'<img data-picture="{key}">') for id, key in PICTURES)


def test_no_hidden_tile_is_named_on_a_shared_screen():
    assert_it_went_everywhere(search_a_shared_screen(7, 250))


def test_what_is_sent_does_not_change_with_what_is_hidden():
    assert_it_went_everywhere(compare_twins(6, 250))


@pytest.mark.parametrize("check", [search_a_shared_screen, compare_twins])
def test_what_house_rules_hide_stays_hidden(check):
    game = check(4, 45, WITH_SECRETS).table.game
    assert {"hide", "take"} <= {entry.move.kind for entry in game.entries if entry.move}


def test_a_pickpocket_alone_is_shown_the_victims_hand_and_only_while_choosing(table):
    game = Game(Rules(deck=DECK, house_rules=[IDEAS["pickpocket"]()]), players=3, seed=1)
    mug, car = (
        next(t for t in DECK if t.action == "mug"),
        next(t for t in DECK if t.colour == "red"),
    )
    game.stage(street={"d2": car.id}, pawns={"blue": "c2"}, to_move="red")
    game.stage(hands={"red": [mug.id]})
    play(game, f"mug #{mug.id} blue", "yield")
    it, hand = table(game, view="players"), set(game.entry.position.hands["blue"])
    assert tiles_named_in(shown(it)) & hand == set()
    click(it, "reveal:red")
    assert tiles_named_in(shown(it)) >= hand
    click(it, f"tile:{min(hand)}", "move:end")
    assert tiles_named_in(shown(it)) & hand == set()


_EVERY_PILE = property(lambda viewpoint: visible_in(viewpoint.game))


def _every_mark(position, seat, marks_of=house_marks.marks_of):
    return marks_of(position, "all")


def _stays_up(cover, entry, people):
    return cover.lifted_by


@pytest.mark.parametrize(
    ("check", "owner", "name", "fault"),
    [
        (search_a_shared_screen, withholding, "_what_failed", lambda error: None),
        (search_a_shared_screen, Cover, "seat", _stays_up),
        (search_a_shared_screen, PlayersTab, "erase", lambda page: None),
        (compare_twins, withholding, "_what_failed", lambda error: None),
        (compare_twins, Table, "tell", Panel.tell),
    ],
)
def test_the_checks_find_a_leak(monkeypatch, check, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match="leak"):
        [check(seed, 30) for seed in range(0, 120, 4)]


@pytest.mark.parametrize(
    ("check", "owner", "name", "fault"),
    [
        (search_a_shared_screen, Viewpoint, "house", _EVERY_PILE),
        (compare_twins, house_marks, "marks_of", _every_mark),
    ],
)
def test_the_checks_find_a_house_rules_secret(monkeypatch, check, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match="leak"):
        [check(seed, 15, WITH_SECRETS) for seed in range(0, 40, 4)]
