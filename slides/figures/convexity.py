"""Lecture 5: the shapes that a loss can have."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.linear_algebra import finite_diff, hessian
from algorithms.optimization import gd, newton
from chalkdeck import figure, show, slider
from slides.figures._drawing import grid
from slides.figures._geometry import dot, label, trail


def _slope(f: Callable[[Array], Array], x: ArrayLike) -> Array:
    """The derivative at each x of a function that acts entry by entry."""
    return finite_diff(lambda shift: f(np.asarray(x) + shift[0]), [0])[..., 0]


@figure(ncols=2, width_ratios=[3, 2])
def landscape(axes: Sequence[Axes]) -> None:
    terrain, fit = axes
    x, line = np.linspace(-3, 3, 31), np.linspace(-3, 3, 150)
    y = np.sin(3 * x) + 0.1 * np.random.default_rng(0).normal(size=31)

    def loss(theta: Array) -> float:
        return np.sum((y - np.sin(theta[..., :1] * x + theta[..., 1:])) ** 2, axis=-1)

    def grad(theta: Array) -> Array:
        return finite_diff(loss, theta)

    xx, yy, points = grid((0.8, 5.2), (-2.2, 4.6), 60)
    height, levels = np.reshape(loss(points), xx.shape), [3, 9, 15, 21, 25, 28, 31, 34, 40, 50]
    for level in levels:
        terrain.contourf(xx, yy, height, [0, level], colors=["C0"], alpha=0.07)
    terrain.contour(xx, yy, height, levels, colors="C0", linewidths=0.8, alpha=0.4)
    for name, guess, marker in (
        ("global", (3, 0), "*"),
        ("local", (4.45, 3.1), "s"),
        ("saddle", (2, 1.6), "X"),
    ):
        *_, found = newton(grad, lambda theta: hessian(loss, theta), guess, 8)
        dot(terrain, found.theta, marker=marker)
        label(terrain, found.theta, name, offset=(-10, -6))
    terrain.set(xlabel=r"frequency $\theta_1$", ylabel=r"phase $\theta_2$")
    fit.scatter(x, y, color="ink", s=55, zorder=3)
    fit.set(xlabel="$x$", ylabel="$y$", yticks=[-1, 0, 1])
    starts = {"A": (3.6, 1.4), "B": (3.7, 2.2), "C": (2.586, 2.2), "D": (2.585, 2.2)}
    for name in slider("start", list(starts), tour=["B", "C", "D"]):
        path = np.array([step.theta for step in gd(grad, starts[name], 0.004, 300)])
        trail(terrain, path, markevery=10)
        label(terrain, path[0], name, "C1", (8, 0))
        frequency, phase = path[-1]
        fit.plot(line, np.sin(frequency * line + phase), color="C1")
        end = loss(path[-1])
        show(loss=end, alt=f"From start {name}, descent ends at a loss of {end:.1f}")


@figure(ncols=2, sharey=True)
def chords(axes: Sequence[Axes]) -> None:
    functions: dict[str, Callable[[Array], Array]] = {
        "Convex": lambda u: 0.5 * (u - 0.3) ** 2 + 0.3,
        "Not convex": lambda u: 0.3 * (u**2 - 2) ** 2 + 0.25 * u + 0.9,
    }
    line, ends = np.linspace(-2.2, 2.2, 100), np.array([-1.7, 1.9])
    for ax, (title, f) in zip(axes, functions.items(), strict=True):
        ax.plot(line, f(line), color="C0")
        ax.plot(ends, f(ends), "o-", color="C2", lw=2.5, ms=9)
        ax.set(title=title, xlabel="input", ylim=(-0.4, 3.6), yticks=[])
        ax.set_xticks(ends, ["$x$", "$z$"], fontsize="large")
    axes[0].set_ylabel("value of $f$")
    label(axes[0], (0, functions["Convex"](ends).mean()), "chord", "C2", (0, 10))
    for t in slider("$t$", [0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9], start=0.8, tour=[0.65, 0.5]):
        at, gaps = ends @ [1 - t, t], []
        for ax, f in zip(axes, functions.values(), strict=True):
            chord = f(ends) @ [1 - t, t]
            ax.plot(line, f(at) + _slope(f, at) * (line - at), color="C1", ls="--", lw=2)
            ax.plot([at, at], [f(at), chord], color="ink", lw=2, ls=":")
            dot(ax, (at, chord), "C2")
            dot(ax, (at, f(at)), "C1")
            gaps.append(chord - f(at))
        alt = f"At t = {t}, chord minus function is {gaps[0]:.2f} and {gaps[1]:.2f}"
        show(convex=gaps[0], other=gaps[1], alt=alt)


@figure
def jensen(ax: Axes) -> None:
    line, mean = np.linspace(-1.2, 3.1, 100), 1.0
    ax.plot(line, np.exp(line), color="C0")
    dot(ax, (mean, np.exp(mean)), "C1")
    label(ax, (mean, np.exp(mean)), r"$f(\mathbb{E}X)$", "C1", (10, -4))
    ax.set(xlabel="$x$", ylabel="$f(x) = e^x$", ylim=(-1, 22))
    for spread in slider("spread", [0, 0.4, 0.8, 1.2, 1.6, 2], start=1.2, tour=[0, 2]):
        outcomes = mean + spread * np.array([-1, 1])
        average = np.exp(outcomes).mean()
        ax.vlines(outcomes, -1, np.exp(outcomes), color="muted", lw=1.5, ls=":")
        ax.plot(outcomes, np.exp(outcomes), "o-", color="C2", lw=2, ms=8)
        ax.plot([mean, mean], [np.exp(mean), average], color="ink", lw=4)
        dot(ax, (mean, average), "C2", "s")
        label(ax, (mean, average), r"$\mathbb{E}f(X)$", "C2", (-8, 6))
        gap = average - np.exp(mean)
        show(gap=gap, alt=f"With a spread of {spread} the gap is {gap:.2f}")


@figure(ncols=2)
def smoothness(axes: Sequence[Axes]) -> None:
    values, slopes = axes

    def f(u: Array) -> Array:
        return u**2 + 0.3 * np.cos(2 * u)

    line = np.linspace(-3, 3, 121)
    curvature = _slope(lambda u: _slope(f, u), line)
    m, M = curvature.min(), curvature.max()
    values.plot(line, f(line), color="ink", zorder=3)
    slopes.plot(line, _slope(f, line), color="ink", zorder=3)
    values.set(xlabel="$z$", ylabel="$f(z)$", xlim=(-3, 3), ylim=(-3, 10))
    slopes.set(xlabel="$z$", ylabel="$f'(z)$", xlim=(-3, 3), ylim=(-7, 7))
    values.set_title("$f$ stays between two parabolas")
    slopes.set_title("$f'$ stays inside a cone")
    for x in slider("$x$", [-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2], start=-1, tour=[0, 1.5]):
        at, away = np.array(x), line - x
        slope = _slope(f, at)
        parabolas = [f(at) + slope * away + bend / 2 * away**2 for bend in (m, M)]
        cone = [slope + bend * away for bend in (m, M)]
        for ax, (low, high), height in ((values, parabolas, f(at)), (slopes, cone, slope)):
            ax.fill_between(line, low, high, color="C0", alpha=0.1, lw=0)
            ax.plot(line, low, color="C2", lw=2, ls="--")
            ax.plot(line, high, color="C1", lw=2)
            dot(ax, (x, float(height)))
        show(m=m, M=M, alt=f"The bounds touch the function and its slope at x = {x}")
