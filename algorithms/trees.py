"""Decision trees: impurity, greedy growth, pruning, linear leaves and missing values.

Every kind of tree is grown by the same search. Each row carries a few statistics, such as its
one-hot class, and the cost of a node depends only on their sum. So one cumulative sum along a
sorted feature prices all its thresholds.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, examples, labelled, matrix, require, vector

Cost = Callable[[Array], Array]  # summed statistics (..., m) -> cost (...)

DEEPEST = 200  # the default limit on depth, well within Python's limit on recursion


class Split(NamedTuple):
    """Rows with x[feature] <= threshold go left, which lowers the cost by `gain`."""

    feature: int
    threshold: float
    gain: float


@dataclass(frozen=True, eq=False)
class Node(State):
    value: Array  # class shares, or a bias followed by any weights
    size: float  # the total weight of the training rows that come here
    cost: float  # what they cost if this node is a leaf
    split: Split | None = None
    children: tuple[Node, ...] = ()  # (left, right), or none

    def leaves(self) -> list[Node]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def depth(self) -> int:
        return max((1 + child.depth() for child in self.children), default=0)

    def as_leaf(self) -> Node:
        return replace(self, split=None, children=())


def _impurity(counts: Array, criterion: str) -> Array:
    total = counts.sum(axis=-1, keepdims=True)
    p = counts / np.where(total > 0, total, 1)
    if criterion == "entropy":
        return (p * np.log2(1 / np.where(p > 0, p, 1))).sum(axis=-1)
    if criterion == "gini":
        return (p * (1 - p)).sum(axis=-1)
    require(criterion == "error", f"no impurity is named {criterion!r}")
    return 1 - p.max(axis=-1)


def impurity(counts: ArrayLike, criterion: str = "entropy") -> Array:
    """The "entropy" (in bits), "gini" or "error" of the class counts along the last axis."""
    counts = np.atleast_1d(np.asarray(counts, dtype=float))
    require((np.isfinite(counts) & (counts >= 0)).all(), "counts must be finite and not negative")
    require(counts.any(axis=-1).all(), "an empty node has no impurity")
    return _impurity(counts, criterion)


def gain(children: ArrayLike, criterion: str = "entropy") -> float:
    """The impurity that a split removes; `children` has a row of class counts for each side."""
    counts = matrix(children, "children")
    before = impurity(counts.sum(axis=0), criterion)
    counts = counts[counts.any(axis=1)]
    return float(before - np.average(impurity(counts, criterion), weights=counts.sum(axis=1)))


def scan(x: Array, stats: Array, cost: Cost) -> tuple[Array, Array]:
    """Every threshold between two values of x, and the cost that it saves."""
    order = x.argsort()
    x, sums = x[order], stats[order].cumsum(axis=0)
    gaps = np.flatnonzero(x[:-1] < x[1:])
    left, total = sums[gaps], sums[-1]
    gains = cost(total) - cost(left) - cost(total - left)
    middles = (x[gaps] + x[gaps + 1]) / 2  # may round up to the next value
    return np.where(middles < x[gaps + 1], middles, x[gaps]), gains


def best_split(X: Array, stats: Array, cost: Cost, features: Labels | None = None) -> Split | None:
    """The split of greatest gain on `features` (by default all); None if they are constant."""
    best = None
    for j in np.arange(X.shape[1]) if features is None else features:
        thresholds, gains = scan(X[:, j], stats, cost)
        if gains.size and (best is None or gains.max() > best.gain):
            best = Split(int(j), float(thresholds[gains.argmax()]), float(gains.max()))
    return best


class Rules(NamedTuple):
    """What sets one kind of tree apart: given some rows, their leaf and their split, if any."""

    leaf: Callable[[Labels], Node]
    split: Callable[[Labels], Split | None]


def grow(X: Array, rows: Labels, rules: Rules, depth: int) -> Node:
    """Take the split that looks best now, then do the same on each side."""
    node = rules.leaf(rows)
    split = rules.split(rows) if depth > 0 else None
    if split is None:
        return node
    goes_left = X[rows, split.feature] <= split.threshold
    left = grow(X, rows[goes_left], rules, depth - 1)
    right = grow(X, rows[~goes_left], rules, depth - 1)
    return replace(node, split=split, children=(left, right))


def _squared_error(sums: Array) -> Array:
    size, first, second = sums[..., 0], sums[..., 1], sums[..., 2]
    return second - first**2 / np.where(size > 0, size, 1)


def tree(
    X: ArrayLike,
    y: ArrayLike,
    criterion: str = "entropy",
    depth: int = DEEPEST,
    *,
    weights: ArrayLike | None = None,
    min_gain: float = 0,
    min_share: float = 0,
    features: int | None = None,
    seed: int = 0,
) -> Node:
    """A classification tree by an impurity, or a regression tree by the criterion "squared".

    A node stays a leaf if it is pure, holds less than `min_share` of all the weight, or cannot
    lower its impurity by `min_gain`. With `features`, each split sees that many, drawn at random.
    """
    regression = criterion == "squared"
    X, y = examples(X, y) if regression else labelled(X, y)
    weight = np.ones(len(X)) if weights is None else vector(weights, "weights")
    require(len(weight) == len(X), f"X has {len(X)} rows but weights has {len(weight)}")
    require(weight.min() >= 0 and weight.any(), "weights must not be negative, nor all zero")
    require(min(depth, min_gain, min_share) >= 0, "depth, min_gain and min_share must be >= 0")
    require(features is None or 1 <= features <= X.shape[1], "features must be from 1 to d")
    rng, least = np.random.default_rng(seed), min_share * weight.sum()
    targets = y[:, None] if regression else 1.0 * (y[:, None] == np.arange(y.max() + 1))

    def mean(rows: Labels) -> Array:
        return weight[rows] @ targets[rows] / weight[rows].sum()

    def stats(rows: Labels) -> Array:
        # Centering within the node keeps sums of squares from cancelling.
        terms = (targets[rows] - mean(rows)) ** np.arange(3) if regression else targets[rows]
        return weight[rows, None] * terms

    def cost(sums: Array) -> Array:
        return _squared_error(sums) if regression else sums.sum(-1) * _impurity(sums, criterion)

    def leaf(rows: Labels) -> Node:
        return Node(mean(rows), float(weight[rows].sum()), float(cost(stats(rows).sum(axis=0))))

    def split(rows: Labels) -> Split | None:
        size = weight[rows].sum()
        if size < least or np.ptp(y[rows]) == 0:
            return None
        varying = np.flatnonzero(np.ptp(X[rows], axis=0))
        seen = varying if features is None else np.sort(rng.permutation(varying)[:features])
        best = best_split(X[rows], stats(rows), cost, seen)
        # A gain of zero may pay off one level down, as in XOR, so only min_gain refuses it.
        return best if best and max(best.gain, 0) >= min_gain * size else None

    return grow(X, np.flatnonzero(weight), Rules(leaf, split), depth)


def model_tree(X: ArrayLike, y: ArrayLike, depth: int, min_rows: int | None = None) -> Node:
    """A tree whose leaves are least-squares planes, each through at least `min_rows` rows."""
    X, y = examples(X, y)
    least = 2 * (X.shape[1] + 1) if min_rows is None else min_rows
    require(depth >= 0 and least >= 1, "need depth >= 0 and min_rows >= 1")

    def leaf(rows: Labels) -> Node:
        center, level = X[rows].mean(axis=0), y[rows].mean()
        # The shortest solution, since a feature may well be constant within a leaf.
        w = np.linalg.lstsq(X[rows] - center, y[rows] - level)[0]
        r = y[rows] - level - (X[rows] - center) @ w
        return Node(np.r_[level - center @ w, w], float(len(rows)), float(r @ r))

    def cost(sums: Array) -> Array:
        gram, moment = sums[..., :-1, :-1], sums[..., :-1, -1]
        w = np.linalg.pinv(gram, rtol=1e-10, hermitian=True) @ moment[..., None]
        residual = sums[..., -1, -1] - (w[..., 0] * moment).sum(axis=-1)
        return np.where(sums[..., 0, 0] >= least, residual, np.inf)

    def split(rows: Labels) -> Split | None:
        if len(rows) < 2 * least:
            return None
        inputs, target = X[rows] - X[rows].mean(axis=0), y[rows] - y[rows].mean()
        scale = np.where(np.ptp(inputs, axis=0) > 0, inputs.std(axis=0), 1)
        z = np.c_[np.ones(len(rows)), inputs / scale, target]
        best = best_split(X[rows], z[:, :, None] * z[:, None], cost)
        return best if best and best.gain > 1e-10 * (target @ target) else None

    return grow(X, np.arange(len(X)), Rules(leaf, split), depth)


def leaf_values(root: Node, X: ArrayLike) -> Array:
    """The value (n, m) of the leaf that each row reaches."""
    X = matrix(X)
    values = np.empty((len(X), len(root.value)))
    pending = [(root, np.arange(len(X)))]
    while pending:
        node, rows = pending.pop()
        if node.split is None:
            values[rows] = node.value
            continue
        feature, threshold, _ = node.split
        require(feature < X.shape[1], f"the tree asks for column {feature}, which X lacks")
        goes_left = X[:, feature][rows] <= threshold
        pending += zip(node.children, (rows[goes_left], rows[~goes_left]), strict=True)
    return values


def classify(root: Node, X: ArrayLike) -> Labels:
    """The commonest class in each row's leaf; a tie goes to the lowest."""
    return leaf_values(root, X).argmax(axis=1)


def regress(root: Node, X: ArrayLike) -> Array:
    """The mean, or the height of the plane, in each row's leaf."""
    values = leaf_values(root, X)
    bias, w = values[:, 0], values[:, 1:]
    if w.size == 0:
        return bias
    require(np.shape(X) == w.shape, f"X must have {w.shape[1]} columns")
    return bias + (w * matrix(X)).sum(axis=1)


def growth(root: Node) -> Iterator[Node]:
    """The tree after 0, 1, 2, ... splits, in the order in which `grow` made them."""
    yield root.as_leaf()
    if root.children:
        left, right = root.children
        for partial in growth(left):
            yield replace(root, children=(partial, right.as_leaf()))
        for partial in growth(right):
            if partial.children:
                yield replace(root, children=(left, partial))


def prune(node: Node, price: float) -> Node:
    """The subtree with the least cost + price * (number of leaves)."""
    require(price >= 0, "the price of a leaf must not be negative")
    children = tuple(prune(child, price) for child in node.children)
    subtree = replace(node, children=children)
    kept = sum(leaf.cost + price for leaf in subtree.leaves())
    return subtree if kept < node.cost + price else node.as_leaf()


def impute(X: ArrayLike) -> Array:
    """X with each NaN replaced by its column's commonest value; a tie goes to the smallest."""
    missing = np.isnan(np.asarray(X, dtype=float))
    filled = matrix(np.where(missing, 0, X))
    for j in np.flatnonzero(missing.any(axis=0)):
        values, counts = np.unique(filled[~missing[:, j], j], return_counts=True)
        require(values.size > 0, f"column {j} has no value to fill with")
        filled[missing[:, j], j] = values[counts.argmax()]
    return filled


def route(node: Node, x: Array, share: float = 1) -> dict[Node, float]:
    """The share of the row x that reaches each leaf; NaN goes both ways."""
    if node.split is None:
        return {node: share}
    feature, threshold, _ = node.split
    left, right = node.children
    if not np.isnan(x[feature]):
        return route(left if x[feature] <= threshold else right, x, share)
    p = left.size / node.size
    return route(left, x, share * p) | route(right, x, share * (1 - p))
