"""Where pawns can go and have gone, as data. ``pensionati.drawing.overlays`` draws it."""

from pensionati.paths.changes import preview
from pensionati.paths.geography import survey
from pensionati.paths.journeys import trails
from pensionati.paths.reachable import reach
from pensionati.paths.routes import find_route
from pensionati.paths.tallies import heat
from pensionati.paths.threats import danger
from pensionati.paths.walking import route_home, walk_graph

__all__ = [
    "danger",
    "find_route",
    "heat",
    "preview",
    "reach",
    "route_home",
    "survey",
    "trails",
    "walk_graph",
]
