"""Lecture 12: forests and boosting."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array
from algorithms.baselines import error_rate
from algorithms.classifiers import sigmoid
from algorithms.datasets import blobs, moons, noisy_sine, patients
from algorithms.ensembles import (
    Round,
    adaboost,
    average,
    bootstrap,
    forest,
    gboost,
    newton_boost,
    newton_tree,
)
from algorithms.networks import mean_loss
from algorithms.trees import regress
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import grid, scatter_classes
from slides.figures._partitions import XLIM, YLIM, moon_axes, partition

WEAK_FEATURES = 20


@figure
def resample(ax: Axes, n: int = 15) -> None:
    rows = np.arange(1, n + 1)
    ax.set(xlabel="training row", ylabel="times drawn", xticks=rows, yticks=range(5))
    ax.set(xlim=(0.4, n + 0.6), ylim=(-0.5, 4.5))
    for sample in slider("sample", range(1, 6), tour=[2, 3]):
        draws = bootstrap(n, np.random.default_rng(sample))
        heights = np.concatenate([np.arange(1, count + 1) for count in draws])
        ax.scatter(np.repeat(rows, draws), heights, s=600, color="C0")
        ax.scatter(rows[draws == 0], draws[draws == 0], s=220, color="C1", marker="x", lw=3)
        distinct = np.count_nonzero(draws)
        show(n=n, distinct=distinct, alt=f"Sample {sample} holds {distinct} of the {n} rows")


@value
def distinct_share() -> float:
    return 1 - np.exp(-1)


def _shade_vote(ax: Axes, xx: Array, yy: Array, share: Array) -> None:
    tints = [("C0", 0.3), ("C0", 0.12), ("C1", 0.12), ("C1", 0.3)]
    share = share.reshape(xx.shape)
    ax.contourf(xx, yy, share, [-1, 0.2, 0.5, 0.8, 2], colors=tints, zorder=0)
    ax.contour(xx, yy, share, [0.5], colors="ink", linewidths=2)


@figure
def consensus(ax: Axes) -> None:
    X, y = moons(120, 0.18, seed=4)
    xx, yy, points = grid(XLIM, YLIM, 70)
    _shade_vote(ax, xx, yy, average(list(forest(X, y, 41)), points)[:, 1])
    scatter_classes(ax, X, y, size=70)
    moon_axes(ax)


@figure(ncols=2)
def voting(axes: Sequence[Axes]) -> None:
    left, right = axes
    (X, y), (Z, truth) = moons(120, 0.25, seed=4), moons(2000, 0.25, seed=99)
    members = list(forest(X, y, 61))
    xx, yy, points = grid(XLIM, YLIM, 70)
    queries = np.vstack([points, Z])
    votes = np.array([average([member], queries)[:, 1] for member in members])
    on_grid, on_test = votes[:, : len(points)], votes[:, len(points) :]
    moon_axes(left, "The newest tree, on its sample")
    moon_axes(right, "The vote of all so far")
    scatter_classes(right, X, y, size=60)
    for count in slider("trees", [1, 3, 7, 21, 61], tour=[3, 7, 61]):
        newest = members[count - 1]
        drawn = newest.draws > 0
        partition(left, newest.tree, width=0.8)
        scatter_classes(left, X[drawn], y[drawn], size=50 * newest.draws[drawn])
        _shade_vote(right, xx, yy, on_grid[:count].mean(axis=0))
        single = error_rate(truth, on_test[count - 1] > 0.5)
        error = error_rate(truth, on_test[:count].mean(axis=0) > 0.5)
        show(single=single, error=error, alt=f"{count} trees vote, with test error {error:.0%}")


@figure(ncols=2)
def reweighting(axes: Sequence[Axes]) -> None:
    left, right = axes
    X, classes = moons(30, noise=0.12, seed=5)
    y = 2.0 * classes - 1
    rounds = list(adaboost(X, y, 7))
    xx, yy, points = grid(XLIM, YLIM, 160)
    on_grid = np.cumsum([r.term(points) for r in rounds], axis=0)
    scores = np.cumsum([r.term(X) for r in rounds], axis=0)
    moon_axes(left, "This round's weights and stump")
    moon_axes(right, "The weighted vote so far")
    scatter_classes(right, X, y, size=130)
    for t, this in steps(enumerate(rounds)):
        partition(left, this.stump, width=2)
        sizes, missed = 4500 * this.weights, this.term(X) * y < 0
        scatter_classes(left, X, y, size=sizes)
        ring = (1.4 * np.sqrt(sizes[missed]) + 8) ** 2
        left.scatter(X[missed, 0], X[missed, 1], s=ring, fc="none", ec="ink", lw=2, zorder=4)
        vote = np.sign(on_grid[t]).reshape(xx.shape)
        right.contourf(xx, yy, vote, [-2, 0, 2], colors=["C0", "C1"], alpha=0.18, zorder=0)
        wrong = int((scores[t] * y <= 0).sum())
        alt = f"Round {t + 1}: the vote has {wrong} points wrong"
        show(t=t + 1, error=this.error, alpha=this.alpha, wrong=wrong, alt=alt)


@figure
def say(ax: Axes) -> None:
    error = np.linspace(0.005, 0.5, 200)
    ax.plot(error, np.log((1 - error) / error) / 2, color="C0", lw=4)
    ax.text(0.05, 2, "nearly perfect: a large say")
    ax.text(0.5, 0.6, "a coin: no say", ha="right")
    ax.set(xlabel=r"weighted error $\epsilon$", ylabel=r"vote $\alpha$")
    ax.set(xlim=(0, 0.51), ylim=(0, 2.7))


def _long_run(rounds: int = 200) -> tuple[list[Round], Array, Array]:
    """The rounds, and y F(x) after each, on training and test rows with many weak features."""
    X, classes = blobs(2080, np.outer([-0.5, 0.5], np.ones(WEAK_FEATURES)), spread=1)
    y = 2.0 * classes - 1
    run = list(adaboost(X[:80], y[:80], rounds))
    margins = y * np.cumsum([r.term(X) for r in run], axis=0)
    return run, margins[:, :80], margins[:, 80:]


@value
def weak_features() -> int:
    return WEAK_FEATURES


@figure(ncols=2)
def margins(axes: Sequence[Axes]) -> None:
    left, right = axes
    run, train, test = _long_run()
    rounds = np.arange(1, len(run) + 1)
    train_error, test_error = (train <= 0).mean(axis=1), (test <= 0).mean(axis=1)
    perfect = int(rounds[train_error > 0][-1]) + 1
    left.plot(rounds, train_error, color="C2", clip_on=False)
    left.plot(rounds, test_error, color="C3")
    left.text(175, 0.012, "training", color="C2", ha="right")
    left.text(175, test_error[-1] + 0.03, "test", color="C3", ha="right")
    left.set(xscale="log", xlabel="round", ylabel="error", xlim=(1, 200), ylim=(0, 0.36))
    left.set_xticks([1, 10, 100], ["1", "10", "100"])
    right.axvspan(-0.5, 0, color="muted", alpha=0.12, lw=0)
    right.text(-0.25, 0.9, "wrong", color="muted", ha="center")
    right.set(xlabel="training margin", ylabel="share at or below", xlim=(-0.5, 1.02))
    right.set(ylim=(0, 1.02))
    for t in steps([3, perfect, 40, len(run)]):
        scaled = np.sort(train[t - 1]) / sum(r.alpha for r in run[:t])
        left.axvline(t, color="ink", ls="--", lw=2, clip_on=False)
        right.ecdf(scaled, color="C2", lw=4)
        error = test_error[t - 1]
        show(t=t, test=error, least=scaled[0], alt=f"Round {t}: test error {error:.0%}")


@figure(ncols=2, sharey=True)
def residuals(axes: Sequence[Axes], eta: float = 0.5) -> None:
    left, right = axes
    x, y = noisy_sine(50, noise=0.12, seed=1)
    stages = list(gboost(x[:, None], y, 41, eta, depth=1))
    line = np.linspace(0, 2 * np.pi, 500)[:, None]
    fits = np.cumsum([stage.term(line) for stage in stages], axis=0)
    left.scatter(x, y, s=40, color="ink", zorder=3)
    left.set(title="The model $F$ so far", xlabel="$x$", ylabel="$y$", ylim=(-1.4, 1.4))
    right.set(title="Its residuals, and the next stump $h$", xlabel="$x$", ylabel="$y - F(x)$")
    right.axhline(0, color="faint", lw=1.5, zorder=0)
    for t in steps([0, 1, 2, 3, 5, 10, 20, 40], clicks=4):
        r = y - stages[t].scores
        left.vlines(x, y - r, y, color="C1", lw=1.5)
        left.plot(line, fits[t], color="C0", lw=4)
        right.scatter(x, r, s=40, color="C1")
        right.plot(line, regress(stages[t + 1].tree, line), color="C2", lw=4)
        mse = np.mean(r**2)
        alt = f"After {t} stumps the mean squared residual is {mse:.3f}"
        show(t=t, mse=mse, eta=eta, alt=alt)


@figure
def leaf_parabola(ax: Axes, ones: int = 7, zeros: int = 3) -> None:
    y = np.repeat([1.0, 0.0], [ones, zeros])
    q = sigmoid(np.zeros(len(y)))
    g, h = q - y, q * (1 - q)
    v = np.linspace(-0.6, 2.6, 100)
    change = [len(y) * (mean_loss(0 * y + step, y) - mean_loss(0 * y, y)) for step in v]
    leaf = newton_tree(np.zeros((len(y), 1)), g, h, depth=0, lam=0)
    ax.plot(v, change, color="ink", lw=4)
    ax.plot(v, g.sum() * v, color="C0", ls="--")
    ax.plot(v, g.sum() * v + h.sum() * v**2 / 2, color="C1")
    ax.plot(leaf.value, leaf.cost, "o", color="C1", ms=14)
    ax.text(leaf.value[0] + 0.1, leaf.cost - 0.35, "$v = -G/H$", color="C1")
    ax.text(2.15, -0.15, "loss")
    ax.text(1.85, 1.1, "parabola", color="C1", ha="right")
    ax.text(0.6, -1.55, "tangent", color="C0", ha="right")
    ax.set(xlabel="leaf value $v$", ylabel="change in loss", xlim=(-0.6, 2.6), ylim=(-1.8, 1.6))
    show(ones=ones, zeros=zeros)


@figure(ncols=2)
def newton_race(axes: Sequence[Axes], rounds: int = 12) -> None:
    left, right = axes
    rng = np.random.default_rng(1)
    X, line = rng.uniform(0, 2 * np.pi, (200, 1)), np.linspace(0, 2 * np.pi, 200)[:, None]
    y = (rng.random(len(X)) < sigmoid(4 * np.sin(X[:, 0]))).astype(float)
    left.scatter(X, y, marker="|", s=120, color="muted", lw=1)
    left.plot(line, sigmoid(4 * np.sin(line)), color="muted", ls=":", lw=2)
    left.set(xlabel="$x$", ylabel=r"$p(y = 1 \mid x)$", yticks=[0, 0.5, 1])
    right.set(xlabel="round", ylabel="training loss", xlim=(0, rounds + 0.4), ylim=(0, 0.75))
    right.set_xticks(range(0, rounds + 1, 4))
    right.text(2.5, 0.68, "first order", color="C0")
    right.text(0.5, 0.05, "second order", color="C1")
    for lam in slider(r"$\lambda$", [0, 1, 10, 30, 100], start=1, tour=[10, 100]):
        runs = [list(newton_boost(X, y, rounds, 0.5, 2, lam=lam, order=k)) for k in (1, 2)]
        fits = [np.cumsum([stage.term(line) for stage in run], axis=0) for run in runs]
        losses = [[mean_loss(stage.scores, y) for stage in run] for run in runs]
        for t in steps([1, 2, 4, rounds]):
            for fit, loss, color in zip(fits, losses, ["C0", "C1"], strict=True):
                left.plot(line, sigmoid(fit[t]), color=color)
                right.plot(loss[: t + 1], "o-", color=color, ms=7)
            first, second = losses[0][t], losses[1][t]
            alt = f"Round {t}: loss {first:.2f} by first order, {second:.2f} by second"
            show(t=t, first=first, second=second, alt=alt)


def _patient_rounds() -> tuple[Round, Round, Array]:
    """The first two rounds on the five patients, and alpha y h for the first."""
    X, sick = patients()
    y = 2.0 * sick - 1
    first, second = adaboost(X, y, 2)
    return first, second, y * first.term(X)


@value
def exercise(name: str) -> float:
    first, second, agreement = _patient_rounds()
    numbers: dict[str, float] = {
        "missed": int(agreement.argmin()) + 1,
        "error": first.error,
        "alpha": first.alpha,
        "factor": np.exp(first.alpha),
        "after": second.weights[agreement < 0].sum(),
    }
    return float(numbers[name])


@value
def exercise_weights() -> list[dict[str, str | float]]:
    first, second, agreement = _patient_rounds()
    rows = {"Rescaled": first.weights * np.exp(-agreement), "Normalized": second.weights}
    return [
        {"Patient": name, **{str(i): weight for i, weight in enumerate(weights, start=1)}}
        for name, weights in rows.items()
    ]
