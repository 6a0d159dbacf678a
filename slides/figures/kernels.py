"""Lecture 6: lifting, kernels, and regression with them."""

from collections.abc import Sequence
from math import comb

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from algorithms.arrays import Array
from algorithms.datasets import noisy_sine, rings
from algorithms.kernels import kernel, kernel_ridge, local_weights, nadaraya_watson
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import scatter_classes
from slides.figures._geometry import dot, label, segments, sheet, view


def _lift(X: Array) -> Array:
    return np.column_stack([X, np.sum(X**2, axis=1)])


def _sorted_rings(n: int) -> tuple[Array, Array]:
    """The inner ring and then the outer, each in order of angle."""
    X, y = rings(n, noise=0.1, seed=1)
    order = np.lexsort([np.arctan2(X[:, 1], X[:, 0]), y])
    return X[order], y[order].astype(float)


def _gram_axes(ax: Axes, n: int) -> None:
    ax.set_xticks([n / 4, 3 * n / 4], ["inner", "outer"])
    ax.set_yticks([n / 4, 3 * n / 4], ["inner", "outer"], rotation=90, va="center")
    ax.set(xlabel="example $j$", ylabel="example $i$", xlim=(-0.5, n - 0.5), ylim=(n - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.axhline((n - 1) / 2, color="muted", lw=1)
    ax.axvline((n - 1) / 2, color="muted", lw=1)


def _gram(ax: Axes, K: Array) -> None:
    """Blue for positive entries and orange for negative ones, deeper for larger."""
    pixels = np.where(K[..., None] < 0, to_rgba("C1"), to_rgba("C0"))
    pixels[..., 3] = np.abs(K) / np.abs(K).max()
    ax.imshow(pixels, interpolation="none")


@figure(ncols=2)
def lifting(axes: Sequence[Axes]) -> None:
    flat, solid = axes
    X, y = rings(90, noise=0.11, seed=1)
    lifted = _lift(X)
    cut = (lifted[y == 0, 2].max() + lifted[y == 1, 2].min()) / 2
    square = 2.4 * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
    scatter_classes(flat, X, y, size=100)
    flat.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
    floor, top = view(square, tilt=10), view(square[0] + [0, 0, 5.5], tilt=10)
    sheet(solid, floor, "muted")
    segments(solid, [floor[0]], [top], "muted", linewidths=1.5)
    label(solid, floor[:2].mean(axis=0), "$x_1$", offset=(-4, -4))
    label(solid, floor[1:3].mean(axis=0), "$x_2$", offset=(10, -2))
    label(solid, top, "$x_1^2 + x_2^2$", offset=(0, 2))
    solid.set(xlim=(-3.9, 3.6), ylim=(-1.1, 6.4))
    solid.set_axis_off()
    stages = [
        (0, False, "Both rings lie on the floor"),
        (0.5, False, "The outer ring rises faster"),
        (1, False, "The outer ring stands above the inner one"),
        (1, True, "A plane separates the lifted rings; in the input it is a circle"),
    ]
    for height, divided, alt in steps(stages):
        scatter_classes(solid, view(lifted * [1, 1, height], tilt=10), y, size=80)
        if divided:
            sheet(solid, view(square + np.array([0, 0, cut]), tilt=10), "C2")
            angle = np.linspace(0, 2 * np.pi, 80)
            flat.plot(np.sqrt(cut) * np.cos(angle), np.sqrt(cut) * np.sin(angle), color="C2")
        show(alt=alt)


@figure(ncols=2)
def gram(axes: Sequence[Axes]) -> None:
    X, _ = _sorted_rings(40)
    for ax, features, title in zip(axes, (X, _lift(X)), ("Raw inputs", "Lifted"), strict=True):
        _gram(ax, features @ features.T)
        _gram_axes(ax, len(X))
        ax.set_title(title)


@value
def monomials(d: int) -> list[list[str]]:
    """How many features the polynomial kernel of each degree stands for."""
    degrees = range(1, 6)
    return [
        ["Degree", *map(str, degrees)],
        [f"Features from {d} inputs", *(f"{comb(d + p, p):,}" for p in degrees)],
    ]


@figure(ncols=2, width_ratios=[3, 2])
def similarity(axes: Sequence[Axes]) -> None:
    profile, matrix = axes
    X, _ = _sorted_rings(60)
    line = np.linspace(-4, 4, 161)
    profile.set(xlabel="$x - z$", ylabel="similarity $k(x, z)$", ylim=(0, 1.05), xlim=(-4, 4))
    _gram_axes(matrix, len(X))
    for gamma in slider(r"$\gamma$", [0.03, 0.1, 0.3, 1, 3, 10, 30], start=1, tour=[0.03, 30]):
        bump = kernel(line[:, None], [[0]], gamma=gamma)[:, 0]
        profile.fill_between(line, bump, color="C0", alpha=0.15, lw=0)
        profile.plot(line, bump, color="C0")
        K = kernel(X, X, gamma=gamma)
        _gram(matrix, K)
        show(alt=f"At γ = {gamma} the mean similarity is {K.mean():.2f}")


def _sine(ax: Axes) -> tuple[Array, Array, Array]:
    """Draw the true curve, and return inputs (n, 1), targets and queries (m, 1)."""
    x, y = noisy_sine(45, noise=0.25, seed=5)
    line = np.linspace(0, 2 * np.pi, 200)
    ax.plot(line, np.sin(line), color="muted", ls="--", lw=2)
    ax.set(xlabel="$x$", ylabel="$y$", ylim=(-1.8, 1.8), yticks=[-1, 0, 1])
    return x[:, None], y, line[:, None]


@figure
def ridge_fit(ax: Axes, lam: float = 0.1) -> None:
    X, y, Z = _sine(ax)
    ax.scatter(X, y, color="ink", s=70, zorder=3)
    for gamma in slider(r"$\gamma$", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100], tour=[0.3, 100]):
        fitted = kernel_ridge(X, y, Z, lam, gamma)
        ax.plot(Z, fitted, color="C0")
        error = np.mean((fitted - np.sin(Z[:, 0])) ** 2)
        show(lam=lam, error=error, alt=f"At γ = {gamma} the fit errs by {error:.3f}")


@figure(nrows=2, sharex=True, height_ratios=[3, 1])
def averaging(axes: Sequence[Axes], query: float = 1.7) -> None:
    fit, shares = axes
    X, y, Z = _sine(fit)
    fit.set_xlabel("")
    shares.set(xlabel="$x$", ylabel="weight", yticks=[])
    for ax in axes:
        ax.axvline(query, color="C1", lw=1.5, ls=":")
    fit.scatter(X, y, color="ink", s=40, zorder=3)
    for h in slider("$h$", [0.05, 0.1, 0.2, 0.35, 0.6, 1, 2], start=0.35, tour=[0.05, 2]):
        weights = local_weights(X, [[query]], h)[0]
        fit.scatter(X, y, s=5000 * weights, color="C1", alpha=0.3, linewidths=0)
        fit.plot(Z, nadaraya_watson(X, y, Z, h), color="C0")
        dot(fit, (query, weights @ y), "C1", "D")
        shares.vlines(X[:, 0], 0, weights / weights.max(), color="C1", lw=3)
        show(alt=f"At h = {h} the largest weight is {weights.max():.0%} of the total")
