"""Messages in a panel name a control by its label, and in Python by the argument's name."""

import pytest

from pensionati import Game, InputError, Rules, Table, read_rules, simulate, sweep
from pensionati.engine.rules.rules import OPTIONS
from pensionati.engine.state.tiles import Tile
from pensionati.variants.small import DockStragglers
from pensionati.widgets.core.labels import LABELS, with_labels
from pensionati.words import LANGUAGES, Text, say, warn
from pensionati.words.text import catalogue


def refusal(attempt):
    with pytest.raises(InputError) as caught:
        attempt()
    return caught.value


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_is_called_by_its_label(name, lang):
    error = refusal(lambda: Rules(**{name: "nonsense"}))
    assert error.sentence(lang).startswith(name)
    assert with_labels(error.text).render(lang)[1:].startswith(OPTIONS[name].label(lang))


@pytest.mark.parametrize(
    ("attempt", "name", "label"),
    [
        (lambda: simulate(games=0), "games", "«Partite»"),
        (lambda: Game(players=9), "players", "«Giocatori»"),
        (lambda: Game(seed=10**40), "seed", "«Seme»"),
        (lambda: Game().stage(tiles_used=-1), "tiles_used", "«Tessere usate»"),
        (lambda: Game().stage(lost={"red": -1}), "lost.red", "«Scippi»"),
        (lambda: DockStragglers(per_step=-1), "per_step", "«Denaro per ogni passo»"),
        (lambda: Tile(1, "car", None, "walk", 2, -1), "money", "«Denaro» della tessera 1"),
        (lambda: sweep(Rules(), hand_size=[3]), "hand_size", "«Tessere in mano»"),
    ],
)
def test_other_arguments_are_called_by_their_labels(attempt, name, label):
    error = refusal(attempt)
    said = with_labels(Text.join([error.text])).render("it")
    assert name in str(error)
    assert label in said
    assert name not in said


def test_a_message_about_a_file_keeps_the_name_that_is_in_the_file(tmp_path):
    (tmp_path / "rules.toml").write_text("arrival_bonus = -5")
    error = refusal(lambda: read_rules(tmp_path / "rules.toml"))
    assert "arrival_bonus" in with_labels(error.text).render()


def test_every_label_and_every_reworded_message_is_in_the_catalogue():
    reworded = {key.removeprefix("in_panel.") for key in catalogue() if key.startswith("in_panel.")}
    assert {*LABELS.values(), *reworded} <= set(catalogue())


def test_a_banner_uses_labels_and_keeps_code_as_text():
    table = Table(lang="it")
    table.guard(warn)(refusal(lambda: Rules(hand_size=0)).text, "-a <b>\n+c")
    assert "«Tessere in mano»" in table.banner.html
    assert "<del>-a &lt;b&gt;\n</del><ins>+c</ins>" in table.banner.html
    table.set_lang("en")
    assert table.banner.notices["stopped"] == say("panel.stopped")
    table.close()
