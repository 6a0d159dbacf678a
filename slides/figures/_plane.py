"""A plane of two features, and the directions, lines and clouds that are drawn on it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.estimation import gaussian_mle, whiten
from slides.figures._drawing import Limits, dots

FAR = 50  # beyond the edge of every plane


def plane(ax: Axes, xlim: Limits, ylim: Limits, name: str = "x") -> None:
    """Fixed limits and equal scales, so that right angles and distances are true."""
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xlabel=f"${name}_1$", ylabel=f"${name}_2$")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 10], integer=True))


def unit(degrees: ArrayLike) -> Array:
    """The unit vector (2,) at an angle, or one row for each of several."""
    angle = np.radians(np.asarray(degrees, float))
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def angle_of(v: Array) -> float:
    """The angle of the line along v, in degrees from 0 to 180."""
    return float(np.degrees(np.arctan2(v[1], v[0])) % 180)


def cloud(n: int, mean: ArrayLike, deviations: ArrayLike, degrees: float, seed: int) -> Array:
    """Points (n, 2) with exactly this mean, and these deviations along and across the angle."""
    Z = np.random.default_rng(seed).standard_normal((n, 2))
    stretched = whiten(Z, *gaussian_mle(Z)) * np.asarray(deviations)
    return stretched @ unit([degrees, degrees + 90]) + np.asarray(mean)


def axis_line(ax: Axes, v: Array, through: ArrayLike = (0, 0), **style: Any) -> None:
    """The whole line along v."""
    ax.plot(*(np.outer([-FAR, FAR], v / np.linalg.norm(v)) + through).T, **style)


def level_line(ax: Axes, w: Array, b: ArrayLike, level: float = 0, **style: Any) -> None:
    """The line on which w x + b equals `level`."""
    foot = (level - np.asarray(b)) * w / (w @ w)
    axis_line(ax, np.array([-w[1], w[0]]), foot, **({"color": "ink", "linewidth": 3} | style))


def band(ax: Axes, w: Array, b: ArrayLike, low: float, high: float, **style: Any) -> None:
    """Fill the strip on which w x + b lies between two levels, which may be infinite."""
    length = np.linalg.norm(w)
    near, far = ((np.array([low, high]) - b) / length).clip(-FAR, FAR)
    corners = np.array([[near, -FAR], [near, FAR], [far, FAR], [far, -FAR]])
    ax.fill(*(corners @ [w, [-w[1], w[0]]] / length).T, linewidth=0, zorder=0, **style)


def sides(ax: Axes, w: Array, b: ArrayLike) -> None:
    """A linear boundary, with each side tinted as the class that it predicts."""
    band(ax, w, b, -np.inf, 0, color="C0", alpha=0.12)
    band(ax, w, b, 0, np.inf, color="C1", alpha=0.12)
    level_line(ax, w, b)


def ring(ax: Axes, points: Array) -> None:
    """Single out points (n, 2), or one point."""
    dots(ax, points, s=560, facecolors="none", edgecolors="ink", linewidths=2, zorder=4)
