import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pensionati.drawing.primitives.geometry import outline


def area(path):
    """Holes run the other way round, so they count against it."""
    loops = [loop.T for loop in path.to_polygons()]
    return sum(np.dot(x[:-1], y[1:]) - np.dot(x[1:], y[:-1]) for x, y in loops) / 2


@pytest.mark.slow
@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_an_outline_holds_just_its_cells(cells):
    assert area(outline(cells, 0, 0)) == pytest.approx(len(cells))


def test_an_inset_shrinks_the_block_and_widens_its_hole():
    ring = {(x, y) for x in range(3) for y in range(3)} - {(1, 1)}
    assert area(outline(ring, 0.1, 0)) == pytest.approx(2.8**2 - 1.2**2)
