"""Named colours that follow the deck's theme.

matplotlib hands a renderer bare numbers. So a named colour carries a tag, a shift far too small
to see, which tells it from the same colour given in hex or by a colormap.
"""

from typing import Any

import numpy as np
from matplotlib.colors import get_named_colors_mapping, to_rgb

from chalkdeck.palette import LIGHT

_TAG = 2.0**-30
CYCLE = [f"deck:C{index}" for index in range(10)]


def _tagged(colour: str) -> tuple[float, float, float]:
    red, green, blue = to_rgb(colour)
    return red, green, blue - _TAG if blue == 1 else blue + _TAG


_PALETTE = {_tagged(colour): name for name, colour in LIGHT.items()}
_BLACK, _WHITE = _tagged("#000000"), _tagged("#ffffff")
_NAMES = _PALETTE | {_BLACK: "ink", _WHITE: "paper"}


def register() -> None:
    table = get_named_colors_mapping()
    for colour, name in _PALETTE.items():
        table[f"deck:{name}" if name.startswith("C") else name] = colour
    for name, colour in (("k", _BLACK), ("black", _BLACK), ("w", _WHITE), ("white", _WHITE)):
        table[name] = colour


def css(rgb: tuple[float, ...], themed: bool = True) -> str:
    if themed and (name := _NAMES.get(rgb[:3])):  # type: ignore[arg-type]
        return f"var(--cd-{name})"
    return "#" + bytes(min(255, max(0, round(part * 255))) for part in rgb[:3]).hex()


def is_black_or_white(rgb: tuple[float, ...]) -> bool:
    return rgb[:3] in (_BLACK, _WHITE)


def untag(table: Any, palette_too: bool) -> None:
    """Fix a colormap's colours. A plain list of palette colours may go on following the theme."""
    if palette_too:
        table[:] = np.round(table * 255, 5) / 255
    for colour in (_BLACK, _WHITE):
        table[(table[:, :3] == colour).all(axis=1), 2] = round(colour[2])
