"""Lecture 8: Gaussian class models, and Fisher's projection."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array, Labels
from algorithms.classifiers import Gaussians, gda, logistic
from algorithms.projection import fisher, fisher_ratio, pca
from chalkdeck import figure, show, slider
from slides.figures._drawing import covariance_ellipse, decision_regions, scatter_classes
from slides.figures._plane import angle_of, axis_line, cloud, level_line, plane, sides, unit

VIEW = (-5.5, 5.5), (-3.7, 3.7)


def _classes(*clouds: Array) -> tuple[Array, Labels]:
    return np.vstack(clouds), np.repeat(np.arange(len(clouds)), [len(c) for c in clouds])


def _densities(ax: Axes, model: Gaussians, radii: Sequence[float]) -> None:
    for k, (mean, cov) in enumerate(zip(model.means, model.covs, strict=True)):
        for radius in radii:
            covariance_ellipse(ax, mean, cov, radius, f"C{k}")


@figure(ncols=2)
def two_ways(axes: Sequence[Axes]) -> None:
    X, y = _classes(
        cloud(45, (-1.8, -0.5), (1.3, 0.8), 120, seed=1),
        cloud(45, (1.7, 0.5), (1.3, 0.9), 20, seed=2),
    )
    titles = [r"generative: $p(x \mid y)\,p(y)$", r"discriminative: $p(y \mid x)$"]
    for ax, title in zip(axes, titles, strict=True):
        plane(ax, *VIEW)
        ax.set_title(title)
        scatter_classes(ax, X, y, size=85)
    _densities(axes[0], gda(X, y, shared=False), [1, 2])
    *_, model = logistic(X, y)
    sides(axes[1], model.w, model.b)
    for q in (0.05, 0.95):
        level_line(axes[1], model.w, model.b, np.log(q / (1 - q)), linestyle="--", linewidth=1.5)


@figure(ncols=2)
def boundaries(axes: Sequence[Axes]) -> None:
    X, y = _classes(
        cloud(45, (-2.8, 0), (1.5, 0.6), 80, seed=1),
        cloud(45, (0.2, 0.9), (0.55, 0.45), 0, seed=2),
        cloud(45, (2.1, -0.8), (1.5, 0.7), 35, seed=3),
    )
    titles = ["LDA: one covariance", "QDA: one for each class"]
    for ax, shared, title in zip(axes, (True, False), titles, strict=True):
        model = gda(X, y, shared)
        plane(ax, *VIEW)
        ax.set_title(title)
        decision_regions(ax, model.scores, *VIEW, n=150)
        scatter_classes(ax, X, y, size=70)
        _densities(ax, model, [2])


@figure(ncols=2, width_ratios=[5, 4])
def separation(axes: Sequence[Axes]) -> None:
    data, bars = axes
    X, y = _classes(
        cloud(70, (0, -0.95), (1.7, 0.4), 25, seed=1),
        cloud(70, (0, 0.95), (1.7, 0.4), 25, seed=5),
    )
    plane(data, *VIEW)
    scatter_classes(data, X, y, size=75)
    special = {"PCA": pca(X, 1).axes[0], "Fisher": fisher(X, y)[0]}
    widest, best = (round(angle_of(v)) for v in special.values())
    for (name, v), reach in zip(special.items(), (5.0, -3.6), strict=True):
        axis_line(data, v, color="muted", linestyle="--", linewidth=1.5)
        x, height = reach * unit(angle_of(v))
        data.text(x + 0.4, height - 0.3, name, color="muted")
    bars.set(xlabel="projection along $w$", ylabel="count")
    edges = np.linspace(-5, 5, 31)
    angles = sorted({0, widest, 45, 60, 75, 90, best, 135, 150, 165})
    for angle in slider("angle of $w$", angles, start=widest, tour=[75, best], format="{}°"):
        w = unit(angle)
        axis_line(data, w, color="ink", linewidth=3)
        for k in range(2):
            counts, _ = np.histogram(X[y == k] @ w, edges)
            bars.stairs(counts, edges, fill=True, color=f"C{k}", alpha=0.35)
            bars.stairs(counts, edges, color=f"C{k}", linewidth=2, linestyle=["-", "--"][k])
        ratio = fisher_ratio(X, y, w)
        alt = f"At {angle} degrees the ratio of scatters is {ratio:.2f}."
        show(ratio=ratio, variance=(X @ w).var(), alt=alt)
