"""The summary's figures, their intervals, and the page that shows them."""

import math

import numpy as np
import pytest
from scipy import stats

from pensionati import DockStragglers, Rules, simulate
from pensionati.lab.intervals import Estimate, mean, ratio, share
from pensionati.words import LANGUAGES
from tests.lab.helpers import hasty, idle


@pytest.mark.parametrize("hits", [0, 1, 17, 50])
def test_a_share_has_scipys_exact_interval(hits):
    found = share([1] * hits + [0] * (50 - hits))
    assert found[1:3] == pytest.approx(tuple(stats.binomtest(hits, 50).proportion_ci()))


def test_what_was_never_seen_is_not_called_impossible():
    assert mean([0] * 50).high == share([0] * 50).high > 0.05
    assert ratio([0] * 50, [3] * 50).high > 0


def test_a_ratios_interval_holds_the_truth_when_a_games_tiles_are_alike():
    rng = np.random.default_rng(0)
    held = rng.integers(5, 30, (300, 40))
    played = rng.binomial(held, rng.beta(1, 3, held.shape))
    found = [ratio(*sample) for sample in zip(played, held, strict=True)]
    assert 0.92 < np.mean([it.low < 0.25 < it.high for it in found]) < 0.99


def test_the_ends_of_an_interval_are_never_written_alike():
    assert str(Estimate(6.0, 5.98, 6.03, 9, "count")) == "6.00 (5.98–6.03)"
    assert str(Estimate(0.25, 0.248, 0.252, 9)) == "25.0% (24.8–25.2%)"
    assert str(Estimate(-3, -5, -1, 9, "count")) == "−3.0 (−5.0 to −1.0)"


def test_figures_keep_0_and_100_for_never_and_always():
    assert str(Estimate(0.9999, 0.97, 1, 9)) == "99.9% (97–100%)"
    assert Estimate(0.0001, 0, 0.004, 9).phrase("it") == "0,1% (0–0,4%)"


def test_the_summary_agrees_with_the_tables(study):
    summary, games, seats = study.summary(), study.games, study.seats
    won = seats[seats.game.isin(games.game[games.winner.notna()])]
    for topic in ("seat", "bot"):
        found = {what: it.value for what, it in summary[topic].items()}
        assert found == pytest.approx(won.groupby(topic).share.mean().to_dict())
    arrivals = games[games.arrived.notna()]
    assert summary["arriver"]["won"].value == pytest.approx(arrivals.arriver_won.mean())
    assert summary["arriver"]["won"].games == len(arrivals) < 60
    assert summary["ending"]["arrival"].value == len(arrivals) / 60
    assert summary["length"]["rounds"].value == games.rounds.mean()
    assert summary["muggings"]["robbed"].value == seats.robbed.sum() / 60
    walks = study.tiles.query("action == 'walk'")
    assert summary["played"]["walk"].value == walks.played.sum() / walks.held.sum()
    table = summary.table
    assert (table.low <= table.value).all()
    assert (table.value <= table.high).all()
    assert table.games.max() == 60


@pytest.mark.slow
def test_every_estimate_on_the_page_has_its_bar_its_whiskers_and_its_figures(study):
    summary = study.summary()
    plots = {ax.get_title(): ax for ax in summary.plot().axes}
    assert len(plots) == 9
    for title, topic in {
        "Wins by seat": "seat",
        "Wins by bot": "bot",
        "How games end": "ending",
        "When somebody gets home": "arriver",
        "Muggings in a game": "muggings",
        "Tiles in hand that get played": "played",
        "Tiles in hand that get pushed": "pushed",
    }.items():
        ax, found = plots[title], list(summary[topic].values())
        assert [bar.get_width() for bar in ax.patches] == [it.value for it in found]
        ends = [x for x in ax.lines[0].get_xdata() if not math.isnan(x)]
        assert ends == [x for it in found for x in (it.low, it.high)]
        assert [text.get_text() for text in ax.texts] == [str(it) for it in found]
    assert plots["Length in rounds"].patches[0].get_data().values.sum() == 60
    assert study._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.slow
def test_an_awkward_study_stays_on_the_page(lang):
    def bot(view, rng):
        return idle(view, rng)

    bot.__name__ = r"$\nonsense{$ WITH A VERY LONG NAME THAT GOES ON AND ON"
    rules = Rules(max_rounds=1, tie="shared", hand_size=3, house_rules=[DockStragglers()])
    played = simulate(rules, bots=[bot, bot, hasty, idle, idle, idle], games=1, jobs=1)
    figure = played.summary(lang=lang).plot()
    drawn, page = figure.get_tightbbox(), figure.bbox_inches
    assert page.contains(*drawn.min)
    assert page.contains(*drawn.max)
    boxes = [ax.get_tightbbox() for ax in figure.axes]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_bound_is_never_rounded_into_a_claim():
    assert str(share([1] + [0] * 114)) == "0.9% (0–5%)"
    assert str(share([0] + [1] * 114)) == "99.1% (95–100%)"
