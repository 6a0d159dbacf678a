"""Drawing helpers that several lectures share. Class k has the colour Ck and MARKERS[k]."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse, FancyArrowPatch
from matplotlib.patheffects import withSimplePatchShadow
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.linear_algebra import eigh

MARKERS = "os^Dv<>P"
Limits = tuple[float, float]
Style = dict[str, Any]


def dots(ax: Axes, X: ArrayLike, **style: Any) -> None:
    """Scatter the rows of X (n, 2), or the one point X (2,)."""
    X = np.asarray(X)
    ax.scatter(X[..., 0], X[..., 1], **style)


def scatter_classes(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    size: ArrayLike = 60,
    **style: Any,
) -> None:
    """Points (n, 2) by class: 0, 1, 2, ..., or -1 (drawn as 0) and +1. `size` may be (n,)."""
    X, classes = np.asarray(X), np.maximum(np.asarray(y), 0).astype(int)
    defaults: Style = {"edgecolors": "paper", "linewidths": 0.7, "zorder": 3}
    for k in np.unique(classes):
        rows = classes == k
        sizes = np.asarray(size)[rows] if np.ndim(size) else size
        own: Style = {"color": f"C{k}", "marker": MARKERS[k], "label": names[k] if names else None}
        ax.scatter(X[rows, 0], X[rows, 1], s=sizes, **(defaults | own | style))


def grid(xlim: Limits, ylim: Limits, n: int = 120) -> tuple[Array, Array, Array]:
    """The two (n, n) coordinate arrays that `contour` takes, and the same points as rows."""
    xx, yy = np.meshgrid(np.linspace(*xlim, n), np.linspace(*ylim, n))
    return xx, yy, np.column_stack([xx.ravel(), yy.ravel()])


def decision_regions(
    ax: Axes,
    predict: Callable[[Array], ArrayLike],
    xlim: Limits,
    ylim: Limits,
    n: int = 120,
    alpha: float = 0.16,
) -> None:
    """Tint the plane by class. Set the axis limits yourself, outside any loop.

    `predict` maps rows (m, 2) to classes (m,), as for `scatter_classes`, or to one score for
    each class (m, k), of which the largest wins. Scores give smooth borders on a coarse grid.
    """
    xx, yy, points = grid(xlim, ylim, n)
    scores = np.asarray(predict(points), dtype=float)
    if scores.ndim == 1:
        classes = np.maximum(scores, 0).astype(int)
        scores = np.eye(max(classes.max() + 1, 2))[classes]
    for k in range(scores.shape[1]):
        lead = (scores[:, k] - np.delete(scores, k, axis=1).max(axis=1)).reshape(xx.shape)
        if lead.max() > 0:
            ax.contourf(xx, yy, lead, [0, lead.max() + 1], colors=[f"C{k}"], alpha=alpha, zorder=0)


def covariance_ellipse(
    ax: Axes, mean: ArrayLike, cov: ArrayLike, radius: float = 2, color: str = "ink", **style: Any
) -> None:
    """The points at Mahalanobis distance `radius`. Pass `fill=True, alpha=...` for a tint."""
    values, Q = eigh(cov)
    width, height = 2 * radius * np.sqrt(np.maximum(values, 0))
    angle = np.degrees(np.arctan2(Q[1, 0], Q[0, 0]))
    style = {"fill": False, "linewidth": 2.5, "zorder": 4} | style
    ax.add_patch(Ellipse(_point(mean), width, height, angle=angle, color=color, **style))


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str = "ink", **style: Any) -> None:
    """An arrow between two points of the data. `shrinkA` and `shrinkB` leave gaps at its ends."""
    defaults: Style = {"arrowstyle": "-|>", "mutation_scale": 20, "linewidth": 2.5, "zorder": 5}
    style = defaults | {"shrinkA": 0, "shrinkB": 0} | style
    if _point(start) != _point(end):
        ax.add_patch(FancyArrowPatch(_point(start), _point(end), color=color, **style))


def labelled_box(
    ax: Axes, at: ArrayLike, text: str, color: str = "C0", shape: str = "round", **style: Any
) -> None:
    """Text centered in a tinted box ("round", "circle" or "square") that hides lines below it."""
    # The tint is translucent so that it suits either theme, and so it needs an opaque backing.
    backing = withSimplePatchShadow(offset=(0, 0), shadow_rgbFace="paper", alpha=1)
    box = {"boxstyle": f"{shape},pad=0.4", "facecolor": (color, 0.16), "edgecolor": color}
    defaults: Style = {"ha": "center", "va": "center", "color": "ink", "zorder": 6}
    bbox = box | {"linewidth": 2, "path_effects": [backing]}
    ax.text(*_point(at), text, bbox=bbox, **(defaults | style))


def _point(at: ArrayLike) -> tuple[float, float]:
    x, y = np.asarray(at, dtype=float)
    return float(x), float(y)
