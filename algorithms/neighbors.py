"""Classification by the nearest stored examples."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, labelled, matrix, require

DISTANCES_AT_ONCE = 2**16  # few enough to stay in the cache, however many queries there are


def distances(Z: ArrayLike, X: ArrayLike) -> Array:
    """The Euclidean distance (m, n) from each query in Z to each row of X."""
    Z, X = matrix(Z, "Z"), matrix(X)
    require(Z.shape[1] == X.shape[1], f"Z has {Z.shape[1]} columns but X has {X.shape[1]}")
    # A column at a time: no (m, n, d) array, and none of the cancellation in z² - 2zx + x².
    squares = np.zeros((len(Z), len(X)))
    for z, x in zip(Z.T, X.T, strict=True):
        squares += (z[:, None] - x) ** 2
    return np.sqrt(squares)


def knn(X: ArrayLike, y: ArrayLike, Z: ArrayLike, k: int) -> Labels:
    """The commonest class among the k rows of X nearest to each query in Z.

    A tied vote goes to the lowest class.
    """
    X, y = labelled(X, y)
    require(1 <= k <= len(X), f"k must be from 1 to {len(X)}")
    Z, batch = matrix(Z, "Z"), 1 + DISTANCES_AT_ONCE // len(X)
    return np.concatenate([vote(X, y, Z[i : i + batch], k) for i in range(0, len(Z), batch)])


def vote(X: Array, y: Labels, Z: Array, k: int) -> Labels:
    """For each query in Z, poll the k nearest rows of X."""
    nearest = distances(Z, X).argpartition(k - 1, axis=1)[:, :k]
    classes = np.unique(y)
    votes = (y[nearest, None] == classes).sum(axis=1)
    return classes[votes.argmax(axis=1)]
