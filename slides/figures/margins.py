"""Lecture 9: the perceptron, support vector machines, their losses, and duality."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from numpy.linalg import norm

from algorithms.arrays import Array
from algorithms.classifiers import logistic
from algorithms.datasets import blobs
from algorithms.margins import Bound, Machine, dual_qp, losses, perceptron, svm
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow, scatter_classes
from slides.figures._geometry import segments
from slides.figures._plane import band, level_line, plane, ring, sides

VIEW = (-4.6, 4.6), (-3.5, 3.5)


def _separable() -> tuple[Array, Array]:
    X, y = blobs(30, [[-2, -1], [2, 1]], spread=0.9, seed=696)
    return X, 2.0 * y - 1


def _overlapping() -> tuple[Array, Array]:
    X, y = blobs(36, [[-1.5, -0.7], [1.5, 0.7]], spread=1.1, seed=91)
    return X, 2.0 * y - 1


def _data(ax: Axes, X: Array, y: Array) -> None:
    plane(ax, *VIEW)
    scatter_classes(ax, X, y, size=160)


def _street(ax: Axes, X: Array, machine: Machine) -> None:
    band(ax, machine.w, machine.b, -1, 1, color="C2", alpha=0.14)
    level_line(ax, machine.w, machine.b)
    for level in (-1, 1):
        level_line(ax, machine.w, machine.b, level, color="C2", linestyle="--", linewidth=2)
    ring(ax, X[machine.lam > 0])


def _worked(lam: float) -> Bound:
    """The dual function of: minimize x^2 subject to x >= 1."""
    return dual_qp([[2]], [0], [[-1]], [-1], [lam])


@figure
def updates(ax: Axes) -> None:
    X, y = blobs(24, [[-0.8, -1.2], [2.0, 1.0]], spread=0.85, seed=483)
    signs = 2.0 * y - 1
    _data(ax, X, signs)
    for t, state in steps(enumerate(perceptron(X, signs), start=1)):
        wrong = signs * (X @ state.w + state.b) <= 0
        normal = state.w / norm(state.w)
        foot = -state.b * normal / norm(state.w) + 2 * np.array([normal[1], -normal[0]])
        sides(ax, state.w, state.b)
        arrow(ax, foot, foot + normal, linewidth=3.5)
        ring(ax, X[state.row])
        alt = f"After update {t}, {wrong.sum()} points are on the wrong side."
        show(t=t, wrong=int(wrong.sum()), alt=alt)


@figure
def separators(ax: Axes, runs: int = 6) -> None:
    X, y = _separable()
    _data(ax, X, y)
    rng = np.random.default_rng(0)
    for _ in range(runs):
        order = rng.permutation(len(X))
        *_, last = perceptron(X[order], y[order])
        level_line(ax, last.w, last.b, color="C5", linewidth=2.5, alpha=0.8)
    show(runs=runs)


@figure(ncols=2)
def failures(axes: Sequence[Axes]) -> None:
    cycling, growing = axes
    X, y = _overlapping()
    wrong = [(y * (X @ s.w + s.b) <= 0).sum() for s in islice(perceptron(X, y), 80)]
    cycling.plot(range(1, len(wrong) + 1), wrong, color="C5", linewidth=3)
    cycling.set(title="perceptron, overlapping classes", xlabel="update", ylabel="points wrong")
    cycling.set_ylim(bottom=0)
    X, y = _separable()
    lengths = [norm(state.w) for state in islice(logistic(X, y > 0), 16)]
    growing.plot(lengths, color="C2", linewidth=3, marker="o")
    growing.set(title="logistic, separable classes", xlabel="Newton step")
    growing.set_ylabel(r"$\Vert w\Vert$")


@figure
def distance(ax: Axes) -> None:
    X, y = _separable()
    *_, machine = svm(X, y)
    w, b = machine.w, machine.b
    normal, along = w / norm(w), np.array([-w[1], w[0]]) / norm(w)
    plane(ax, *VIEW)
    sides(ax, w, b)
    base = -b * w / (w @ w) - 2 * along
    arrow(ax, base, base + 1.5 * normal, "C5", linewidth=3.5)
    ax.annotate("$w$", base + 1.65 * normal, color="C5", va="center", fontsize="large")
    x = base + 3.2 * along + 3.4 * normal
    f = w @ x + b
    foot = x - f * w / (w @ w)
    ax.plot(*np.transpose([x, foot]), color="C1", linewidth=3.5)
    corner = foot + 0.3 * np.array([normal, normal - along, -along])
    ax.plot(*corner.T, color="ink", linewidth=1.5)
    ax.scatter([x[0], foot[0]], [x[1], foot[1]], s=180, c=["C1", "ink"], zorder=4)
    ax.text(x[0] + 0.25, x[1], "$x$", color="C1", va="center", fontsize="large")
    ax.text(foot[0] - 0.25, foot[1] - 0.1, "$x_0$", ha="right", va="top", fontsize="large")
    ax.annotate(
        r"$|f|\,/\,\Vert w\Vert$",
        (x + foot) / 2 + 0.7 * along,
        color="C1",
        ha="center",
        fontsize="large",
    )
    ax.text(-4.3, 2.8, "$f < 0$", color="C0")
    ax.text(4.3, -3.1, "$f > 0$", color="C1", ha="right")


@figure
def support(ax: Axes) -> None:
    X, y = _separable()
    *_, machine = svm(X, y)
    _data(ax, X, y)
    _street(ax, X, machine)
    show(n=len(X), vectors=np.count_nonzero(machine.lam), margin=1 / norm(machine.w))


@figure
def slacks(ax: Axes) -> None:
    X, y = _overlapping()
    _data(ax, X, y)
    for C in slider("$C$", [0.02, 0.05, 0.1, 0.3, 1, 3, 10, 100], start=100, tour=[1, 0.1, 0.02]):
        *_, machine = svm(X, y, C)
        w, b = machine.w, machine.b
        slack = losses(y * (X @ w + b))["hinge"]
        inside = slack > 1e-6
        _street(ax, X, machine)
        ends = X + np.outer(y * slack, w) / (w @ w)
        segments(ax, X[inside], ends[inside], "C3", linewidths=3)
        vectors, margin = np.count_nonzero(machine.lam), 1 / norm(w)
        alt = f"With C = {C} the margin is {margin:.2f}, with {vectors} support vectors."
        show(margin=margin, vectors=vectors, slack=slack.sum(), alt=alt)


@figure
def loss_curves(ax: Axes) -> None:
    m = np.union1d(np.linspace(-2, 3, 101).round(2), [1e-6])
    looks = {
        "0-1": ("ink", "-"),
        "perceptron": ("C0", "-"),
        "hinge": ("C1", "-"),
        "log": ("C2", "--"),
        "exponential": ("C3", "-."),
        "squared": ("C5", ":"),
    }
    ax.axvspan(-2, 0, color="faint", alpha=0.35, linewidth=0)
    ax.set(xlabel="$y f$", ylabel="loss", xlim=(-2, 3), ylim=(-0.1, 4))
    ax.text(-1.85, 0.2, "wrong", color="muted")
    curves = losses(m)
    for i, (name, (color, style)) in steps(enumerate(looks.items()), keep=True):
        height = 3.8 - 0.35 * i  # the key grows with the curves
        ax.plot(m, curves[name], color=color, linestyle=style, linewidth=3.5)
        ax.plot([0.15, 0.6], [height, height], color=color, linestyle=style, linewidth=3.5)
        ax.text(0.72, height, name, color=color, va="center")
        show(alt=f"The {name} loss is added.")


@figure(ncols=2)
def influence(axes: Sequence[Axes], C: float = 1) -> None:
    """A point's area grows with the slope of its loss: how hard it pulls on w."""
    X, y = _overlapping()
    *_, machine = svm(X, y, C)
    *_, model = logistic(X, y > 0, lam=1 / C)
    pulls = machine.lam / C, model.posterior(X)[np.arange(len(X)), (y < 0).astype(int)]
    titles = "hinge loss: SVM", "log loss: logistic regression"
    for ax, (w, b), pull, title in zip(
        axes, [(machine.w, machine.b), (model.w, float(model.b))], pulls, titles, strict=True
    ):
        plane(ax, (-4.6, 4.6), (-3.1, 3.1))
        ax.set_title(title)
        level_line(ax, w, b)
        ax.scatter(
            X[pull == 0, 0], X[pull == 0, 1], s=55, marker="x", color="muted", linewidths=1.2
        )
        scatter_classes(ax, X[pull > 0], y[pull > 0], size=40 + 560 * pull[pull > 0])
    show(n=len(X), vectors=np.count_nonzero(machine.lam))


@figure(ncols=2)
def lower_bounds(axes: Sequence[Axes]) -> None:
    primal, dual = axes
    x, lams = np.linspace(-1, 2.6, 73), np.linspace(0, 4, 41)
    primal.axvspan(1, x[-1], color="C2", alpha=0.12, linewidth=0)
    primal.text(1.8, -0.5, "feasible", color="C2", ha="center")
    primal.plot(x, x**2, color="ink", linewidth=3)
    primal.text(1.5, 2.6, "$x^2$", ha="right", fontsize="large")
    primal.set(xlabel="$x$", ylabel=r"$L(x, \lambda)$", xlim=(x[0], x[-1]), ylim=(-0.7, 3))
    dual.plot(lams, [_worked(lam).value for lam in lams], color="C1", linewidth=3)
    dual.set(xlabel=r"$\lambda$", ylabel=r"$g(\lambda)$", ylim=(-0.7, 3))
    for ax in axes:
        ax.axhline(1, color="muted", linestyle="--", linewidth=1.5)
    dual.text(0, 1.15, "$p^*$", fontsize="large")
    for lam in slider(r"$\lambda$", lams[::5].tolist(), start=0.5, tour=[1, 3.5, 2]):
        bound = _worked(lam)
        primal.plot(x, x**2 + lam * (1 - x), color="C0", linewidth=3.5)
        primal.scatter(bound.x, bound.value, s=250, color="C1", zorder=4)
        dual.scatter(lam, bound.value, s=250, color="C1", zorder=4)
        show(g=bound.value, alt=f"With multiplier {lam:g} the lower bound is {bound.value:.2f}.")


@figure(ncols=2)
def gap(axes: Sequence[Axes]) -> None:
    data, curves = axes
    X, y = _overlapping()
    states = list(svm(X, y, C=0.3))[1:]  # the first has w = 0, and so no boundary
    t = np.arange(1, len(states) + 1)
    primal, dual = np.array([[state.primal, state.dual] for state in states]).T
    _data(data, X, y)
    curves.axhline(dual[-1], color="muted", linestyle="--", linewidth=1.5)
    curves.text(float(t[-1]), dual[-1] * 1.15, "optimum", color="muted", ha="right")
    curves.text(1.4, primal[0], "primal", color="C5", va="center")
    curves.text(1.4, dual[0], "dual", color="C2", va="top")
    curves.set(
        xlabel="step", ylabel="objective", xlim=(0.5, t[-1] + 0.5), ylim=(0, 1.1 * primal.max())
    )
    curves.locator_params(nbins=5, integer=True)
    for k, state in steps(enumerate(states, start=1), clicks=3):
        _street(data, X, state)
        curves.fill_between(t[:k], dual[:k], primal[:k], color="faint", alpha=0.6, linewidth=0)
        curves.plot(t[:k], primal[:k], color="C5", linewidth=3, marker="s")
        curves.plot(t[:k], dual[:k], color="C2", linewidth=3, marker="o")
        width = abs(state.primal - state.dual)
        show(primal=state.primal, dual=state.dual, gap=width, alt=f"Step {k}: gap {width:.3f}.")


@value
def exercise_solution(name: str) -> float:
    *_, machine = svm([[1], [3], [6]], [-1, 1, 1])
    (w,), b = machine.w, machine.b
    return float({"w": w, "b": b, "boundary": -b / w, "margin": 1 / abs(w)}[name])
