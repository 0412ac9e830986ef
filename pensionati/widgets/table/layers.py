"""The path layers that are switched on at a table, and what pointing and clicking do to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from pensionati.drawing.overlays.base import Layer
from pensionati.drawing.overlays.by_name import LAYERS, layer
from pensionati.drawing.overlays.last_move import overlay_svg
from pensionati.drawing.overlays.preview import preview_layer
from pensionati.drawing.overlays.reach import plan_layer
from pensionati.engine.checks import one_of
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.paths import reach
from pensionati.town.board import Board
from pensionati.widgets.table.board_view import BoardScene
from pensionati.widgets.table.viewpoint import Viewpoint

if TYPE_CHECKING:
    from pensionati.widgets.table.table import Table

SWITCHES = (*LAYERS, "preview")
_TARGETS = ("sidewalk", "home")


class _Drawn(NamedTuple):
    layer: Layer
    under: str
    over: str
    """The labels, which go above the pawns."""

    @staticmethod
    def of(layer: Layer, board: Board) -> _Drawn:
        labels = Layer("", labels=layer.labels)
        under = replace(layer, labels=[])
        return _Drawn(layer, overlay_svg(board, under.paint), overlay_svg(board, labels.paint))


class Layers:
    def __init__(self, table: Table, names: Iterable[str]) -> None:
        self._table = table
        names = [names] if isinstance(names, str) else names
        self.on = {one_of(name, SWITCHES, "layers") for name in names}
        self.colour: str | None = None
        """Whose town, route and danger are shown. None follows the player to move."""
        self.target: str | None = None
        """Where the route leads, if not home."""
        self.shown: dict[str, Layer] = {}
        """What is on the board now, for the legend."""
        self._pointed = ""
        self._tapped = False
        self._on_offer: list[str] = []
        self._viewpoint: Viewpoint | None = None
        self._drawn: dict[object, _Drawn] = {}
        self._plans: dict[str, Sequence[Move]] | None = None

    def toggle(self, name: str) -> None:
        self.on ^= {one_of(name, SWITCHES, "layers")}

    def point(self, act: str) -> None:
        self._pointed, self._tapped = act, False

    @property
    def held(self) -> str:
        """The act that a finger has tapped once, to see what it would do."""
        return self._pointed if self._tapped and "pointed" in self.shown else ""

    def can_hold(self, act: str) -> bool:
        hinted = [f"move:{move}" for move, _ in self._table.decision.hints or ()]
        return act != self.held and act in (*self._on_offer, *hinted)

    def hold(self, act: str) -> None:
        self._pointed, self._tapped, self._table.decision.refusal = act, True, None

    @property
    def whose(self) -> str:
        position = self._table.viewpoint.position
        chosen = self.colour if self.colour in position.players else None
        return chosen or position.to_move or position.turn

    def take(self, what: str, cell: str) -> bool:
        """With no tile picked, a click plays the way to a cell in reach, or aims the route."""
        table = self._table
        self._catch_up()
        if what != "cell":
            return False
        decision = table.decision
        if table.at_hand and (decision.picked or decision.as_meant(f"cell:{cell}") in decision.lit):
            return False
        if plan := self._reach().get(cell):
            for move in plan:
                table.play(move)
                if table.game.entry.position.phase != "act":
                    break  # The answer to a house rule's question may spoil the rest.
            return True
        board = table.game.rules.board
        if "route" in self.on and board.kind(cell) in _TARGETS:
            home = table.viewpoint.position.home(self.whose)
            self.target = None if cell in (home, self.target) else cell
            return True
        return False

    def add_to(self, scene: BoardScene) -> None:
        self._catch_up()
        drawn: dict[str, _Drawn] = {}
        for name in () if self._table.decision.error else LAYERS:  # They would only fail again.
            if name in self.on and (name != "reach" or self._reaching):
                try:
                    drawn[name] = self._layer(name)
                except Exception as error:  # A layer that fails must not stop the game.
                    self.on.discard(name)
                    self._table.report(error)
        for one in drawn.values():
            for cell, tip in one.layer.tips.items():
                scene.add_tip(f"cell:{cell}", tip)
        plans = self._pointable()
        scene.pointable = self._on_offer = list(plans)
        if pointed := self._pointed_layer(plans):
            drawn["pointed"] = pointed
            if self._pointed not in scene.tips or self._table.decision.picked:
                scene.tips[self._pointed] = pointed.layer.summary
        scene.overlays += [one.under for one in drawn.values()]
        scene.labels += [one.over for one in drawn.values() if one.layer.labels]
        self.shown = {name: one.layer for name, one in drawn.items()}

    def _catch_up(self) -> None:
        viewpoint = self._table.viewpoint
        if viewpoint is not self._viewpoint:
            self._viewpoint, self._drawn, self._plans, self._pointed = viewpoint, {}, None, ""
            if self.target and viewpoint.position.board.kind(self.target) not in _TARGETS:
                self.target = None

    @property
    def _reaching(self) -> bool:
        """Reach tells of a hand, and would get in the way of a move that is half made."""
        table, decision = self._table, self._table.decision
        return "reach" in self.on and table.at_hand and not (decision.picked or decision.error)

    def _reach(self) -> dict[str, Sequence[Move]]:
        if not self._reaching:
            return {}
        if self._plans is None:
            self._plans = dict(reach(self._table.viewpoint.source))
        return self._plans

    def _layer(self, name: str) -> _Drawn:
        viewpoint, lang = self._table.viewpoint, self._table.lang
        key = (name, self.whose, self.target, lang)
        if key not in self._drawn:
            made = layer(name, viewpoint.source, self.whose, target=self.target, lang=lang)
            self._drawn[key] = _Drawn.of(made, viewpoint.position.board)
        return self._drawn[key]

    def _pointable(self) -> dict[str, Sequence[Move]]:
        """For each place that is worth pointing at, the moves that a click there would make."""
        table = self._table
        plans = {f"cell:{cell}": plan for cell, plan in self._reach().items()}
        if "preview" in self.on and table.at_hand and table.decision.picked:
            for act, move in table.decision.finishing.items():
                if move.kind in table.viewpoint.position.referee.traffic:
                    plans[act] = [move]
        return plans

    def _pointed_layer(self, plans: dict[str, Sequence[Move]]) -> _Drawn | None:
        table, (what, _, value) = self._table, self._pointed.partition(":")
        hinted = what == "move" and table.decision.hints and table.at_hand
        moves = [as_move(value)] if hinted else plans.get(self._pointed)
        if not moves or moves[0] not in table.decision.legal:
            return None
        viewpoint = table.viewpoint
        if len(moves) == 1 and moves[0].kind in viewpoint.position.referee.traffic:
            made = preview_layer(viewpoint.source, moves[0], lang=table.lang)
        else:
            made = plan_layer(viewpoint.source, moves, lang=table.lang)
        return _Drawn.of(made, viewpoint.position.board)
