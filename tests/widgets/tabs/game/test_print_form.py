"""Printing from the table's Game tab."""

import io
import json
import queue
import threading
from dataclasses import fields
from hashlib import sha256
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from PIL import Image

from pensionati import Game, Journal, Rules, Table, print_and_play, rulebook
from pensionati.publish.kit_pages import pdf
from tests.publish.scenes import ONE_ROW


@pytest.fixture
def printing():
    table = Table(Game(Rules(board=ONE_ROW), seed=1), lang="it")
    table.tabs.strip.act("page:game")
    table.tabs.current._print(True)
    form, files = table.tabs.current.printing, queue.Queue()
    form.note.download = lambda name, data: files.put((name, data))
    yield table, form, files
    errors = list(table.errors)
    table.close()
    assert errors == []


@pytest.fixture
def unpainted(monkeypatch):
    """Each page shows only a digest of all that is on it. Painting is slow, and tested apart."""

    def plain(it):
        if hasattr(it, "vertices"):
            return sha256(it.vertices.tobytes()).hexdigest()
        return {field.name: getattr(it, field.name) for field in fields(it)}

    def paint(figure, page, *_):
        figure.text(0, 0, sha256(json.dumps(page, default=plain).encode()).hexdigest())

    monkeypatch.setattr(pdf, "paint_page", paint)


def test_the_rulebook_is_of_the_rules_now_in_force(printing, tmp_path):
    table, form, files = printing
    table.game.change_rules(hand_size=3)
    form.what.value = "book"
    form.download.click()
    book = rulebook(Rules(board=ONE_ROW, hand_size=3), tmp_path / "own.html", lang="it")
    assert files.get(timeout=60) == ("regolamento.html", book.path.read_bytes())


@pytest.mark.slow
@pytest.mark.usefixtures("unpainted")
def test_the_kit_follows_the_form_and_a_folded_one_has_no_offset(printing, tmp_path):
    table, form, files = printing
    form.name.value, form.paper.value, form.ink.value = "Giovedì", "Letter", True
    form.right.value, form.sides.value = 2, "fold"
    form.tile.value = 25
    assert form.drift.layout.display == "none"
    form.download.click()
    delivered = files.get(timeout=60)
    options = {"paper": "Letter", "layout": "fold", "ink_saving": True, "name": "Giovedì"}
    kit = print_and_play(table.game.rules, tmp_path / "own.pdf", lang="it", tile_size=25, **options)
    assert delivered == ("stampa-e-gioca.pdf", kit.path.read_bytes())


@pytest.mark.slow
@pytest.mark.usefixtures("unpainted")
def test_a_reprint_is_since_a_version_of_the_journal_and_has_the_new_ones_name(printing, tmp_path):
    table, form, files = printing
    journal = Journal(tmp_path / "design")
    first = journal.add(table.game.rules, name="lunedì")
    second = journal.add(first.rules.replace(hand_size=3), name="martedì")
    with table.transaction():  # A cell's change may be drawn a moment later.
        table.game.change_rules(hand_size=3)
    assert form.name.placeholder == "martedì"
    assert [words for words, _ in form.since.options][:2] == [
        "Tutto il kit",
        "Solo le modifiche dopo: «lunedì»",
    ]
    form.since.index = 1
    form.download.click()
    delivered = files.get(timeout=60)
    kit = print_and_play(second, tmp_path / "own.pdf", lang="it", since=first)
    assert delivered == ("ristampa.pdf", kit.path.read_bytes())


@pytest.mark.slow
def test_images_and_the_workbook_follow_the_form(printing):
    _, form, files = printing
    form.name.value, form.what.value = "Giovedì", "single"
    form.tile.value, form.bleed.value, form.dpi.value = 21.4, 2, 150
    form.download.click()
    name, data = files.get(timeout=60)
    assert name == "tipografia.zip"
    back = ZipFile(io.BytesIO(data)).read("tiles/01-back.png")
    assert Image.open(io.BytesIO(back)).size == (150, 150)
    form._job.wait()
    form.what.value = "scores"
    form.download.click()
    rows = load_workbook(io.BytesIO(files.get(timeout=60)[1])).worksheets[0].values
    assert any("Giovedì" in row for row in rows)


def test_a_name_that_cannot_be_printed_is_refused_in_the_banner(printing):
    table, form, files = printing
    form.name.value = "今"
    form.download.click()
    assert "non può stampare 今" in table.banner.html
    assert not form.download.disabled
    assert files.empty()
    table.errors.clear()


def test_play_goes_on_while_a_kit_is_made_and_stop_ends_it(printing, monkeypatch):
    table, form, files = printing
    workers, go_on = queue.Queue(), threading.Event()
    monkeypatch.setattr(
        pdf, "paint_page", lambda *_: (workers.put(threading.current_thread()), go_on.wait(60))
    )
    form.download.click()
    worker = workers.get(timeout=60)
    assert "pagina 1 di" in form.note.html
    table.play(table.game.legal_moves()[0])
    form.stop.click()
    go_on.set()
    worker.join(60)
    assert not worker.is_alive()
    assert workers.empty()
    assert files.empty()
    assert not form.download.disabled


def test_download_or_stop_is_always_there_to_hold_the_focus(printing):
    _, form, _ = printing
    usable = queue.Queue()

    def note(_):
        usable.put((not form.download.disabled, form.stop.layout.display != "none"))

    form.what.value = "scores"
    form.download.observe(note, "disabled")
    form.stop.layout.observe(note, "display")
    form.download.click()
    seen = [usable.get(timeout=60) for _ in range(4)]
    assert seen == [(True, True), (False, True), (True, True), (True, False)]
