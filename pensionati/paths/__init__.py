"""Where pawns can go and have gone, as data. ``pensionati.drawing.layers`` draws it."""

from pensionati.paths.lookahead import reach
from pensionati.paths.threats import danger
from pensionati.paths.walking import route_home, walk_graph

__all__ = ["danger", "reach", "route_home", "walk_graph"]
