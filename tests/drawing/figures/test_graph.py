import pytest

from pensionati import Game, InputError, Rules, draw_graph


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_every_edge_is_drawn_once_and_counted():
    ax = draw_graph(Rules())
    assert legend(ax) == ["step (72)", "door (8)", "crossing (36)", "street (40)", "faces (72)"]
    assert [len(lines.get_segments()) for lines in ax.collections] == [72, 8, 36, 40, 72]


def test_kinds_picks_some_and_the_options_count():
    rules = Rules(doors="all_around", diagonal_crossing=True)
    ax = draw_graph(rules, kinds=["crossing", "door"], lang="it")
    assert legend(ax) == ["porta (16)", "attraversamento (44)"]
    assert legend(draw_graph(rules, kinds="door")) == ["door (16)"]


def test_the_legend_fits_the_figure():
    ax = draw_graph(Rules(), lang="it")
    ax.figure.draw_without_rendering()
    assert ax.get_legend().get_window_extent().x1 <= ax.figure.bbox.x1


def test_bad_input_is_named():
    with pytest.raises(InputError, match="crossing"):
        draw_graph(Rules(), kinds=["crosing"])
    with pytest.raises(InputError, match=r"game\.rules"):
        draw_graph(Game())
