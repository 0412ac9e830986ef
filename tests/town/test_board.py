from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pensionati import Board, InputError, Rules


def edges(**options):
    return Counter(kind for _, _, kind in Rules(**options).graph.edges(data="kind"))


def test_the_default_graph():
    graph = Rules().graph
    assert len(graph) == 114
    assert edges() == {"step": 72, "door": 8, "crossing": 36, "street": 40, "faces": 72}
    assert graph.nodes["b2"] == {"kind": "post", "pos": (1, 1)}
    assert graph.nodes["d2"] == {"kind": "street", "pos": (3, 1)}
    assert graph.edges["c2", "e2"] == {"kind": "crossing", "over": "d2"}
    assert "f2" not in graph


def test_the_graph_is_frozen():
    with pytest.raises(nx.NetworkXError, match="Frozen"):
        Rules().graph.remove_node("a1")


def test_the_graph_follows_doors_and_diagonals():
    assert edges(doors="all_around") - edges() == {"door": 8}
    assert edges(diagonal_crossing=True) - edges() == {"crossing": 8}
    assert Rules(diagonal_crossing=True).graph.edges["c3", "e5"]["over"] == "d4"


def test_lanes_are_whole_rows_and_columns_the_rim_included():
    board = Board.parse("~~~~~\nP.~.H\n..#..")
    assert set(board.lanes) == {("a1", "right"), ("e1", "left")}
    assert board.lanes["e1", "left"] == ("e1", "d1", "c1", "b1", "a1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("..~.H", "post office"),
        ("P.~.H\nH.~..", "e1 and a2"),
        ("P.~.H\n..~.\n..~..", "[Rr]ow 2"),
        ("P.~xH", "d1"),
        ("P~.H", "a1"),
        ("P...H", "lane"),
        ("P.~~.H", "a1.*f1"),
        ("P.~.H\n##~##\n##~##", "c3"),
        ("P.~" + "." * 23 + "H", "26"),
        ("P.~.H" + "\n..~.." * 26, "26"),
    ],
)
def test_an_invalid_board_says_where(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


def test_squares_other_than_the_two_buildings_may_be_cut_off():
    assert "g1" in Board.parse("P.~.H#.").sidewalks


@given(st.lists(st.text(".~#PHx ", min_size=5, max_size=5), max_size=4), st.text(max_size=3))
def test_any_text_is_a_board_that_reads_back_or_an_input_error(rows, noise):
    try:
        board = Board.parse("\n".join(["P.~.H", *rows, noise]))
    except InputError:
        return
    assert Board.parse(str(board)) == board
