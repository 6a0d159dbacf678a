"""Many trees as one model: random forests, AdaBoost, and gradient boosting of two orders."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, examples, require, signed
from algorithms.classifiers import sigmoid
from algorithms.sparsity import soft
from algorithms.trees import (
    DEEPEST,
    Node,
    Rules,
    Split,
    best_split,
    classify,
    grow,
    leaf_values,
    regress,
    tree,
)


@dataclass(frozen=True, eq=False)
class Member(State):
    tree: Node
    draws: Labels  # (n,) how often each row was drawn for it


@dataclass(frozen=True, eq=False)
class Round(State):
    stump: Node
    weights: Array  # (n,) what the stump was fitted to
    error: float
    alpha: float

    def term(self, X: ArrayLike) -> Array:
        """What this round adds to each row's score."""
        return self.alpha * (2.0 * classify(self.stump, X) - 1)


@dataclass(frozen=True, eq=False)
class Stage(State):
    tree: Node
    eta: float
    scores: Array  # (n,) on the training rows, with this stage added

    def term(self, X: ArrayLike) -> Array:
        """What this stage adds to each row's score."""
        return self.eta * regress(self.tree, X)


Stages = Iterator[Stage]


def bootstrap(n: int, rng: np.random.Generator) -> Labels:
    """How often each of n rows comes up in n draws with replacement."""
    return np.bincount(rng.integers(n, size=n), minlength=n)


def forest(
    X: ArrayLike,
    y: ArrayLike,
    trees: int,
    criterion: str = "gini",
    depth: int = DEEPEST,
    *,
    features: int | None = None,
    bagging: bool = True,
    seed: int = 0,
) -> Iterator[Member]:
    """Trees on bootstrap samples, each split among `features` columns (by default √d)."""
    X, y = examples(X, y)
    require(trees >= 1, "a forest needs at least one tree")
    n, d = X.shape
    seen = isqrt(d) if features is None else features
    rng = np.random.default_rng(seed)
    for _ in range(trees):
        draws = bootstrap(n, rng) if bagging else np.ones(n, dtype=np.intp)
        own_seed = int(rng.integers(2**32))
        root = tree(X, y, criterion, depth, weights=draws, features=seen, seed=own_seed)
        yield Member(root, draws)


def average(members: list[Member], X: ArrayLike) -> Array:
    """The mean leaf value (n, m): class shares, which pure leaves make votes, or a number."""
    require(len(members) > 0, "a forest needs at least one tree")
    return np.mean([leaf_values(member.tree, X) for member in members], axis=0)


def adaboost(X: ArrayLike, y: ArrayLike, rounds: int) -> Iterator[Round]:
    """Boost Gini stumps on labels -1 and +1."""
    require(rounds >= 1, f"rounds must be at least 1, not {rounds}")
    return reweight(*signed(X, y), rounds)


def reweight(X: Array, y: Array, rounds: int) -> Iterator[Round]:
    omega = np.full(len(y), 1 / len(y))
    for _ in range(rounds):
        stump = tree(X, y > 0, "gini", depth=1, weights=omega)
        h = 2 * classify(stump, X) - 1
        error = float(omega[h != y].sum())
        alpha = np.log((1 - error) / max(error, 1e-300)) / 2
        yield Round(stump, omega, error, alpha)
        if error == 0 or np.isclose(error, 0.5):  # perfect, or stuck
            return
        omega = omega * np.exp(-alpha * y * h)
        omega /= omega.sum()


def _checked(
    X: ArrayLike, y: ArrayLike, rounds: int, eta: float, depth: int
) -> tuple[Array, Array]:
    require(rounds >= 0 and depth >= 0 and eta > 0, "need rounds >= 0, depth >= 0 and eta > 0")
    return examples(X, y)


def gboost(X: ArrayLike, y: ArrayLike, rounds: int, eta: float, depth: int) -> Stages:
    """Gradient boosting of the squared loss. Stage 0 is the mean."""
    return add_trees(*_checked(X, y, rounds, eta, depth), rounds, eta, depth)


def add_trees(X: Array, y: Array, rounds: int, eta: float, depth: int) -> Stages:
    F = np.full(len(y), y.mean())
    yield Stage(tree(X, y, "squared", depth=0), 1, F)
    for _ in range(rounds):
        r = y - F  # the negative gradient of (y - F)² / 2
        h = tree(X, r, "squared", depth)
        F = F + eta * regress(h, X)
        yield Stage(h, eta, F)


def newton_tree(
    X: ArrayLike,
    g: ArrayLike,
    h: ArrayLike,
    depth: int,
    lam: float = 1,
    alpha: float = 0,
    gamma: float = 0,
) -> Node:
    """A tree for the quadratic model of a loss whose derivatives at each row are g and h.

    A leaf of value v pays lam v² / 2 + alpha |v| + gamma.
    """
    (X, g), (_, h) = examples(X, g), examples(X, h)
    require(min(lam, alpha, gamma, h.min()) >= 0, "lam, alpha, gamma and h must not be negative")
    stats = np.c_[g, h]

    def value(sums: Array) -> Array:
        G, H = sums[..., 0], sums[..., 1]
        return -soft(G, alpha) / np.maximum(H + lam, 1e-12)

    def cost(sums: Array) -> Array:
        return soft(sums[..., 0], alpha) * value(sums) / 2

    def leaf(rows: Labels) -> Node:
        sums = stats[rows].sum(axis=0)
        return Node(np.atleast_1d(value(sums)), float(len(rows)), float(cost(sums)))

    def split(rows: Labels) -> Split | None:
        best = best_split(X[rows], stats[rows], cost)
        return best if best and best.gain > 1e-9 else None

    return _trim(grow(X, np.arange(len(X)), Rules(leaf, split), depth), gamma)


def _trim(node: Node, gamma: float) -> Node:
    """Undo, from the bottom up, each last split that gains less than gamma."""
    node = replace(node, children=tuple(_trim(child, gamma) for child in node.children))
    weak = node.split is not None and node.depth() == 1 and node.split.gain < gamma
    return node.as_leaf() if weak else node


def newton_boost(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int,
    eta: float = 0.3,
    depth: int = 3,
    *,
    lam: float = 1,
    alpha: float = 0,
    gamma: float = 0,
    order: int = 2,
) -> Stages:
    """Boosting of the cross-entropy on labels 0 and 1. Stage 0 scores every row 0.

    With `order=1` every second derivative is taken as 1, which is plain gradient boosting.
    """
    X, y = _checked(X, y, rounds, eta, depth)
    require(np.isin(y, (0, 1)).all(), "y must hold only 0 and 1")
    require(order in (1, 2), "order must be 1 or 2")
    F = np.zeros(len(y))
    yield Stage(tree(X, F, "squared", depth=0), 1, F)
    for _ in range(rounds):
        q = sigmoid(F)
        h = q * (1 - q) if order == 2 else np.ones(len(y))
        root = newton_tree(X, q - y, h, depth, lam, alpha, gamma)
        F = F + eta * regress(root, X)
        yield Stage(root, eta, F)
