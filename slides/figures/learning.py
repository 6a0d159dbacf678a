"""Lecture 1: tasks, losses, three simple learners and validation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array, Labels
from algorithms.baselines import best_attribute, error_rate, majority_vote, memorizer, stump, vote
from algorithms.datasets import ATTRIBUTES, blobs, noisy_sine, patients
from algorithms.estimation import gaussian_mle
from algorithms.linear_algebra import eigh
from algorithms.regression import ols, polynomial_features
from algorithms.validation import Trial, cross_validate, kfold
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import (
    MARKERS,
    arrow,
    covariance_ellipse,
    dots,
    labelled_box,
    scatter_classes,
)
from slides.figures._sine import GRID, polynomial, sine_axes

ANSWERS = ("no", "yes")
DIAGNOSES = ("healthy", "sick")
FOLDS = 4


@figure(ncols=4)
def tasks(axes: Sequence[Axes]) -> None:
    regression, classification, density, reduction = axes
    x, y = noisy_sine(30, seed=3)
    regression.scatter(x, y, s=45, color="C0")
    regression.plot(GRID, polynomial(3)(x, y)(GRID), color="C1", linewidth=3.5)
    regression.set(title="Regression", xlabel="$x$", ylabel="$y$")

    X, labels = blobs(50, [[-1.2, -1], [1.2, 1]], spread=0.6, seed=2)
    scatter_classes(classification, X, labels)
    first, second = (X[labels == k].mean(axis=0) for k in (0, 1))
    middle, (dx, dy) = (first + second) / 2, second - first
    classification.axline(tuple(middle), slope=-dx / dy, color="ink", linewidth=3)
    classification.set_title("Classification")

    cloud = np.random.default_rng(1).normal(size=(90, 2)) @ [[1, 0.6], [0, 0.6]]
    mean, cov = gaussian_mle(cloud)
    dots(density, cloud, s=25, color="C0", zorder=5)
    for radius in (1, 2, 3):
        covariance_ellipse(density, mean, cov, radius, "C1", fill=True, alpha=0.18)
    density.set_title("Density estimation")

    few, direction = cloud[:22], eigh(cov)[1][:, 0]
    feet = mean + np.outer((few - mean) @ direction, direction)
    reduction.axline(tuple(mean), tuple(mean + direction), color="C1", linewidth=3)
    reduction.plot(*np.stack([few, feet]).transpose(2, 0, 1), color="muted", linewidth=1.2)
    dots(reduction, few, s=45, color="C0", zorder=3)
    reduction.set_title("Dimension reduction")
    reduction.set_aspect("equal", adjustable="datalim")

    for ax in axes:
        ax.set(xticks=[], yticks=[])
    for ax in axes[1:]:
        ax.set(xlabel="$x_1$", ylabel="$x_2$")


@figure
def method_tree(ax: Axes) -> None:
    branches = [
        ("yes", "Predict what?", "C0", 1.0),
        ("no", "Look for what?", "C2", 3.0),
    ]
    leaves = [
        ("a number", "Regression", "least squares\nkernel ridge\nboosted trees"),
        ("a class", "Classification", "logistic regression\nSVM, networks\nneighbors, trees"),
        ("a distribution", "Density\nestimation", "Gaussians\nmixtures\nk-means"),
        ("fewer features", "Dimension\nreduction", "PCA\nCCA"),
    ]

    def edge(start: tuple[float, float], end: tuple[float, float], answer: str) -> None:
        arrow(ax, start, (end[0], end[1] + 0.24), "muted", linewidth=2)
        outward = np.sign(end[0] - start[0])
        at = (start[0] + end[0]) / 2 + 0.12 * outward, (start[1] + end[1]) / 2 + 0.12
        ax.text(*at, answer, ha="left" if outward > 0 else "right", color="muted")

    ax.set(xlim=(0, 4), ylim=(0.2, 4.1))
    ax.set_axis_off()
    labelled_box(ax, (2, 3.8), "Do the examples have labels?", "C7")
    for i in steps(range(2), keep=True):
        answer, question, color, x = branches[i]
        edge((2, 3.6), (x, 2.6), answer)
        labelled_box(ax, (x, 2.6), question, color)
        for at, (goal, task, methods) in zip(
            (x - 0.5, x + 0.5), leaves[2 * i : 2 * i + 2], strict=True
        ):
            edge((x, 2.4), (at, 1.36), goal)
            labelled_box(ax, (at, 1.5), task, color, va="top")
            ax.text(at, 0.85, methods, ha="center", va="top", color=color, linespacing=1.4)


@figure
def sine_fit(ax: Axes) -> None:
    x, y = noisy_sine(100, noise=0, seed=97)
    sine_axes(ax)
    ax.plot(GRID, np.sin(GRID), color="muted", linestyle="--", label="hidden target $c$*")
    ax.plot([], color="C1", linewidth=3.5, label="hypothesis $h$")
    ax.legend(loc="upper right")
    for n in slider("examples $n$", [4, 5, 6, 8, 12, 20, 40, 100], tour=[6, 12, 100]):
        w = ols(polynomial_features(x[:n], 3), y[:n])
        h = polynomial_features(GRID, 3) @ w
        error = np.mean((h - np.sin(GRID)) ** 2)
        ax.fill_between(GRID, h, np.sin(GRID), color="C1", alpha=0.15, linewidth=0)
        ax.plot(GRID, h, color="C1", linewidth=3.5)
        ax.scatter(x[:n], y[:n], s=170 if n < 40 else 70, color="C0", edgecolors="paper", zorder=3)
        alt = f"A cubic fitted to {n} points of a sine misses it by {error:.3f} in mean square."
        show(n=n, w=w, error=error, alt=alt)


@figure(ncols=2)
def losses(axes: Sequence[Axes]) -> None:
    numbers, labels = axes
    guess = np.linspace(0, 4, 81)
    numbers.plot(guess, (2 - guess) ** 2, color="C0", linewidth=3.5)
    numbers.set(title="The answer is $y=2$", xlabel=r"prediction $\hat y$", ylabel="squared loss")
    numbers.set(xticks=range(5), yticks=range(5))
    animals = ["cat", "dog", "fox", "hen"]
    loss = [error_rate([animals.index("fox")], [k]) for k in range(len(animals))]
    labels.bar_label(labels.bar(animals, loss, width=0.55, color="C1"), padding=4)
    labels.set(title="The answer is $y=$ fox", xlabel=r"prediction $\hat y$", ylabel="0-1 loss")
    labels.set(ylim=(0, 1.25), yticks=[0, 1])


@value
def patient_table() -> list[dict[str, int | str]]:
    X, y = patients()
    return [
        {"Patient": i + 1}
        | {name: ANSWERS[int(x)] for name, x in zip(ATTRIBUTES, row, strict=True)}
        | {"Diagnosis": DIAGNOSES[y[i]]}
        for i, row in enumerate(X)
    ]


@value
def possible_patients() -> int:
    return 2 ** len(ATTRIBUTES)


@value
def consistent_functions() -> int:
    """Each input that is not in the table may be given either diagnosis."""
    return 2 ** (2 ** len(ATTRIBUTES) - len(patients()[0]))


@figure
def memorizer_errors(ax: Axes, attributes: int = 30) -> None:
    X = np.random.default_rng(0).integers(2, size=(3000, attributes)).astype(float)
    y = (X[:, :3].sum(axis=1) >= 2).astype(np.intp)
    sizes, test = [10, 30, 100, 300, 1000], slice(1000, None)
    learned = [memorizer(X[:n], y[:n], seed=n) for n in sizes]
    seen = [error_rate(y[:n], h(X[:n])) for n, h in zip(sizes, learned, strict=True)]
    unseen = [error_rate(y[test], h(X[test])) for h in learned]
    for errors, name, color, marker in (
        (seen, "training", "C0", "o"),
        (unseen, "test", "C1", "s"),
    ):
        ax.plot(sizes, errors, color=color, marker=marker, markersize=11, linewidth=3)
        ax.text(sizes[2], errors[2] + 0.05, f"{name} error", color=color, ha="center")
    ax.set(xscale="log", ylim=(-0.04, 0.66), xlabel="stored examples $n$", ylabel="error rate")
    ax.set_xticks(sizes, [str(n) for n in sizes])
    ax.minorticks_off()
    show(attributes=attributes, inputs=2**attributes, error=unseen[-1])


def _patient(ax: Axes, x: float, y: float, number: int, label: int) -> None:
    ax.scatter(x, y, s=1800, color=f"C{label}", marker=MARKERS[label], zorder=3)
    ax.text(x, y, str(number), color="paper", size="large", ha="center", va="center_baseline")


@figure
def label_counts(ax: Axes) -> None:
    X, y = patients()
    for label in (0, 1):
        rows = np.flatnonzero(y == label)
        ax.bar(label, len(rows), width=0.6, color=f"C{label}", alpha=0.18)
        for height, row in enumerate(rows):
            _patient(ax, label, height + 0.5, int(row) + 1, label)
    ax.set_xticks([0, 1], DIAGNOSES)
    ax.set(xlim=(-0.6, 1.6), yticks=range(4), xlabel="diagnosis", ylabel="patients")
    predicted = majority_vote(X, y)(X)
    show(answer=DIAGNOSES[predicted[0]], error=error_rate(y, predicted))


@figure
def stump_split(ax: Axes) -> None:
    X, y = patients()
    ax.set(xlim=(-2.1, 2.1), ylim=(0.35, 3.3))
    ax.set_axis_off()
    for side, x in enumerate((-1.05, 1.05)):
        arrow(ax, (0, 2.85), (x, 2.0), "muted", linewidth=2)
        ax.text(x * 0.75, 2.5, ANSWERS[side], color="muted", ha="center")
    for label, height in enumerate((3.15, 2.9)):
        ax.scatter(1.3, height, s=200, color=f"C{label}", marker=MARKERS[label])
        ax.text(1.42, height, DIAGNOSES[label], color=f"C{label}", va="center_baseline")
    for name in slider("split on", ATTRIBUTES, tour=ATTRIBUTES[1:]):
        j = ATTRIBUTES.index(name)
        predicted = stump(X, y, j)(X)
        labelled_box(ax, (0, 3), f"{name}?", "C7", fontsize="large")
        for side, x in enumerate((-1.05, 1.05)):
            rows = np.flatnonzero(X[:, j] == side)
            answer = predicted[rows[0]]
            labelled_box(ax, (x, 1.78), f"say {DIAGNOSES[answer]}", f"C{answer}", size="large")
            for place, row in enumerate(rows):
                at = x + 0.46 * (place - (len(rows) - 1) / 2)
                _patient(ax, at, 1.1, int(row) + 1, y[row])
                if y[row] != answer:
                    ax.text(at, 0.65, "wrong", ha="center", size="small", weight="bold")
        wrong = int(np.sum(predicted != y))
        alt = f"Splitting on {name} gets {wrong} of {len(y)} patients wrong."
        show(attribute=name, wrong=wrong, n=len(y), error=error_rate(y, predicted), alt=alt)


@value
def best_question() -> str:
    return ATTRIBUTES[best_attribute(*patients())]


@value
def scoreboard() -> list[dict[str, str]]:
    X, y = patients()
    learned = {"Majority vote": majority_vote(X, y)}
    learned |= {f"Stump on {name}": stump(X, y, j) for j, name in enumerate(ATTRIBUTES)}
    learned["Memorizer"] = memorizer(X, y)
    return [
        {"Learner": name, "Training error": f"{error_rate(y, h(X)):.0%}"}
        for name, h in learned.items()
    ]


def _left_out_votes(y: Labels) -> Labels:
    return np.array([vote(y[fold.train]) for fold in kfold(len(y), len(y))])


@value
def left_out_table() -> list[dict[str, str]]:
    _, y = patients()
    return [
        {"Held out": name} | {str(i): DIAGNOSES[label] for i, label in enumerate(labels, 1)}
        for name, labels in (("The others vote", _left_out_votes(y)), ("Truth", y))
    ]


@value
def left_out_error(ties: str) -> float:
    _, y = patients()
    y = y ^ DIAGNOSES.index(ties)  # ties go to label 0, so swap the labels if need be
    return error_rate(y, _left_out_votes(y))


@figure(ncols=3, sharey=True)
def three_sets(axes: Sequence[Axes]) -> None:
    x, y = noisy_sine(36, noise=0.25, seed=55)
    parts = train, validation, _ = np.split(np.arange(len(x)), 3)
    fits = [polynomial(degree)(x[train], y[train]) for degree in (1, 3, 7)]
    best = min(fits, key=lambda h: np.mean((y[validation] - h(x[validation])) ** 2))
    titles = ["Train: fit each model", "Validate: pick one", "Test: score it, once"]
    for k, (ax, rows) in enumerate(zip(axes, parts, strict=True)):
        sine_axes(ax)
        ax.set_title(titles[k], color=f"C{k}")
        ax.label_outer()
        ax.scatter(x[rows], y[rows], s=60, color=f"C{k}", marker=MARKERS[k], zorder=3)
        for h in fits if k < 2 else [best]:
            chosen = k > 0 and h is best
            ax.plot(GRID, h(GRID), color="ink" if chosen else "muted", lw=3 if chosen else 1.5)


def _sample() -> tuple[Array, Array]:
    return noisy_sine(20, noise=0.25, seed=55)


def _trials(degree: int) -> list[Trial]:
    x, y = _sample()
    return list(cross_validate(polynomial(degree), x[:, None], y, FOLDS))


@figure(nrows=2, height_ratios=[1, 2.3])
def folds(axes: Sequence[Axes]) -> None:
    table, plot = axes
    x, y = _sample()
    trials = _trials(3)
    sine_axes(plot)
    table.set(xlim=(-1, len(x) + 6), ylim=(FOLDS - 0.5, -0.5))
    table.set_axis_off()
    phases = [(i, phase) for i in range(FOLDS) for phase in ("hold out", "fit", "score")]
    for i, phase in steps(phases, clicks=5):
        for row, trial in enumerate(trials):
            alpha = 1 if row == i else 0.25
            table.scatter(trial.fold.train, 0 * trial.fold.train + row, color="C0", alpha=alpha)
            held_out = trial.fold.held_out
            table.scatter(held_out, 0 * held_out + row, color="C1", marker="s", alpha=alpha)
            if row < i or (row == i and phase == "score"):
                text = f"error {trial.error:.3f}"
                table.text(len(x), row, text, color="C1", size="small", va="center_baseline")
        old, new, h = trials[i].fold.train, trials[i].fold.held_out, trials[i].h
        plot.scatter(x[old], y[old], s=70, color="C0", zorder=3)
        if phase != "hold out":
            plot.plot(GRID, h(GRID), color="C0", linewidth=3)
        if phase == "score":
            plot.vlines(x[new], y[new], h(x[new]), color="C1", linewidth=3)
        plot.scatter(
            x[new], y[new], s=80, color="C1", marker="s", alpha=0.3 if phase == "fit" else 1
        )
        show(alt=f"Fold {i + 1} of {FOLDS}: {phase}.")


@figure(ncols=2)
def choose_degree(axes: Sequence[Axes]) -> None:
    plot, curve = axes
    x, y = _sample()
    degrees = range(9)
    fits = [polynomial(degree)(x, y) for degree in degrees]
    training = [np.mean((y - h(x)) ** 2) for h in fits]
    held_out = [np.mean([trial.error for trial in _trials(degree)]) for degree in degrees]
    sine_axes(plot)
    plot.scatter(x, y, s=70, color="C0", zorder=3)
    curve.plot(degrees, training, color="C0", marker="o", label="training")
    curve.plot(degrees, held_out, color="C1", marker="s", label="held out")
    curve.set(yscale="log", xticks=degrees, xlabel="degree", ylabel="mean squared error")
    curve.yaxis.set_major_formatter("{x:g}")
    curve.minorticks_off()
    curve.legend(loc="upper left")
    best = int(np.argmin(held_out))
    for degree in slider("degree", degrees, start=1, tour=[degrees[-1], best]):
        plot.plot(GRID, fits[degree](GRID), color="ink", linewidth=3)
        errors = [training[degree], held_out[degree]]
        curve.scatter([degree] * 2, errors, s=400, facecolors="none", edgecolors="ink", zorder=3)
        alt = f"Degree {degree}: training error {errors[0]:.3f}, held-out error {errors[1]:.3f}."
        show(training=errors[0], held_out=errors[1], alt=alt)
