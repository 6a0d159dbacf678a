"""Lecture 11: decision trees."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array, Labels
from algorithms.baselines import error_rate
from algorithms.datasets import ATTRIBUTES, blobs, moons, noisy_sine, patients
from algorithms.trees import (
    Node,
    classify,
    gain,
    growth,
    impurity,
    impute,
    model_tree,
    prune,
    regress,
    route,
    scan,
    tree,
)
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import scatter_classes
from slides.figures._partitions import diagram, layout, moon_axes, noisy_moons, partition, walk

CRITERIA = {"entropy": "Entropy", "gini": "Gini", "error": "Error"}
SPLITS = {"A": np.array([[30, 10], [10, 30]]), "B": np.array([[20, 40], [20, 0]])}


def _question(node: Node) -> str:
    if node.split is None:
        return " : ".join(f"{count:.0f}" for count in node.value * node.size)
    threshold = node.split.threshold
    return rf"$x_{node.split.feature + 1} \leq {{{threshold:.2f}}}$"


@figure
def rectangles(ax: Axes) -> None:
    X, y = moons(60, seed=6)
    partition(ax, tree(X, y))
    scatter_classes(ax, X, y, size=90)
    moon_axes(ax)


@figure(ncols=2)
def growing(axes: Sequence[Axes]) -> None:
    left, right = axes
    X, y = moons(60, seed=6)
    root = tree(X, y)
    places = layout(root)
    left.set(xlim=(-0.6, len(root.leaves()) - 0.4), ylim=(-root.depth() - 0.4, 0.4))
    left.set_axis_off()
    scatter_classes(right, X, y, size=90)
    moon_axes(right)
    for stage in steps(growth(root)):
        diagram(left, stage, places, _question)
        partition(right, stage)
        wrong = int((classify(stage, X) != y).sum())
        show(wrong=wrong, alt=f"{len(stage.leaves())} leaves, {wrong} training mistakes")


@figure(ncols=3, sharey=True)
def unstable(axes: Sequence[Axes]) -> None:
    for seed, ax in enumerate(axes, start=1):
        X, y = noisy_moons(60, seed)
        partition(ax, tree(X, y), width=1)
        scatter_classes(ax, X, y, size=65)
        moon_axes(ax, f"Sample {seed}")
        ax.label_outer()


def _children(x: Array, y: Labels) -> Array:
    """The class counts for each value of x."""
    return np.array([[np.sum(y[x == v] == k) for k in (0, 1)] for v in np.unique(x)])


@figure
def entropy_bars(ax: Axes) -> None:
    X, y = patients()
    before = float(impurity(np.bincount(y)))
    ax.bar(0, before, len(y), align="edge", color="C1", alpha=0.25)
    ax.hlines(before, 0, len(y), color="C1", lw=3)
    ax.text(0, 1.04, f"before: $H(Y)$ = {before:.3f}", color="C1")
    ax.set(xlabel="patients", ylabel="entropy (bits)", xlim=(-0.1, 5.1), ylim=(0, 1.15))
    for name in slider("ask", ATTRIBUTES, tour=["Coughing", "Fox"]):
        children = _children(X[:, ATTRIBUTES.index(name)], y)
        start = 0
        for answer, (well, sick) in zip(["no", "yes"], children, strict=True):
            size, height = well + sick, float(impurity([well, sick]))
            ax.bar(start, height, size, align="edge", color="paper")
            ax.bar(start, height, size, align="edge", fc=("C0", 0.3), ec="C0", lw=3)
            text = f"{answer}\n{sick} sick\n{well} well"
            ax.text(start + size / 2, 0.08, text, ha="center", fontsize="small")
            start += size
        bits = gain(children)
        show(before=before, after=before - bits, gain=bits, alt=f"{name} gains {bits:.3f} bits")


@value
def patient_gains() -> list[dict[str, str]]:
    X, y = patients()
    columns = {
        "Fox": X[:, ATTRIBUTES.index("Fox")],
        "Patient's number": np.arange(len(y), dtype=float),
    }
    rows = []
    for name, x in columns.items():
        children = _children(x, y)
        bits, spread = gain(children), impurity(children.sum(axis=1))
        rows.append(
            {
                "Attribute": name,
                "Values": str(len(children)),
                "Gain": f"{bits:.3f}",
                "Entropy of the split": f"{spread:.3f}",
                "Gain ratio": f"{bits / spread:.3f}",
            }
        )
    return rows


@value
def greedy_depth() -> int:
    return tree(*patients()).depth()


@value
def least_depth() -> int:
    """Of any exact tree for the patients, found by trying every order of questions."""

    def search(X: Array, y: Labels) -> int:
        if np.ptp(y) == 0:
            return 0
        useful = X.T[np.ptp(X, axis=0) > 0]
        return 1 + min(max(search(X[x == v], y[x == v]) for v in (0, 1)) for x in useful)

    return search(*patients())


@figure(nrows=2, sharex=True, height_ratios=[1, 3])
def thresholds(axes: Sequence[Axes]) -> None:
    top, bottom = axes
    X, y = blobs(40, [[-1], [1]], spread=0.9, seed=1)
    cuts, saved = scan(X[:, 0], np.eye(2)[y], lambda sums: sums.sum(-1) * impurity(sums))
    bits, best = saved / len(y), saved.argmax()
    scatter_classes(top, np.c_[X, y], y, size=90)
    top.set(ylim=(-0.6, 1.6), yticks=[0, 1], ylabel="class")
    bottom.plot(cuts, bits, "o-", color="C2", ms=6)
    for ax in axes:
        ax.axvline(cuts[best], color="ink", ls="--", lw=2)
    bottom.text(cuts[best] + 0.08, bits[best] + 0.02, f"best: {bits[best]:.2f} bits")
    bottom.set(xlabel="threshold on $x$", ylabel="gain (bits)", ylim=(0, 1.25 * bits[best]))


@figure(ncols=3)
def chords(axes: Sequence[Axes]) -> None:
    p = np.linspace(0, 1, 101)
    for ax, (criterion, title) in zip(axes, CRITERIA.items(), strict=True):
        curve = impurity(np.c_[1 - p, p], criterion)
        ax.plot(p, curve, color="C0")
        ax.set(title=title, xlabel="share $p$ of class 1", xticks=[0, 0.5, 1])
        ax.set(ylim=(0, 1.18 * curve.max()), yticks=np.linspace(0, curve.max(), 3))
    axes[0].set_ylabel("impurity")
    for name in slider("split", list(SPLITS), tour=["B"]):
        children = SPLITS[name]
        for ax, criterion in zip(axes, CRITERIA, strict=True):
            ends = children[:, 1] / children.sum(axis=1), impurity(children, criterion)
            ax.plot(*ends, "o-", color="muted", lw=2, ms=10, clip_on=False)
            top, drop = impurity(children.sum(axis=0), criterion), gain(children, criterion)
            ax.vlines(0.5, top - drop, top, color="C1", lw=6)
            ax.text(0.5, 1.05 * float(top), f"gain {drop:.3f}", color="C1", ha="center")
        show(alt=f"Split {name}: each gain is the gap between the curve and the children's chord")


@value
def split_gains() -> list[dict[str, str]]:
    rows = []
    for name, children in SPLITS.items():
        sides = " and ".join(f"({a}, {b})" for a, b in children)
        gains = {title: f"{gain(children, c):.3f}" for c, title in CRITERIA.items()}
        rows.append({"Split": name, "Children": sides} | gains)
    return rows


@value
def class_size() -> int:
    return int(SPLITS["B"][:, 0].sum())


@value
def worked_gain() -> str:
    def exact(x: float | Array) -> Fraction:
        return Fraction(float(x)).limit_denominator(100)

    children = SPLITS["B"]
    terms = [f"{exact(c.sum() / children.sum())} × {exact(impurity(c, 'gini'))}" for c in children]
    parent = exact(impurity(children.sum(axis=0), "gini"))
    return f"{parent} − ({' + '.join(terms)}) = {exact(gain(children, 'gini'))}"


@value
def exercise_gains() -> list[dict[str, str | float]]:
    children = np.array([[4, 0], [2, 2]])
    nodes = {f"Child ({a}, {b})": [a, b] for a, b in children}
    return [
        {
            "Measure": title,
            "Parent": float(impurity(children.sum(axis=0), criterion)),
            **{name: float(impurity(counts, criterion)) for name, counts in nodes.items()},
            "Gain": gain(children, criterion),
        }
        for criterion, title in reversed(CRITERIA.items())
    ]


def _overfitting_data() -> tuple[tuple[Array, Labels], ...]:
    return noisy_moons(200, 2, 0.15), noisy_moons(2000, 99, 0.15)


@figure(ncols=2)
def depth_errors(axes: Sequence[Axes]) -> None:
    left, right = axes
    (X, y), held_out = _overfitting_data()
    roots = {depth: tree(X, y, depth=depth) for depth in [1, 2, 3, 4, 5, 6, 8, 10, 13]}
    scatter_classes(left, X, y, size=50)
    moon_axes(left)
    errors = {}
    for name, (Z, truth), color in [("training", (X, y), "C2"), ("validation", held_out, "C3")]:
        errors[name] = {d: error_rate(truth, classify(root, Z)) for d, root in roots.items()}
        right.plot(list(roots), list(errors[name].values()), "o-", color=color, ms=7)
        right.text(12.6, errors[name][10] + 0.05, name, color=color, ha="right")
    right.set(xlabel="depth limit", ylabel="error", ylim=(0, 0.42), xticks=[1, 5, 9, 13])
    best = min(roots, key=errors["validation"].__getitem__)
    for depth in slider("depth", list(roots), tour=[best, 13]):
        partition(left, roots[depth], width=0.8)
        right.axvline(depth, color="ink", ls="--", lw=2)
        leaves, error = len(roots[depth].leaves()), errors["validation"][depth]
        show(leaves=leaves, error=error, alt=f"{leaves} leaves, validation error {error:.0%}")


@value
def pruned() -> list[dict[str, str]]:
    (X, y), (Z, truth) = _overfitting_data()
    full = tree(X, y)
    rows = []
    for price in (0, 5, 30):
        root = prune(full, price)
        rows.append(
            {
                "Price λ (bits)": str(price),
                "Leaves": str(len(root.leaves())),
                "Training error": f"{error_rate(y, classify(root, X)):.0%}",
                "Validation error": f"{error_rate(truth, classify(root, Z)):.0%}",
            }
        )
    return rows


@figure(ncols=2, sharey=True)
def leaf_models(axes: Sequence[Axes]) -> None:
    x, y = noisy_sine(80, noise=0.12, seed=1)
    X, line = x[:, None], np.linspace(x.min(), x.max(), 400)
    for ax, title in zip(axes, ["Regression tree: means", "Model tree: lines"], strict=True):
        ax.scatter(x, y, s=35, color="muted", alpha=0.6, lw=0)
        ax.set(title=title, xlabel="$x$", ylim=(-1.5, 1.5), yticks=[-1, 0, 1])
    axes[0].set_ylabel("$y$")
    for depth in slider("depth", range(5), tour=[2, 4]):
        roots = tree(X, y, "squared", depth), model_tree(X, y, depth, min_rows=8)
        for ax, root, color in zip(axes, roots, ["C0", "C1"], strict=True):
            fit = regress(root, line[:, None])
            error = np.sqrt(np.mean((fit - np.sin(line)) ** 2))
            cuts = [node.split.threshold for _, node in walk(root) if node.split]
            fit[np.searchsorted(line, cuts)] = np.nan  # a gap between leaves
            ax.plot(line, fit, color=color, lw=4)
            ax.vlines(cuts, -1.5, 0.95, color="faint", lw=1.5, zorder=0)
            ax.text(line[-1], 1.15, f"off the sine by {error:.2f}", color=color, ha="right")
        show(alt=f"Both kinds of tree at depth {depth}")


@figure
def routed(ax: Axes) -> None:
    names = ["Fever?", "Cough?"]
    groups = {(0, 0): (28, 2), (0, 1): (21, 9), (1, 0): (6, 9), (1, 1): (2, 23)}  # well, sick
    table = np.array(
        [(*x, k) for x, sizes in groups.items() for k in (0, 1) for _ in range(sizes[k])]
    )
    X, patient = table[:, :2], np.array([np.nan, 1])
    root = tree(X, table[:, 2])
    places, nodes = layout(root), dict(walk(root))

    def label(node: Node) -> str:
        return names[node.split.feature] if node.split else f"{node.value[1]:.0%} sick"

    diagram(ax, root, places, label)
    edges = {path: np.array([places[path[:-1]], places[path]]) for path in places if path}
    for path, edge in edges.items():
        answer, side, shift = ("no", "left", -0.1) if path[-1] == "L" else ("yes", "right", 0.1)
        x, y = edge.mean(axis=0)
        ax.text(x + shift, y + 0.05, f"{answer} ({nodes[path].size:.0f})", ha=side, color="muted")
    ax.set(xlim=(3.5, -0.5), ylim=(-2.65, 0.25))  # mirrored, so that "yes" goes left here too
    ax.set_axis_off()
    rows = {"fill with the mode": impute(np.vstack([X, patient]))[-1], "share": patient}
    for method in slider("method", list(rows), tour=["share"]):
        shares = route(root, rows[method])
        for path, edge in edges.items():
            share = sum(shares.get(leaf, 0) for leaf in nodes[path].leaves())
            if share:
                ax.plot(*edge.T, color="C2", lw=16 * share, solid_capstyle="butt")
            if nodes[path] in shares:
                ax.text(edge[1, 0], -2.5, f"{share:.0%} of the row", color="C2", ha="center")
        sick = sum(share * leaf.value[1] for leaf, share in shares.items())
        show(sick=sick, alt=f"The row reaches {len(shares)} of the leaves, and is {sick:.0%} sick")
