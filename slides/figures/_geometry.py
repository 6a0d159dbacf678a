"""Loss contours, paths, segments and simple views of 3-d scenes, for the lectures on fitting."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from slides.figures._drawing import covariance_ellipse


def bowl(ax: Axes, center: ArrayLike, H: Array, radii: Iterable[float], color: str = "C0") -> None:
    """Contours (θ − center)ᵀ H (θ − center) = radius², tinted more deeply toward the bottom."""
    shape = np.linalg.inv(H)
    for radius in radii:
        covariance_ellipse(ax, center, shape, radius, color, fill=True, alpha=0.06, zorder=0)
        covariance_ellipse(ax, center, shape, radius, color, linewidth=1, alpha=0.4, zorder=1)


def trail(ax: Axes, points: Array, color: str = "C1", **style: Any) -> None:
    """A path through points (n, 2), with a large dot where it now stands."""
    style = {"marker": "o", "ms": 7, "lw": 2.5, "zorder": 4, **style}
    ax.plot(*points.T, color=color, **style)
    dot(ax, points[-1], color)


def dot(ax: Axes, at: ArrayLike, color: str = "ink", marker: str = "o") -> None:
    size = 28 if marker == "*" else 16
    ax.plot(*np.asarray(at), marker, color=color, ms=size, mec="paper", mew=1.2, zorder=6)


def segments(ax: Axes, starts: ArrayLike, ends: ArrayLike, color: str, **style: Any) -> None:
    """A line from each start (n, 2) to its end."""
    pairs = np.stack(np.broadcast_arrays(np.asarray(starts), np.asarray(ends)), axis=1)
    ax.add_collection(LineCollection(list(pairs), colors=color, **({"linewidths": 2} | style)))


def label(
    ax: Axes,
    at: ArrayLike,
    text: str,
    color: str = "ink",
    offset: tuple[float, float] = (0, 0),
    **style: Any,
) -> None:
    """Text beside a point of the data, on the side to which `offset`, in points, leads."""
    x, y = np.asarray(at, dtype=float)
    across, up = np.sign(offset).astype(int)
    sides = {"ha": ("center", "left", "right")[across], "va": ("center", "bottom", "top")[up]}
    # Math is set in a smaller face than words are.
    size = "large" if text.startswith("$") else "medium"
    style = {**sides, "color": color, "zorder": 7, "fontsize": size, **style}
    ax.annotate(text, (x, y), xytext=offset, textcoords="offset points", **style)


def view(points: ArrayLike, turn: float = 25, tilt: float = 20) -> Array:
    """Where points (..., 3) fall on the page, once turned about the vertical and tilted."""
    a, b = np.radians([turn, tilt])
    right = [np.cos(a), np.sin(a), 0]
    up = [-np.sin(a) * np.sin(b), np.cos(a) * np.sin(b), np.cos(b)]
    return np.asarray(points) @ np.array([right, up]).T


def sheet(ax: Axes, corners: Array, color: str = "C0", lines: int = 7) -> None:
    """A tinted, ruled parallelogram, from its four corners (4, 2) in order."""
    a, b, c, d = corners
    ax.fill(*corners.T, color=color, alpha=0.13, lw=0)
    for p, q, r, s in ((a, b, d, c), (a, d, b, c)):
        starts, ends = np.linspace(p, q, lines), np.linspace(r, s, lines)
        segments(ax, starts, ends, color, linewidths=1, alpha=0.3, zorder=1)
