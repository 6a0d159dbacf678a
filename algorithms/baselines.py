"""The error rate, and three very simple learners. Each returns a function from rows to labels."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, labelled, matrix, require, vector

Classifier = Callable[[Array], Labels]


def error_rate(y: ArrayLike, predicted: ArrayLike) -> float:
    """The share of examples that are predicted wrongly."""
    y, predicted = _paired(y, predicted)
    return float(np.mean(y != predicted))


def recall(X: Array, y: Labels, new: Array, guesses: Labels) -> Labels:
    memory = {tuple(x): label for x, label in zip(X, y, strict=True)}
    answers = guesses.copy()
    for i, x in enumerate(new):
        if tuple(x) in memory:
            answers[i] = memory[tuple(x)]
    return answers


def memorizer(X: Array, y: Labels, seed: int = 0) -> Classifier:
    """Recall a stored row's label (its latest, if several); otherwise guess."""
    X, y = labelled(X, y)

    def predict(new: Array) -> Labels:
        rows = _like(X, new)
        guesses = np.random.default_rng(seed).choice(np.unique(y), len(rows))
        return recall(X, y, rows, guesses)

    return predict


def vote(y: Labels) -> int:
    """The lowest of the commonest labels."""
    labels, n = np.unique(y, return_counts=True)
    return int(labels[n.argmax()])


def majority_vote(X: Array, y: Labels) -> Classifier:
    """Ignore the input."""
    X, y = labelled(X, y)
    answer = vote(y)
    return lambda new: np.full(len(_like(X, new)), answer)


def side_votes(x: Array, y: Labels) -> Labels:
    """The answers where x is 0 and is 1."""
    answers = np.full(2, vote(y))
    for side in (0, 1):
        group = y[x == side]
        if len(group) > 0:
            answers[side] = vote(group)
    return answers


def stump(X: Array, y: Labels, j: int) -> Classifier:
    """Split on the binary attribute j. An empty side takes the vote of all the examples."""
    X, y = labelled(X, y)
    require(0 <= j < X.shape[1], f"X has no attribute {j}")
    answers = side_votes(_binary(X[:, j]), y)
    return lambda new: answers[_binary(_like(X, new)[:, j]).astype(np.intp)]


def best_attribute(X: Array, y: Labels) -> int:
    """The attribute whose stump errs least on the training set; the first wins a tie."""
    X, y = labelled(X, y)
    return int(np.argmin([error_rate(y, side_votes(x, y)[x.astype(int)]) for x in _binary(X).T]))


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, Array]:
    y, predicted = vector(y), vector(predicted, "predicted")
    require(len(y) == len(predicted), "y and predicted differ in length")
    return y, predicted


def _like(X: Array, new: Array) -> Array:
    rows = matrix(new)
    require(rows.shape[1] == X.shape[1], f"expected {X.shape[1]} attributes, not {rows.shape[1]}")
    return rows


def _binary(x: Array) -> Array:
    require(np.isin(x, (0, 1)).all(), "a stump's attribute must be 0 or 1")
    return x
