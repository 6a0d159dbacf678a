"""Lecture 7: principal components, correlation and canonical correlation."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from algorithms.arrays import Array
from algorithms.datasets import rings
from algorithms.estimation import gaussian_mle
from algorithms.projection import cca, correlation, pca, power_iteration, sequential_pca
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow, covariance_ellipse, dots, scatter_classes
from slides.figures._geometry import segments
from slides.figures._plane import angle_of, axis_line, cloud, plane, unit

TIME = np.linspace(0, 1, 40)


def _tilted() -> Array:
    return cloud(60, (0, 0), (1.7, 0.7), 30, seed=3)


def _signals() -> Array:
    """Each row is three bumps of random heights, plus noise."""
    rng = np.random.default_rng(1)
    bumps = np.exp(-(((TIME - np.array([[0.2], [0.5], [0.8]])) / 0.12) ** 2))
    heights = rng.normal(size=(200, 3)) * [1.5, 1.1, 0.8]
    heights[0] = 1.8, -1.6, 1.4
    return heights @ bumps + 0.3 * rng.normal(size=(200, len(TIME)))


@figure(ncols=2, width_ratios=[5, 4])
def shadow(axes: Sequence[Axes]) -> None:
    data, curve = axes
    X, angles = _tilted(), np.arange(0, 181, 3)
    plane(data, (-5, 5), (-3.4, 3.4))
    dots(data, X, s=85, color="C0", zorder=3)
    curve.plot(angles, (X @ unit(angles).T).var(axis=0), color="ink", linewidth=3)
    curve.set(xlabel="angle of $v$", ylabel="variance of $Xv$", ylim=(0, 3.3))
    curve.set_xticks([0, 60, 120, 180], ["0°", "60°", "120°", "180°"])
    for angle in slider("angle", range(0, 151, 15), start=120, tour=[75, 30], format="{}°"):
        v = unit(angle)
        feet, variance = np.outer(X @ v, v), (X @ v).var()
        axis_line(data, v, color="C1", linewidth=2)
        segments(data, X, feet, "muted", linewidths=1.2, alpha=0.5)
        dots(data, feet, s=75, color="C1", linewidths=0, zorder=4)
        curve.scatter(angle, variance, s=280, color="C1", zorder=3)
        lost = ((X - feet) ** 2).sum(axis=1).mean()
        alt = f"At {angle} degrees the projections have variance {variance:.2f}."
        show(kept=variance, lost=lost, total=X.var(axis=0).sum(), alt=alt)


@figure
def eigenvectors(ax: Axes) -> None:
    X = _tilted()
    axes, variances, _ = pca(X, 2)
    plane(ax, (-4.4, 4.4), (-3.5, 3.5))
    dots(ax, X, s=85, color="C0", alpha=0.6, linewidths=0)
    covariance_ellipse(ax, *gaussian_mle(X), color="muted", linewidth=1.5)
    for i, tip in enumerate(2 * np.sqrt(variances)[:, None] * axes, start=1):
        arrow(ax, (0, 0), tip, f"C{i}", linewidth=4, mutation_scale=26)
        x, y = tip * (1 + 0.5 / np.linalg.norm(tip))
        ax.text(x, y, f"$v_{i}$", color=f"C{i}", ha="center", va="center", fontsize="large")
    show(first=variances[0], second=variances[1])


@figure(ncols=2)
def scree(axes: Sequence[Axes]) -> None:
    bars, signal = axes
    X = _signals()
    components = pca(X, len(TIME))
    shares, ranks = components.variances / components.variances.sum(), np.arange(1, 9)
    bars.bar(ranks, shares[:8], color="faint")
    bars.set(xlabel="axis $i$", ylabel="share of variance", xticks=ranks)
    bars.set_yticks([0, 0.2, 0.4], ["0%", "20%", "40%"])
    signal.scatter(range(1, len(TIME) + 1), X[0], s=75, color="C0")
    signal.set(xlabel="feature $j$", ylabel="one row of $X$")
    for k in slider("axes kept $k$", ranks.tolist(), tour=[2, 3, 8]):
        rebuilt = X.mean(axis=0) + components.scores[0, :k] @ components.axes[:k]
        bars.bar(ranks[:k], shares[:k], color="C1")
        signal.plot(range(1, len(TIME) + 1), rebuilt, color="C1", linewidth=3.5)
        share = shares[:k].sum()
        show(
            k=k, d=len(TIME), share=share, alt=f"With k = {k}, {share:.0%} of the variance is kept."
        )


@figure
def power(ax: Axes) -> None:
    X = _tilted()
    mean, S = gaussian_mle(X)
    top = pca(X, 1)
    plane(ax, (-4.4, 4.4), (-3, 3.8))
    dots(ax, X, s=75, color="C0", alpha=0.45, linewidths=0)
    axis_line(ax, top.axes[0], color="muted", linestyle="--", linewidth=1.5)
    ax.text(3.7, 2.6, "$v_1$", color="muted")
    states = list(islice(power_iteration(S, unit(118)), 6))
    for t, state in steps(enumerate(states)):
        for earlier in states[:t]:
            arrow(ax, mean, 3.2 * earlier.v, "C1", alpha=0.3, linewidth=2)
        arrow(ax, mean, 3.2 * state.v, "C1", linewidth=4, mutation_scale=28)
        off = abs(angle_of(state.v) - angle_of(top.axes[0]))
        alt = f"Step {t}: the vector is {off:.1f} degrees from the first axis."
        show(t=t, off=off, variance=state.variance, best=top.variances[0], alt=alt)


@value
def deflation() -> list[dict[str, str | float]]:
    X = _signals()
    methods = {"Deflation": sequential_pca, "SVD": pca}
    return [
        {"Variance by": name, **{f"Axis {i}": v for i, v in enumerate(fit(X, 3).variances, 1)}}
        for name, fit in methods.items()
    ]


@figure(nrows=2, ncols=4, sharex=True, sharey=True)
def gallery(axes: NDArray[Any]) -> None:
    n = 120
    x, noise = cloud(n, (0, 0), (1, 1), 0, seed=2).T
    even = np.linspace(-2.4, 2.4, n)
    circle, radius = rings(2 * n, noise=0.12)
    samples = [(x, rho * x + np.sqrt(1 - rho**2) * noise) for rho in (0.95, 0.6, 0, -0.8)]
    samples += [
        (even, even**2 * 0.7 - 2 + 0.2 * noise),
        (even, 1.8 * np.cos(even * np.pi / 1.2) + 0.2 * noise),
        (even, even * (-1) ** np.arange(n) * 0.9 + 0.15 * noise),
        tuple(circle[radius == 1].T),
    ]
    for i, (ax, (u, v)) in enumerate(zip(axes.flat, samples, strict=True)):
        ax.scatter(u, v, s=35, color="C0" if i < 4 else "C1", linewidths=0)
        rho = round(correlation(u, v), 2) + 0.0  # adding 0 turns -0 into 0
        ax.set(title=rf"$\rho = {rho:.2f}$", xlabel="$x$", ylabel="$y$", xticks=[], yticks=[])
        ax.label_outer()


@figure(ncols=3)
def views(axes: Sequence[Axes]) -> None:
    rng = np.random.default_rng(5)
    shared, own_x, own_y, noise_x, noise_y = rng.normal(size=(5, 90))
    X = np.column_stack([1.6 * own_x, 0.6 * shared + 0.12 * noise_x]) @ unit([30, 120])
    Y = np.column_stack([1.6 * own_y, 0.6 * shared + 0.12 * noise_y]) @ unit([-40, 50])
    X, Y = X - X.mean(axis=0), Y - Y.mean(axis=0)
    pairs = cca(X, Y)
    directions = {"PCA": (pca(X, 1).axes[0], pca(Y, 1).axes[0]), "CCA": (pairs.a[0], pairs.b[0])}
    for ax, view, name in ((axes[0], X, "x"), (axes[1], Y, "y")):
        plane(ax, (-4.2, 4.2), (-4.2, 4.2), name)
        scatter_classes(ax, view, shared > 0, size=75)
        ax.set_title(f"view ${name.upper()}$")
    plane(axes[2], (-3.2, 3.2), (-3.2, 3.2))
    axes[2].set(title="paired scores", xlabel="$Xa$", ylabel="$Yb$")
    for method in slider("directions from", list(directions), tour=["CCA"]):
        a, b = directions[method]
        for ax, direction, name in ((axes[0], a, "$a$"), (axes[1], b, "$b$")):
            tip = 3.4 * direction / np.linalg.norm(direction)
            arrow(ax, (0, 0), tip, linewidth=3.5)
            x, y = 1.08 * tip + [0.3, 0.45]
            ax.text(x, y, name, ha="center", va="center")
        scores = np.column_stack([X @ a, Y @ b])
        scatter_classes(axes[2], scores / scores.std(axis=0), shared > 0, size=75)
        rho = correlation(X @ a, Y @ b)
        show(rho=rho, alt=f"Along the {method} directions the scores have correlation {rho:.2f}.")
