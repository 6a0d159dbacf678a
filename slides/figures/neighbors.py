"""Lecture 11: nearest neighbors."""

from collections.abc import Sequence
from functools import partial
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from algorithms.arrays import Array, Labels
from algorithms.baselines import error_rate
from algorithms.datasets import blobs, moons
from algorithms.neighbors import distances, knn
from chalkdeck import figure, show, slider
from slides.figures._drawing import decision_regions, scatter_classes
from slides.figures._partitions import XLIM, YLIM, moon_axes, noisy_moons


@figure
def poll(ax: Axes) -> None:
    X, y = blobs(30, [[-0.8, 0], [0.8, 0]], spread=0.8, seed=3)
    query = np.array([[0.28, 0.32]])
    apart = distances(query, X)[0]
    scatter_classes(ax, X, y, size=170)
    ax.scatter(query[:, 0], query[:, 1], s=500, marker="*", color="ink", zorder=4)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", xlim=(-1.7, 2.5), ylim=(-1.5, 1.5), aspect="equal")
    for k in slider("$k$", [1, 3, 5, 7, 9], tour=[3, 9]):
        nearest = apart.argsort()[:k]
        ax.add_patch(
            Circle((query[0, 0], query[0, 1]), apart[nearest].max(), fc=("muted", 0.1), ec="muted")
        )
        for i in nearest:
            ax.plot(*np.c_[query[0], X[i]], color=f"C{y[i]}", lw=2)
        circles, squares = np.bincount(y[nearest], minlength=2)
        winner = ["circle", "square"][knn(X, y, query, k)[0]]
        alt = f"The {k} nearest points vote for {winner}"
        show(circles=circles, squares=squares, winner=winner, alt=alt)


@figure
def regions(ax: Axes) -> None:
    (X, y), (Z, truth) = noisy_moons(120, seed=2), noisy_moons(1000, seed=99)
    scatter_classes(ax, X, y, size=90)
    moon_axes(ax)
    for k in slider("$k$", [1, 3, 9, 25, 51, 101], tour=[9, 101]):
        decision_regions(ax, partial(knn, X, y, k=k), XLIM, YLIM, n=130)
        train, held_out = error_rate(y, knn(X, y, X, k)), error_rate(truth, knn(X, y, Z, k))
        alt = f"Regions for k = {k}, with validation error {held_out:.0%}"
        show(train=train, held_out=held_out, alt=alt)


@figure(ncols=2)
def units(axes: Sequence[Axes], k: int = 5) -> None:
    (X, y), (Z, truth) = moons(100, seed=1), moons(1000, seed=99)
    for ax, scale, name in zip(axes, [1, 100], ["Same units", "$x_1$ times 100"], strict=True):

        def predict(points: Array, scale: int = scale) -> Labels:
            return knn(X * [scale, 1], y, points * [scale, 1], k)

        decision_regions(ax, predict, XLIM, YLIM)
        scatter_classes(ax, X, y, size=90)
        moon_axes(ax, f"{name}: test error {error_rate(truth, predict(Z)):.0%}")
        ax.set_xticks([-1, 0, 1, 2], [f"{scale * t}".replace("-", "−") for t in (-1, 0, 1, 2)])


@figure
def bound(ax: Axes) -> None:
    best = np.linspace(0, 0.5, 50)
    worst = 2 * best * (1 - best)
    ax.fill_between(best, best, worst, color="C0", alpha=0.12, lw=0)
    ax.plot(best, worst, color="C0")
    ax.plot(best, best, color="muted")
    for seed, risk in enumerate([0.03, 0.1, 0.17, 0.24, 0.31, 0.38]):
        gap = NormalDist().inv_cdf(1 - risk)  # unit Gaussians at ±gap have this Bayes error
        X, y = blobs(3000, [[-gap], [gap]], spread=1, seed=seed)
        error = error_rate(y[1000:], knn(X[:1000], y[:1000], X[1000:], 1))
        ax.plot(risk, error, "o", color="C1", ms=12)
    ax.text(0.2, 0.38, "$2R^*(1 - R^*)$", color="C0", ha="right")
    ax.text(0.3, 0.25, "$R^*$", color="muted")
    ax.text(0.49, 0.05, "dots: 1-NN, measured", color="C1", ha="right")
    ax.set(xlabel="Bayes error $R^*$", ylabel="test error", xlim=(0, 0.5), ylim=(0, 0.52))


@figure
def concentration(ax: Axes, n: int = 500) -> None:
    edges = np.linspace(0, 2.5, 51)
    ax.set(xlabel="distance ÷ mean distance", ylabel="pairs, relative to the peak", xlim=(0, 2.5))
    for d in slider("$d$", [2, 3, 5, 10, 30, 100, 500], tour=[10, 100, 500]):
        points = np.random.default_rng(0).random((n + 20, d))
        apart = distances(points[n:], points[:n])
        counts, _ = np.histogram(apart / apart.mean(), edges)
        ax.stairs(counts / counts.max(), edges, fill=True, fc=("C0", 0.3), ec="C0", lw=3)
        ratio = (apart.min(axis=1) / apart.max(axis=1)).mean()
        show(n=n, ratio=ratio, alt=f"In {d} dimensions, nearest over farthest is {ratio:.0%}")
