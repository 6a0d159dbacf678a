"""Lecture 6: the lasso, coordinate descent and greedy pursuit."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import comb

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array
from algorithms.linear_algebra import norm
from algorithms.regression import ols, ridge
from algorithms.sparsity import coordinate_descent, elastic_net, lasso, mp, omp, soft
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow, covariance_ellipse, grid
from slides.figures._geometry import bowl, dot, label, segments, trail

EXERCISE = np.array([3, -0.5, 1.5])  # OLS weights on orthonormal columns


def _problem(correlation: float, best: Sequence[float]) -> tuple[Array, Array]:
    """Two unit columns at a given correlation, and the y that `best` fits exactly."""
    X = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T.astype(float)
    return X, X @ best


def _constrained(
    fit: Callable[[Array, Array, float], Array], X: Array, y: Array, p: int, radius: float
) -> Array:
    """The penalized fit whose p-norm is `radius`, by bisection on λ."""
    low, high = 0.0, 16.0
    for _ in range(14):
        lam = (low + high) / 2
        w = fit(X, y, lam)
        low, high = (lam, high) if norm(w, p) > radius else (low, lam)
    return w


@value
def subset_digits(d: int, k: int) -> int:
    return len(str(comb(d, k)))


@figure(ncols=2, sharey=True)
def balls(axes: Sequence[Axes]) -> None:
    X, y = _problem(0.35, [2.3, 0.8])
    best, angle = ols(X, y), np.linspace(0, 2 * np.pi, 81)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    diamond = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    for ax, title in zip(
        axes, (r"Lasso: the $\ell_1$ ball", r"Ridge: the $\ell_2$ ball"), strict=True
    ):
        ax.axhline(0, color="muted", lw=1)
        ax.axvline(0, color="muted", lw=1)
        bowl(ax, best, X.T @ X, [0.4, 0.8, 1.2, 1.6, 2])
        dot(ax, best, marker="*")
        label(ax, best, "OLS", offset=(10, 4))
        ax.set(title=title, xlabel="$w_1$", aspect="equal", xlim=(-2.6, 4.8), ylim=(-2, 3))
    axes[0].set_ylabel("$w_2$")
    for radius in slider("radius", [0.4, 0.7, 1, 1.3, 1.6, 1.9], start=1.3, tour=[1.9, 0.7]):
        fits = _constrained(lasso, X, y, 1, radius), _constrained(ridge, X, y, 2, radius)
        for ax, ball, w in zip(axes, (diamond, circle), fits, strict=True):
            ax.fill(*(radius * ball).T, color="C1", alpha=0.18, lw=0)
            ax.fill(*(radius * ball).T, edgecolor="C1", fill=False, lw=2.5)
            covariance_ellipse(ax, best, np.linalg.inv(X.T @ X), norm(y - X @ w), "C0")
            dot(ax, w)
        alt = f"At radius {radius}, w₂ is {fits[0][1]:.2f} for lasso and {fits[1][1]:.2f} for ridge"
        show(lasso=fits[0][1], ridge=fits[1][1], alt=alt)


@figure
def paths(ax: Axes) -> None:
    rng = np.random.default_rng(2)
    X = rng.normal(size=(40, 6))
    X[:, 1] = 0.8 * X[:, 0] + 0.6 * X[:, 1]
    X /= np.linalg.norm(X, axis=0)
    y = X @ [3, 1.2, -2, 0, 0, 0] + 0.3 * rng.normal(size=40)
    penalties, unpenalized = np.geomspace(0.05, 50, 40), ols(X, y)
    ax.axhline(0, color="faint", lw=1.5)
    for j in range(3):
        label(ax, (penalties[0], unpenalized[j]), f"$w_{j + 1}$", f"C{j}", (-6, 0))
    ax.set(
        xscale="log", xlabel=r"penalty $\lambda_1 + \lambda_2$", ylabel="weight", xlim=(0.02, 50)
    )
    ax.margins(y=0.1)
    ax.set_xticks([0.1, 1, 10], ["0.1", "1", "10"])
    for mix in slider(r"$\ell_1$ share", [0, 0.25, 0.5, 0.75, 1], tour=[0.5, 1]):
        fits = [unpenalized]
        for lam in penalties:
            fits.append(elastic_net(X, y, mix * lam, (1 - mix) * lam, start=fits[-1]))
        weights = np.array(fits[1:])
        ax.plot(penalties, weights[:, 3:], color="muted", lw=2)
        for j in range(3):
            ax.plot(penalties, weights[:, j], color=f"C{j}")
        kept = int(np.count_nonzero(elastic_net(X, y, 2 * mix, 2 * (1 - mix))))
        show(kept=kept, alt=f"With an ℓ1 share of {mix}, a penalty of 2 keeps {kept} weights")
    ax.axvline(2, color="muted", lw=1.5, ls=":")


@figure
def shrinkage(ax: Axes, lam: float = 2) -> None:
    w = np.linspace(-3, 3, 61)
    for shrunk, name, color, dashes in (
        (w, "OLS", "muted", ":"),
        (w / (1 + lam), "ridge", "C0", "--"),
        (soft(w, lam / 2), "lasso", "C1", "-"),
    ):
        ax.plot(w, shrunk, color=color, ls=dashes)
        label(ax, (w[-1], shrunk[-1]), name, color, (6, 0))
    ax.set(xlabel="OLS weight", ylabel="penalized weight", xlim=(-3, 4.3))
    show(lam=lam)


@figure
def zigzag(ax: Axes, lam: float = 1.2) -> None:
    X, y = _problem(0.75, [2.6, 0.1])
    xx, yy, points = grid((-1.2, 3), (-0.7, 3), 75)
    cost = np.sum((y - points @ X.T) ** 2, axis=1) + lam * np.abs(points).sum(axis=1)
    levels = cost.min() + np.array([0.3, 0.6, 0.9, 1.2, 1.5, 1.9, 2.3, 2.7]) ** 2
    for level in levels:
        ax.contourf(xx, yy, cost.reshape(xx.shape), [0, level], colors=["C0"], alpha=0.06)
    ax.contour(xx, yy, cost.reshape(xx.shape), levels, colors="C0", linewidths=1, alpha=0.4)
    ax.axhline(0, color="muted", lw=1)
    ax.axvline(0, color="muted", lw=1)
    dot(ax, lasso(X, y, lam), marker="*")
    ax.set(xlabel="$w_1$", ylabel="$w_2$")
    path = np.array([fit.w for fit in islice(coordinate_descent(X, y, lam, start=[-0.9, 2.6]), 30)])
    arrival = np.isclose(path, path[-1]).all(axis=1).argmax()
    for t in steps(range(arrival + 1), clicks=4):
        trail(ax, path[: t + 1])
        w1, w2 = path[t]
        show(w1=w1, w2=w2, alt=f"After {t} updates the weights are {w1:.2f} and {w2:.2f}")


@figure
def stall(ax: Axes) -> None:
    xx, yy, _ = grid((-1, 2.2), (-1, 2.2), 65)
    cost = np.abs(xx - yy) + 0.1 * (xx + yy - 2) ** 2
    levels = [0.1, 0.4, 0.8, 1.3, 1.9, 2.6]
    for level in levels:
        ax.contourf(xx, yy, cost, [-1, level], colors=["C0"], alpha=0.07)
    ax.contour(xx, yy, cost, levels, colors="C0", linewidths=1, alpha=0.5)
    for direction in 0.6 * np.vstack([np.eye(2), -np.eye(2)]):
        arrow(ax, (0, 0), direction, "C1")
    dot(ax, (0, 0), "C1")
    dot(ax, (1, 1), marker="*")
    label(ax, (0, 0), "stuck", "C1", (10, -10))
    label(ax, (1, 1), "minimum", offset=(10, -8))
    ax.set(xlabel="$a$", ylabel="$b$", aspect="equal", xticks=[-1, 0, 1, 2], yticks=[-1, 0, 1, 2])


@figure
def pursuit(ax: Axes) -> None:
    angles = np.radians([0, 45])
    X, y = np.array([np.cos(angles), np.sin(angles)]), np.array([0.9, 2.6])
    for j, column in enumerate(X.T):
        segments(ax, [-1.9 * column], [3.9 * column], "faint", linewidths=1.5, zorder=0)
        arrow(ax, (0, 0), column, "ink", zorder=6)
        label(ax, column, f"$x_{j + 1}$", offset=(4, -8))
    dot(ax, y, marker="*")
    label(ax, y, "$y$", offset=(-10, 6))
    ax.set(aspect="equal", xlim=(-0.7, 2.9), ylim=(-0.45, 2.95))
    ax.set_axis_off()
    fits = list(mp(X, y, 6))
    reached = np.array([X @ fit.w for fit in fits])
    for t, fit in steps(enumerate(fits), clicks=3):
        ax.plot(*reached[: t + 1].T, "o-", color="C0", ms=7)
        left = norm(fit.residual)
        arrow(ax, reached[t], y, "C1", shrinkB=7)
        if left > 0.7:
            label(ax, (reached[t] + y) / 2, "$r$", "C1", (-10, 0))
        show(t=t, left=left, alt=f"After {t} picks the residual has length {left:.2f}")


@figure(ncols=2, width_ratios=[3, 2])
def race(axes: Sequence[Axes], picks: int = 8) -> None:
    weights, curve = axes
    X = np.random.default_rng(4).normal(size=(14, 24))
    X /= np.linalg.norm(X, axis=0)
    truth, columns = np.zeros(24), np.arange(1, 25)
    truth[[3, 9, 14, 20]] = [2, -1.6, 1.3, 1.7]
    runs = [list(method(X, X @ truth, picks)) for method in (mp, omp)]
    weights.bar(columns, truth, width=0.9, color="muted", alpha=0.3)
    weights.axhline(0, color="muted", lw=1)
    weights.set(xlabel="column $j$ (bars: the truth)", ylabel="weight $w_j$")
    curve.set(xlabel="picks", ylabel="residual length", xlim=(-0.4, picks + 0.4))
    curve.text(0.95, 0.9, "MP (squares)", color="C1", ha="right", transform=curve.transAxes)
    curve.text(0.95, 0.78, "OMP", color="C0", ha="right", transform=curve.transAxes)
    for t in steps(range(picks + 1), clicks=4):
        left = []
        for run, color, marker, shift in zip(runs, ("C1", "C0"), "so", (-0.2, 0.2), strict=True):
            done = run[: t + 1]
            w, lengths = done[-1].w, [norm(fit.residual) for fit in done]
            weights.vlines(columns[w != 0] + shift, 0, w[w != 0], color=color, lw=2)
            weights.plot(columns[w != 0] + shift, w[w != 0], marker, color=color, ms=10)
            curve.plot(lengths, marker=marker, color=color, ms=10, lw=2.5)
            left.append(lengths[-1])
        alt = f"After {t} picks, MP leaves {left[0]:.2f} and OMP {left[1]:.2f}"
        show(t=t, mp=left[0], omp=left[1], alt=alt)


@value
def exercise(method: str) -> Array:
    """The weights at λ = 2."""
    return {"lasso": lasso, "ridge": ridge}[method](np.eye(3), EXERCISE, 2) + 0.0  # no −0


@value
def exercise_limit() -> float:
    """The least λ at which the lasso drops every weight."""
    return 2 * norm(EXERCISE, np.inf)
