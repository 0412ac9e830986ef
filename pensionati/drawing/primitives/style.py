"""The palette, and the order in which the layers of a picture are stacked."""

from matplotlib.colors import to_hex, to_rgb

COLOURS: dict[str, str] = {
    "red": "#d2403a",
    "blue": "#3a7fcb",
    "green": "#43a05c",
    "yellow": "#f5cd3d",
    "purple": "#8a57b3",
    "orange": "#f08a2e",
}

NEUTRAL = "#d5dbe0"
INK = "#2b2430"
FAINT_INK = "#74685f"
WHITE = "#ffffff"
PAPER = "#fdf7e8"
FRAME = "#2c4a45"
GILT = "#e9d3a0"
ASPHALT = "#3b3a42"
PAVING = "#f3e6c9"
KERB = "#d9c59e"
TERRACOTTA = "#c9714a"
LAWN = "#a3bd78"
NAVY = "#1d2f5e"
GLASS = "#cfeaf5"
GOLD = "#ffd23c"
SKIN = "#f7cfa8"
WOOD = "#7b4a26"
SHADOW = "#1a0f0a47"
LIT = "#2ff3e0"
ALARM = "#ff2d3d"

TOWN_LAYER = 0.0
TILE_LAYER = 1.0
OVERLAY_LAYER = 2.0  # Matplotlib's own for lines, so a plain `ax.plot` runs under the pawns.
PAWN_LAYER = 2.5


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` mixed in."""
    red, green, blue = (
        own + (added - own) * share
        for own, added in zip(to_rgb(colour), to_rgb(other), strict=True)
    )
    return to_hex((red, green, blue))


def lighter(colour: str, share: float) -> str:
    return mix(colour, WHITE, share)


def darker(colour: str, share: float) -> str:
    return mix(colour, INK, share)


def paint_of(colour: str | None) -> str:
    """The paint for one of the game's colours, or for none."""
    return NEUTRAL if colour is None else COLOURS[colour]


def ink_on(colour: str | None) -> str:
    """The ink that reads best on one of the game's colours."""
    return INK if colour in (None, "yellow") else WHITE
