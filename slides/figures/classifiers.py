"""Lecture 8: the Bayes classifier, naive Bayes, and logistic and softmax regression."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array
from algorithms.classifiers import Linear, bayes_rule, logistic, naive_bayes, sigmoid, softmax
from algorithms.datasets import blobs
from algorithms.estimation import gaussian_pdf
from algorithms.regression import ols
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import grid, scatter_classes
from slides.figures._plane import band, level_line, plane, ring

REVIEWS = [
    ("great film great cast", 1),
    ("funny plot great music", 1),
    ("moving film funny cast", 1),
    ("great plot moving music", 1),
    ("slow film great funny cast", 1),
    ("dull film slow plot", 0),
    ("awful plot dull cast", 0),
    ("slow dull film awful music", 0),
    ("dull plot funny music", 0),
    ("awful film slow cast", 0),
]
WORDS = sorted({word for text, _ in REVIEWS for word in text.split()})
SCORES, ONEHOT = np.array([2.0, 1.0, 0.0]), np.array([0, 1, 0])
SHADES = 0.5, 0.75, 0.95  # the probabilities at which a tint deepens
SCREENING_LOSS = np.array([[0, 20], [1, 0]])  # send home or treat, when healthy or sick


def _counts(text: str) -> list[int]:
    return [text.split().count(word) for word in WORDS]


def _sentiment() -> tuple[Linear, dict[str, float]]:
    """The model, and the log-odds that each word adds."""
    model = naive_bayes([_counts(text) for text, _ in REVIEWS], [y for _, y in REVIEWS])
    return model, dict(zip(WORDS, model.w[:, 1] - model.w[:, 0], strict=True))


def _colors(log_odds: Array) -> list[str]:
    return ["C1" if x > 0 else "C0" for x in log_odds]


def _signed(x: float) -> str:
    return f"{round(x, 1) + 0.0:+.1f}".replace("-", "−")


@figure
def bayes_error(ax: Axes) -> None:
    x = np.linspace(-4.5, 4.5, 1801)
    densities = np.column_stack([gaussian_pdf(x[:, None], [mean], [[1]]) for mean in (-1, 1)])
    ax.set(xlabel="$x$", ylabel=r"$p(x \mid y)\,p(y)$", xlim=(-4.5, 4.5), ylim=(0, 0.43))
    priors = [k / 10 for k in range(1, 10)]
    for prior in slider("prior $p(y = 1)$", priors, start=0.5, tour=[0.3, 0.1, 0.8]):
        joint = densities * [1 - prior, prior]
        rule = bayes_rule(joint)
        wrong = np.where(rule == 1, joint[:, 0], joint[:, 1])
        threshold, error = x[rule.argmax()], np.trapezoid(wrong, x)
        drawn = np.union1d(np.arange(0, len(x), 15), [rule.argmax()])
        ax.fill_between(x[drawn], wrong[drawn], color="C3", alpha=0.4, linewidth=0)
        for k, side in enumerate((-1, 1)):
            ax.plot(x[drawn], joint[drawn, k], color=f"C{k}", linewidth=3.5)
            top = 0.6 * joint[:, k].max() + 0.015
            ax.text(3.2 * side, top, f"$y = {k}$", color=f"C{k}", ha="center", fontsize="large")
        ax.axvline(threshold, color="ink", linewidth=2)
        ax.text(threshold - 0.15, 0.4, "say 0", color="C0", ha="right")
        ax.text(threshold + 0.15, 0.4, "say 1", color="C1")
        alt = f"With prior {prior} the threshold is {threshold:.2f} and the error {error:.1%}."
        show(threshold=threshold, error=error, alt=alt)


@value
def cost(treated: int, sick: int) -> int:
    return int(SCREENING_LOSS[treated, sick])


@value
def screening() -> dict[str, list[str] | Array]:
    sick = np.array([0.01, 0.1, 0.6])
    posterior = np.column_stack([1 - sick, sick])
    risks, actions = posterior @ SCREENING_LOSS.T, bayes_rule(posterior, SCREENING_LOSS)
    return {
        "Chance of being sick": [f"{p:.0%}" for p in sick],
        "Risk if sent home": risks[:, 0],
        "Risk if treated": risks[:, 1],
        "Best action": [["send home", "treat"][action] for action in actions],
    }


@figure
def word_odds(ax: Axes) -> None:
    _, odds = _sentiment()
    words = sorted(odds, key=lambda word: round(odds[word], 9))
    heights = np.array([odds[word] for word in words])
    ax.barh(words, heights, color=_colors(heights))
    ax.axvline(0, color="ink", linewidth=1.5)
    ax.set(xlabel="log-odds for a good review", xticks=[-2, -1, 0, 1, 2], xlim=(-2, 2))
    show(reviews=len(REVIEWS), good=REVIEWS[1][0], bad=REVIEWS[5][0])


@figure
def evidence(ax: Axes, review: str = "slow dull plot great moving cast") -> None:
    model, odds = _sentiment()
    words = review.split()
    pushes = np.array([model.b[1] - model.b[0], *(odds[word] for word in words)])
    totals = pushes.cumsum()
    ax.axhline(0, color="muted", linewidth=1.5)
    ax.set(
        xlabel="the review, word by word", ylabel="log-odds so far", xlim=(-0.6, len(words) + 0.6)
    )
    low, high = totals.min() - 0.4, totals.max() + 0.9
    ax.set_ylim(low, high)
    for edge, name, color in ((low, "bad", "C0"), (high, "good", "C1")):
        ax.axhspan(0, edge, color=color, alpha=0.08, linewidth=0)
        ax.text(-0.45, edge - 0.3 * np.sign(edge), name, color=color, va="center")
    ax.set_xticks(range(len(pushes)), ["(prior)", *words])
    for t in steps(range(len(pushes)), keep=True):
        before, color = totals[t] - pushes[t], _colors(pushes)[t]
        ax.bar(t, pushes[t], bottom=before, width=0.7, color=color)
        ax.plot([t - 0.35, t + 0.65], [totals[t]] * 2, color="ink", linewidth=2)
        ax.text(t, max(before, totals[t]) + 0.15, _signed(pushes[t]), ha="center")
        good = model.posterior([_counts(" ".join(words[:t]))])[0, 1]
        show(good=good, alt=f"At word {t}, the review is good with probability {good:.0%}.")


@figure
def squash(ax: Axes) -> None:
    f = np.linspace(-6, 6, 121)
    for k, side in enumerate((-1, 1)):
        ax.axvspan(0, 6 * side, color=f"C{k}", alpha=0.1, linewidth=0)
        ax.text(3.5 * side, 0.56, f"say {k}", color=f"C{k}", ha="center")
    ax.axhline(0.5, color="muted", linestyle=":", linewidth=1.5)
    ax.plot(f, sigmoid(f), color="ink", linewidth=4)
    ax.set(xlabel="score $f$", ylabel=r"$\sigma(f)$", xlim=(-6, 6), yticks=[0, 0.5, 1])


@figure
def pass_fail(ax: Axes) -> None:
    hours = np.arange(1, 13)
    passed = np.array([0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1])
    x = np.concatenate([np.linspace(0, 14, 71), [42]])[:, None]
    ax.axhspan(0, 1, color="faint", alpha=0.35, linewidth=0)
    ax.axhline(0.5, color="muted", linestyle=":", linewidth=1.5)
    scatter_classes(ax, np.column_stack([hours, passed]), passed, size=155)
    ax.set(xlabel="hours of study", ylabel="passed", xlim=(-1, 42), ylim=(-0.3, 1.5))
    ax.set_yticks([0, 0.5, 1])
    ax.text(40, 0.8, "logistic", color="C2", ha="right")
    for extra in slider("one more student's hours", [13, 15, 20, 25, 30, 35, 40], tour=[25, 40]):
        X, y = np.append(hours, extra)[:, None], np.append(passed, 1)
        *_, model = logistic(X, y)
        w, fitted = ols(np.column_stack([X, np.ones(len(X))]), y), model.posterior(x)[:, 1]
        ax.plot(x, x * w[0] + w[1], color="C5", linewidth=3, linestyle="--")
        ax.plot(x, fitted, color="C2", linewidth=3.5)
        ax.text((1.25 - w[1]) / w[0] - 0.7, 1.3, "least squares", color="C5", ha="right")
        ax.scatter(extra, 1, s=155, marker="s", color="C1", zorder=3)
        ring(ax, np.array([extra, 1.0]))
        line, curve = (0.5 - w[1]) / w[0], float(-model.b / model.w[0])
        alt = f"The line crosses one half at {line:.1f} hours, and the sigmoid at {curve:.1f}."
        show(line=line, curve=curve, alt=alt)


@figure
def surprise(ax: Axes) -> None:
    q = np.linspace(0.005, 0.995, 199)
    ax.plot(q, -np.log(q), color="C1", linewidth=3.5)
    ax.plot(q, -np.log(1 - q), color="C0", linewidth=3.5, linestyle="--")
    ax.text(0.08, 3.7, "$y = 1$", color="C1", fontsize="large")
    ax.text(0.92, 3.7, "$y = 0$", color="C0", fontsize="large", ha="right")
    ax.set(xlabel="predicted $q$ that $y = 1$", ylabel="loss", xlim=(0, 1), ylim=(0, 5))


@figure(ncols=2, width_ratios=[3, 2])
def training(axes: Sequence[Axes]) -> None:
    data, curve = axes
    X, y = blobs(80, [[-1.3, -0.5], [1.3, 0.5]], spread=0.95, seed=4)
    states = list(logistic(X, y, start=[-0.1, 0.4, 0.2]))[:6]
    history = [state.loss for state in states]
    plane(data, (-5.2, 5.2), (-3.3, 3.3))
    scatter_classes(data, X, y, size=100)
    curve.plot(history, color="faint", linewidth=3)
    curve.set(xlabel="Newton step", ylabel="cross-entropy", xticks=range(len(states)))
    curve.set_ylim(0, 1.1 * history[0])
    for t, state in steps(enumerate(states)):
        for q in SHADES:
            odds = np.log(q / (1 - q))
            band(data, state.w, state.b, odds, np.inf, color="C1", alpha=0.09)
            band(data, state.w, state.b, -np.inf, -odds, color="C0", alpha=0.09)
        level_line(data, state.w, state.b)
        curve.plot(history[: t + 1], color="ink", linewidth=3, marker="o", markersize=10)
        alt = f"Step {t}: the cross-entropy is {state.loss:.1f}."
        show(loss=state.loss, fairly=SHADES[1], very=SHADES[2], alt=alt)


@figure
def regions(ax: Axes) -> None:
    X, y = blobs(120, spread=1, seed=1)
    *_, model = logistic(X, y, lam=3)
    view = (-5.2, 5.2), (-4.2, 4.4)
    plane(ax, *view)
    xx, yy, points = grid(*view, n=60)
    for k, q in enumerate(model.posterior(points).T):
        for level in SHADES:
            ax.contourf(xx, yy, q.reshape(xx.shape), [level, 1], colors=[f"C{k}"], alpha=0.09)
    # All three scores tie at one point, from which each border leaves along a straight line.
    w, b = model.w.T, model.b
    corner = np.linalg.solve(w[1:] - w[0], b[0] - b[1:])
    for k in range(3):
        normal = w[k - 1] - w[k - 2]
        along = np.array([-normal[1], normal[0]])
        along *= 20 * np.sign((w[k - 1] - w[k]) @ along)
        ax.plot(*np.transpose([corner, corner + along]), color="ink", linewidth=2.5)
    scatter_classes(ax, X, y, size=95)


@value
def softmax_example() -> dict[str, object]:
    return {
        "Class": ["cat", "dog", "fox"],
        "Score z": SCORES,
        "Probability q": softmax(SCORES),
        "Label p": ONEHOT,
    }


@value
def softmax_loss() -> float:
    return float(-ONEHOT @ np.log(softmax(SCORES)))
