"""Lecture 5: first- and second-order optimizers at work."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array, Labels
from algorithms.linear_algebra import eigh, finite_diff, norm
from algorithms.optimization import Step, gauss_newton, gd, newton, sgd
from algorithms.regression import ols
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow
from slides.figures._geometry import bowl, dot, label, trail

EXERCISE = np.diag([1.0, 10.0])  # the Hessian of ½(θ₁² + 10 θ₂²)


def _path(run: Iterable[Step]) -> Array:
    return np.array([step.theta for step in run])


def _quadratic(path: Array, H: Array) -> Array:
    """½ θᵀHθ at each point of a path."""
    return np.sum(path @ H * path, axis=1) / 2


def _terrain(ax: Axes, H: Array, radii: Iterable[float]) -> None:
    bowl(ax, (0, 0), H, radii)
    dot(ax, (0, 0), marker="*")
    ax.set(xlabel=r"$\theta_1$", ylabel=r"$\theta_2$", xlim=(-5, 2.5), ylim=(-2.1, 2.1))


@figure(ncols=2, width_ratios=[3, 2])
def step_size(axes: Sequence[Axes]) -> None:
    terrain, curve = axes
    H = np.diag([1.0, 5.0])
    _terrain(terrain, H, np.arange(1, 7))
    terrain.set_aspect("equal")  # so that steps leave their contours at right angles
    curve.set(xlabel="step", ylabel="loss", xlim=(-0.4, 8.4), ylim=(-0.6, 13))
    for alpha in slider(r"$\alpha$", [0.03, 0.1, 0.2, 0.33, 0.42], start=0.1, tour=[0.33, 0.42]):
        path = _path(gd(lambda theta: H @ theta, [-4.5, 0.9], alpha, 8))
        losses = _quadratic(path, H)
        for t in steps(range(len(path)), clicks=2):
            trail(terrain, path[: t + 1])
            trail(curve, np.column_stack([np.arange(t + 1), losses[: t + 1]]))
            alt = f"With α = {alpha}, the loss after {t} steps is {losses[t]:.2f}"
            show(t=t, loss=losses[t], limit=2 / eigh(H)[0][0], alt=alt)


@figure(ncols=2, width_ratios=[3, 2])
def minibatches(axes: Sequence[Axes]) -> None:
    terrain, curve = axes
    rng, n, batch, passes = np.random.default_rng(0), 100, 5, 6
    X = rng.normal(size=(n, 2)) * [1, 1.6]
    y = 1.5 * rng.normal(size=n)
    y -= X @ ols(X, y)  # puts the minimum at the origin
    H, start, each = X.T @ X / n, [-4.5, 1.6], n // batch

    def grad(theta: Array, rows: Labels) -> Array:
        return X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows)

    full = _path(gd(lambda theta: grad(theta, np.arange(n)), start, 0.12, passes))
    noisy = _path(sgd(grad, start, 0.12, passes * each, n, batch, seed=1))
    _terrain(terrain, H, np.arange(1, 6))
    curve.set(xlabel="passes over the data", ylabel="loss above the minimum", yscale="log")
    curve.set(xlim=(-0.3, passes + 0.3), ylim=(0.0001, 100))
    label(curve, (4, 25), "full batch", "C2")
    label(curve, (0, 0.003), "SGD", "C1", (2, 0))
    for t in steps(range(1, passes + 1), clicks=2):
        for path, rate, color, marker in ((noisy, each, "C1", ""), (full, 1, "C2", "s")):
            done = path[: t * rate + 1]
            progress = np.column_stack([np.arange(len(done)) / rate, _quadratic(done, H)])
            trail(terrain, done, color, marker=marker, ms=7)
            trail(curve, progress, color, marker=marker, ms=7)
        alt = f"After {t} passes, full-batch descent has made {t} steps and SGD {t * each}"
        show(full=t, noisy=t * each, n=n, batch=batch, alt=alt)


@figure(ncols=2, width_ratios=[2, 1])
def ravine(axes: Sequence[Axes]) -> None:
    terrain, curve = axes
    H = np.diag([1.0, 60.0])
    _terrain(terrain, H, np.arange(1, 12, 2))
    terrain.set(xlim=(-5, 2), ylim=(-1.5, 1.5), yticks=[-1, 0, 1])
    curve.set(xlabel="step", ylabel="distance left", xlim=(-1.5, 31.5), ylim=(-0.3, 5.1))

    def run(beta: float) -> Array:
        return _path(gd(lambda theta: H @ theta, [-4.6, 1.1], 0.031, 30, beta))

    plain = [norm(theta) for theta in run(0)]
    curve.plot(plain, color="muted", ls="--", lw=2)
    label(curve, (14, plain[14]), r"$\beta = 0$", "muted", (6, 6))
    for beta in slider(r"$\beta$", [0, 0.3, 0.5, 0.7, 0.9], tour=[0.3, 0.7, 0.9]):
        path = run(beta)
        progress = np.array([(t, norm(theta)) for t, theta in enumerate(path)])
        for t in steps(range(0, len(path), 5), clicks=1):
            trail(terrain, path[: t + 1])
            trail(curve, progress[: t + 1], marker="")
            left = progress[t, 1]
            show(t=t, left=left, alt=f"With β = {beta}, {t} steps end {left:.2f} from the minimum")


@figure(ncols=2)
def tangents(axes: Sequence[Axes]) -> None:
    values, slopes = axes

    def f(theta: Array) -> Array:
        return np.exp(theta) - 2 * theta

    def grad(theta: Array) -> Array:
        return np.exp(theta) - 2

    line = np.linspace(0, 2.7, 80)
    path = _path(newton(grad, lambda theta: np.exp([theta]), [2.4], 20))[:, 0]
    values.plot(line, f(line), color="ink")
    slopes.plot(line, grad(line), color="ink")
    slopes.axhline(0, color="muted", lw=1)
    values.set(xlabel=r"$\theta$", ylabel="$f$", ylim=(-0.3, 9), title="Minimize the parabola")
    slopes.set(xlabel=r"$\theta$", ylabel="$f'$", ylim=(-2.5, 12), title="Follow the tangent to 0")
    for t in steps(range(6)):
        here, there = path[t : t + 2]
        slope, bend, away = grad(here), np.exp(here), line - here
        bottom = f(here) - slope**2 / (2 * bend)
        values.plot(line, f(here) + slope * away + bend / 2 * away**2, color="C0", ls="--", lw=2.5)
        slopes.plot(line, slope + bend * away, color="C0", ls="--", lw=2.5)
        for ax, g, goal in ((values, f, float(bottom)), (slopes, grad, 0.0)):
            ax.plot(path[:t], g(path[:t]), "o", color="muted", ms=8)
            ax.plot([there, there], [goal, float(g(there))], color="C0", ls=":", lw=2)
            dot(ax, (there, goal), "C0", "s")
            dot(ax, (here, g(here)), "C1")
        error = abs(here - path[-1])
        show(t=t, error=error, alt=f"After {t} steps, θ is {error:.8f} from the minimum")


@figure
def summit(ax: Axes) -> None:
    line, start = np.linspace(-1.8, 4.6, 100), 1.0
    ax.plot(line, np.cos(line), color="ink")
    climb = _path(newton(lambda t: -np.sin(t), lambda t: -np.cos([t]), [start], 5))
    slide = _path(gd(lambda t: -np.sin(t), [start], 0.7, 12))
    for path, color in ((slide, "C2"), (climb, "C1")):
        points = np.column_stack([path, np.cos(path)])
        arrow(ax, points[0], points[1], color, connectionstyle="arc3,rad=-0.3", shrinkB=6)
        trail(ax, points, color, lw=0, ms=11)
    dot(ax, (start, np.cos(start)))
    label(ax, (start, np.cos(start)), "start", offset=(10, 10))
    label(ax, (climb[-1, 0], 1), "Newton", "C1", (0, 18))
    label(ax, (slide[-1, 0], -1), "gradient descent", "C2", (0, -14))
    ax.set(xlabel=r"$\theta$", ylabel=r"$\cos\theta$", ylim=(-1.4, 1.4), yticks=[-1, 0, 1])
    show(start=start)


@figure
def curve_fit(ax: Axes) -> None:
    x, line = np.linspace(0, 6, 36), np.linspace(0, 6, 150)

    def swing(theta: Array, time: Array = x) -> Array:
        return theta[0] * np.exp(-theta[1] * time) * np.cos(theta[2] * time)

    y = swing(np.array([2, 0.35, 3])) + 0.12 * np.random.default_rng(0).normal(size=len(x))
    run = gauss_newton(swing, lambda theta: finite_diff(swing, theta), y, [1.2, 0.2, 2.6], 4)
    ax.scatter(x, y, color="ink", s=70, zorder=3)
    ax.set(xlabel="time $x$", ylabel="displacement $y$")
    for t, step in steps(enumerate(run)):
        ax.vlines(x, y, swing(step.theta), color="C1", lw=2)
        ax.plot(line, swing(step.theta, line), color="C0")
        loss = norm(y - swing(step.theta)) ** 2
        show(t=t, loss=loss, alt=f"After {t} steps the squared error is {loss:.2f}")


@value
def exercise(method: str) -> Array:
    """Where one step from (1, 1) lands."""
    H = EXERCISE
    runs = {
        "gd": gd(lambda theta: H @ theta, [1, 1], 0.1, 1),
        "newton": newton(lambda theta: H @ theta, lambda _: H, [1, 1], 1),
    }
    return _path(runs[method])[-1]


@value
def exercise_limit() -> float:
    return float(2 / eigh(EXERCISE)[0][0])
