"""Lecture 7: k-means, Gaussian mixtures and EM."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from algorithms import clustering
from algorithms.arrays import Array
from algorithms.clustering import Clusters, Fit, Mixture, e_step, gmm, lower_bound, m_step
from algorithms.datasets import blobs
from chalkdeck import figure, show, steps, value
from slides.figures._drawing import (
    Limits,
    covariance_ellipse,
    decision_regions,
    dots,
    scatter_classes,
)
from slides.figures._plane import cloud, plane

STRIPES = (-6.6, 6.6), (-4.4, 4.4)
STRIPES_START = np.array([[-3.0, 2.3], [0.0, -2.3], [3.5, 0.0]])
SURE = 0.8  # a point with no responsibility above this is drawn hollow


def _even(means: Array, variance: float = 1) -> Mixture:
    """Equal weights and round components."""
    k, d = means.shape
    return Mixture(np.full(k, 1 / k), means, np.tile(variance * np.eye(d), (k, 1, 1)))


def _nearness(centers: Array, points: Array) -> Array:
    return -clustering.squared_distances(points, centers)


def _centers(ax: Axes, centers: Array) -> None:
    colors = [f"C{k}" for k in range(len(centers))]
    dots(ax, centers, s=700, marker="X", c=colors, edgecolors="ink", linewidths=3, zorder=5)


def _cells(ax: Axes, X: Array, state: Clusters, sites: Array, view: tuple[Limits, Limits]) -> None:
    decision_regions(ax, partial(_nearness, sites), *view, n=150, alpha=0.13)
    scatter_classes(ax, X, state.labels, size=85)
    _centers(ax, state.centers)


def _components(ax: Axes, X: Array, fit: Fit) -> None:
    sure = fit.q.max(axis=1) > SURE
    scatter_classes(ax, X[sure], fit.q[sure].argmax(axis=1), size=75)
    dots(ax, X[~sure], s=55, facecolors="none", edgecolors="muted")
    for k, (mean, cov) in enumerate(zip(fit.mixture.means, fit.mixture.covs, strict=True)):
        covariance_ellipse(ax, mean, cov, color=f"C{k}", linewidth=3)
        covariance_ellipse(ax, mean, cov, color=f"C{k}", fill=True, alpha=0.13, zorder=0)


def _stripes() -> Array:
    return np.vstack(
        [
            cloud(50, (-1.6, 1.2), (1.9, 0.35), 25, seed=0),
            cloud(50, (0, -0.9), (2.2, 0.35), 20, seed=1),
            cloud(25, (3.8, -2.2), (0.55, 0.55), 0, seed=2),
        ]
    )


@figure
def kmeans(ax: Axes) -> None:
    X, _ = blobs(90, spread=0.75, seed=2)
    view = (-4.6, 4.6), (-3.2, 4.2)
    plane(ax, *view)
    states = list(clustering.kmeans(X, [[-3.5, 1], [-1.5, 1], [-2, 3.3]]))
    for t, state in steps(enumerate(states)):
        # The cells stay those of the last assignment while the centers move.
        sites = states[t - t % 2].centers
        _cells(ax, X, state, sites, view)
        if t % 2:
            for old, new in zip(sites, state.centers, strict=True):
                ax.plot(*np.transpose([old, new]), color="ink", linewidth=2, zorder=4)
        move = "average" if t % 2 else "assign"
        alt = f"Round {t // 2 + 1}, {move}: the cost is {state.cost:.0f}."
        show(round=t // 2 + 1, move=move, cost=state.cost, alt=alt)


@figure(ncols=2)
def restarts(axes: Sequence[Axes]) -> None:
    X, _ = blobs(100, [[-4, 1.5], [-3, -1.7], [2.5, 1.7], [3.5, -1.5]], spread=0.6, seed=1)
    rng = np.random.default_rng(0)
    runs = [list(clustering.kmeans(X, rng.choice(X, 4, replace=False)))[-1] for _ in range(20)]
    runs.sort(key=lambda state: state.cost)
    view = (-6.0, 6.0), (-3.8, 3.8)
    for ax, state, name in ((axes[0], runs[-1], "worst"), (axes[1], runs[0], "best")):
        plane(ax, *view)
        _cells(ax, X, state, state.centers, view)
        ax.set_title(f"{name} start: cost {state.cost:.0f}")
    show(runs=len(runs), good=sum(bool(np.isclose(s.cost, runs[0].cost)) for s in runs))


@figure(nrows=2, sharex=True, height_ratios=[5, 2])
def mixture_1d(axes: Sequence[Axes]) -> None:
    top, bottom = axes
    rng = np.random.default_rng(3)
    X = np.concatenate([rng.normal(-2, 0.6, 140), rng.normal(1.5, 1.1, 260)])[:, None]
    line = np.linspace(-5, 5, 121)
    top.hist(X[:, 0], bins=30, range=(-5, 5), density=True, color="faint", histtype="stepfilled")
    top.set(ylabel="density", yticks=[0, 0.1, 0.2, 0.3])
    bottom.set(xlabel="$x$", ylabel="$q_k$", xlim=(-5, 5), ylim=(0, 1), yticks=[0, 1])
    fits = gmm(X, _even(np.array([[-0.5], [3.5]])), limit=24, tol=1e-3)
    for t, fit in steps(enumerate(fits), clicks=3):
        parts = np.exp(fit.mixture.log_joint(line[:, None]))
        q = e_step(line[:, None], fit.mixture).q
        top.plot(line, parts.sum(axis=1), color="ink", linewidth=5, alpha=0.35)
        for k in range(2):
            top.plot(line, parts[:, k], color=f"C{k}", linewidth=3, linestyle=["-", "--"][k])
        bottom.stackplot(line, q.T, colors=["C0", "C1"], alpha=0.55, linewidth=0)
        alt = f"Round {t}: the log-likelihood is {fit.log_likelihood:.0f}."
        show(round=t, likelihood=fit.log_likelihood, alt=alt)


@figure(ncols=2, width_ratios=[3, 2])
def mixture_2d(axes: Sequence[Axes]) -> None:
    data, curve = axes
    X = _stripes()
    fits = list(gmm(X, _even(STRIPES_START), tol=1e-3))
    history = [fit.log_likelihood for fit in fits]
    plane(data, *STRIPES)
    curve.plot(history, color="faint", linewidth=3)
    curve.set(xlabel="round", ylabel="log-likelihood")
    curve.locator_params(nbins=5, steps=[1, 2, 10], integer=True)
    for t, fit in steps(enumerate(fits), clicks=3):
        _components(data, X, fit)
        curve.plot(history[: t + 1], color="ink", linewidth=3, marker="o", markevery=[t])
        show(sure=SURE, alt=f"Round {t}: the log-likelihood is {fit.log_likelihood:.0f}.")


@figure(ncols=2)
def hard_and_soft(axes: Sequence[Axes]) -> None:
    X = _stripes()
    *_, hard = clustering.kmeans(X, STRIPES_START)
    *_, soft = gmm(X, _even(STRIPES_START))
    for ax, title in zip(axes, ["$k$-means", "Gaussian mixture"], strict=True):
        plane(ax, *STRIPES)
        ax.set_title(title)
    _cells(axes[0], X, hard, hard.centers, STRIPES)
    _components(axes[1], X, soft)


@figure
def bound(ax: Axes) -> None:
    """EM for one unknown: the second mean of an even mixture of N(0, 1) and N(theta, 1)."""
    X, _ = blobs(40, [[0], [3]], spread=1, seed=0)

    def model(theta: float) -> Mixture:
        return _even(np.array([[0], [theta]]))

    thetas = np.linspace(-1.6, 5, 56)
    models = [model(theta) for theta in thetas]
    likelihood = np.array([e_step(X, m).log_likelihood for m in models])
    floor = likelihood.min() - 8
    ax.plot(thetas, likelihood, color="ink", linewidth=3.5)
    ax.text(5, likelihood.max() + 3, r"$\log p(x \mid \theta)$", ha="right", fontsize="large")
    ax.set(xlabel=r"$\theta$", ylabel="log-likelihood", ylim=(floor, likelihood.max() + 12))
    frames, theta = [], -0.6
    for _ in range(3):
        q = e_step(X, model(theta)).q
        # The bound is a parabola in theta, so three points give all of it.
        parabola = np.polyfit([0, 1, 2], [lower_bound(X, model(t), q) for t in (0, 1, 2)], 2)
        frames.append(("E: the bound touches", theta, parabola))
        theta = m_step(X, q).means[1, 0]
        frames.append(("M: climb the bound", theta, parabola))
    for t, (move, theta, parabola) in steps(enumerate(frames)):
        height, truth = np.polyval(parabola, theta), e_step(X, model(theta)).log_likelihood
        for *_, earlier in frames[: t - t % 2 : 2]:
            ax.plot(thetas, np.polyval(earlier, thetas), color="C1", linewidth=1.5, alpha=0.35)
        ax.plot(thetas, np.polyval(parabola, thetas), color="C1", linewidth=3.5)
        ax.plot([theta, theta], [floor, truth], color="muted", linestyle=":", linewidth=2)
        ax.scatter([theta, theta], np.array([truth, height]), s=210, c=["ink", "C1"], zorder=4)
        alt = f"{move}. The bound is {height:.1f} and the log-likelihood {truth:.1f}."
        show(move=move, bound=height, likelihood=truth, alt=alt)


@value
def exercise_rounds() -> list[dict[str, str | float]]:
    X = np.array([[0.0], [2], [3], [10], [11]])
    rows: list[dict[str, str | float]] = []
    for t, state in enumerate(list(clustering.kmeans(X, X[:2]))[::2], start=1):
        groups = {
            "Centers": state.centers,
            "First cluster": X[state.labels == 0],
            "Second cluster": X[state.labels == 1],
        }
        cells = {name: ", ".join(f"{x:.3g}" for x in xs.ravel()) for name, xs in groups.items()}
        rows.append({"Round": str(t), **cells, "Cost": state.cost})
    return rows
