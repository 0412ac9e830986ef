"""The crossings that a push or a swap would open and close, and for whom."""

from pensionati.drawing.layers.base import Layer, keys_for, tips_from
from pensionati.drawing.layers.marks import spots, token
from pensionati.drawing.shapes import Art, Shape, box, lettering, placed, repeated, square
from pensionati.drawing.style import INK, WHITE
from pensionati.engine.moves.kind import Move
from pensionati.engine.notation import as_move
from pensionati.paths.changes import preview
from pensionati.paths.source import Source, position_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang

_STIRRED = [Shape(square(0.94, 0.12), INK + "66", WHITE, 0.05)]
_TOKEN = 0.15
_PITCH = 0.3


def preview_layer(source: Source, move: Move | str, *, lang: str = "en") -> Layer:
    """Which crossings a legal move would open and close, and for whom."""
    check_lang(lang)
    position, changes, move = position_of(source), preview(source, move), as_move(move)
    players, lanes = position.players, position.referee.town.lanes
    stirred = lanes.get(move.words) or [cell for cell in move.words if cell in position.street]
    areas = repeated(_STIRRED, spots(stirred))

    labels: Art = []
    tips: dict[str, list[Text]] = {}
    for cell, change in changes.items():
        x, y = cell_pos(cell)
        rows = [(opens, some) for opens, some in zip((True, False), change, strict=True) if some]
        for at, (opens, colours) in enumerate(rows):
            labels += placed(_strip(opens, colours), x, y + 0.48 * (at - (len(rows) - 1) / 2))
            key = "layer.preview.opens_tip" if opens else "layer.preview.closes_tip"
            tips.setdefault(cell, []).append(Text(key, cell=cell, colours=colours))

    parts = []
    mover = players.index(position.to_move)
    for colour in players[mover:] + players[:mover]:
        gains = [cell for cell, change in changes.items() if colour in change.opens]
        losses = [cell for cell, change in changes.items() if colour in change.closes]
        if gains or losses:
            key = "both" if gains and losses else "gains" if gains else "losses"
            parts.append(Text(f"layer.preview.{key}", who=colour, gains=gains, losses=losses))
    sample = (position.to_move,)
    keys = keys_for(
        lang,
        (any(c.opens for c in changes.values()), _strip(True, sample), Text("layer.preview.opens")),
        (
            any(c.closes for c in changes.values()),
            _strip(False, sample),
            Text("layer.preview.closes"),
        ),
        (areas, placed(_STIRRED, scale=0.8), Text("layer.preview.stirred")),
    )
    summary = Text.join(parts or [Text("layer.preview.nothing")]).render(lang)
    return Layer(summary, areas, [], labels, keys, tips_from(tips, lang))


def _strip(opens: bool, colours: tuple[str, ...]) -> Art:
    """A plus on white or a minus on black, then the players' tokens, overlapping if need be."""
    pitch = min(_PITCH, 0.56 / max(len(colours) - 1, 1))
    width = 0.72 + pitch * (len(colours) - 1)
    left, (ground, ink) = -width / 2, (WHITE, INK) if opens else (INK, WHITE)
    art = [
        Shape(box(left, -0.21, width, 0.42, 0.2), ground, ink, 0.03),
        Shape(lettering("+" if opens else "−", left + 0.19, -0.02, 0.26), ink),
    ]
    for at, colour in enumerate(colours):
        art += token(colour, left + 0.51 + pitch * at, 0, _TOKEN)
    return placed(art, scale=min(1.1, 1 / width))
