"""The crossings that a push or a swap would open and close, and for whom."""

from pensionati.drawing.overlays.base import Layer, keys_for, tips_from
from pensionati.drawing.overlays.marks import spots, token
from pensionati.drawing.primitives.art import Art, Shape, placed, repeated
from pensionati.drawing.primitives.geometry import box, square
from pensionati.drawing.primitives.style import INK, WHITE
from pensionati.drawing.primitives.text import lettering
from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.notation import as_move
from pensionati.paths.changes import Change, preview, try_move
from pensionati.paths.source import Source, position_of
from pensionati.town.cells import cell_pos
from pensionati.words import Text, check_lang

_SHIFTED = [Shape(square(0.94, 0.12), INK + "66", WHITE, 0.05)]
_SHIFTS = ("pushed", "shifted", "put", "dealt")
_TOKEN = 0.17
_PITCH = 0.44


def preview_layer(source: Source, move: Move | str, *, lang: str = "en") -> Layer:
    """Which crossings a legal move would open and close, and for whom."""
    check_lang(lang)
    position, changes, move = position_of(source), preview(source, move), as_move(move)
    players, named = position.players, [cell for cell in move.words if cell in position.street]
    if move.kind in position.referee.traffic:
        records = (r for draft in try_move(source, position, move)[:1] for r in draft.records)
        named = [c for kind, _, _, cells, _ in records if kind in _SHIFTS for c in cells] or named
    areas = repeated(_SHIFTED, spots(dict.fromkeys(named)))

    labels: Art = []
    tips: dict[str, list[Text]] = {}
    for cell, change in changes.items():
        labels += placed(_badges(change), *cell_pos(cell))
        tips[cell] = [
            Text(f"layer.preview.{way}_tip", cell=cell, colours=colours)
            for way, colours in change._asdict().items()
            if colours
        ]

    parts = []
    mover = players.index(position.to_move)
    for colour in players[mover:] + players[:mover]:
        gains = [cell for cell, change in changes.items() if colour in change.opens]
        losses = [cell for cell, change in changes.items() if colour in change.closes]
        if gains or losses:
            key = "both" if gains and losses else "gains" if gains else "losses"
            parts.append(Text(f"layer.preview.{key}", who=colour, gains=gains, losses=losses))
    sample = (position.to_move,)
    opens, closes = _badges(Change(sample, ())), _badges(Change((), sample))
    keys = keys_for(
        lang,
        (any(c.opens for c in changes.values()), opens, Text("layer.preview.opens")),
        (any(c.closes for c in changes.values()), closes, Text("layer.preview.closes")),
        (areas, placed(_SHIFTED, scale=0.8), Text("layer.preview.shifted")),
    )
    parts = parts or [Text("layer.preview.nothing")]
    if price := position.price(move):
        parts.append(Text(f"layer.preview.{'price' if price > 0 else 'pays'}", money=abs(price)))
    summary = Text.join(parts).render(lang)
    return Layer(summary, areas, [], labels, keys, tips_from(tips, lang))


def _badges(change: Change) -> Art:
    """A plus on white over a minus on black, each with its players' tokens, within one cell."""
    art: Art = []
    top = 0.0
    for sign, colours in zip("+−", change, strict=True):
        if not colours:
            continue
        ground, ink = (WHITE, INK) if sign == "+" else (INK, WHITE)
        columns = 2 if len(colours) in (1, 3) else 3
        width, height = columns * _PITCH, (len(colours) // columns + 1) * _PITCH
        first, *others = (
            (_PITCH * (at % columns + 0.5) - width / 2, top + _PITCH * (at // columns + 0.5))
            for at in range(len(colours) + 1)
        )
        art += [
            Shape(box(-width / 2, top, width, height, 0.2), ground, ink, 0.03),
            Shape(lettering(sign, first[0], first[1] - 0.02, 0.3), ink),
        ]
        for colour, spot in zip(colours, others, strict=True):
            art += token(colour, *spot, _TOKEN)
        top += height + 0.02
    columns = 2 if all(len(colours) in (0, 1, 3) for colours in change) else 3
    return placed(placed(art, 0, -top / 2), scale=min(1, 1 / max(top, columns * _PITCH)))
