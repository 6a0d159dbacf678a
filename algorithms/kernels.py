"""Kernels, and two ways to regress with them. X is (n, d); the queries Z are (m, d)."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, examples, matrix, require


def kernel(
    X: ArrayLike,
    Z: ArrayLike,
    kind: Literal["rbf", "polynomial"] = "rbf",
    gamma: float = 1.0,
    degree: int = 2,
) -> Array:
    """The (n, m) matrix of exp(−γ‖x − z‖²), or of (xᵀz + 1)ᵖ."""
    require(kind in ("rbf", "polynomial"), f"kind must be 'rbf' or 'polynomial', not {kind!r}")
    X, Z = _same_space(X, Z)
    if kind == "polynomial":
        require(degree >= 1 and degree % 1 == 0, "degree must be a whole number, at least 1")
        return (X @ Z.T + 1) ** degree
    require(0 < gamma < np.inf, "gamma must be positive and finite")
    return np.exp(-gamma * squared_distances(X, Z))


def quadratic_features(X: ArrayLike) -> Array:
    """The lift of points in the plane whose inner products are (xᵀz + 1)²."""
    X = matrix(X)
    require(X.shape[1] == 2, "X must have 2 columns")
    a, b = X.T
    root = np.sqrt(2)
    return np.column_stack([a**2, b**2, root * a * b, root * a, root * b, np.ones(len(X))])


def kernel_ridge(X: ArrayLike, y: ArrayLike, Z: ArrayLike, lam: float, gamma: float) -> Array:
    """Predictions at Z of ridge regression with the RBF kernel."""
    X, y = examples(X, y)
    require(0 < lam < np.inf, "lam must be positive and finite")
    return _predict(X, y, matrix(Z, "Z"), lam, gamma)


def _predict(X: Array, y: Array, Z: Array, lam: float, gamma: float) -> Array:
    K = kernel(X, X, gamma=gamma)
    a = np.linalg.solve(K + lam * np.eye(len(X)), y)
    return kernel(Z, X, gamma=gamma) @ a  # one prediction for each row of Z


def local_weights(X: ArrayLike, Z: ArrayLike, h: float) -> Array:
    """Gaussian weights (m, n) of bandwidth h; each row sums to 1."""
    require(0 < h < np.inf, "h must be positive and finite")
    d2 = squared_distances(Z, X)
    d2 -= d2.min(axis=1, keepdims=True)  # avoids 0/0 far from the data
    K = np.exp(-d2 / (2 * h**2))
    return K / K.sum(axis=1, keepdims=True)


def nadaraya_watson(X: ArrayLike, y: ArrayLike, Z: ArrayLike, h: float) -> Array:
    """Predictions at Z: each is a weighted mean of y."""
    X, y = examples(X, y)
    return local_weights(X, Z, h) @ y


def squared_distances(X: ArrayLike, Z: ArrayLike) -> Array:
    """The (n, m) matrix of ‖x − z‖².

    Summing differences keeps the digits that ‖x‖² − 2xᵀz + ‖z‖² cancels, and going a feature at
    a time needs no (n, m, d) array.
    """
    X, Z = _same_space(X, Z)
    total = np.zeros((len(X), len(Z)))
    for x, z in zip(X.T, Z.T, strict=True):
        total += np.subtract.outer(x, z) ** 2
    return total


def _same_space(X: ArrayLike, Z: ArrayLike) -> tuple[Array, Array]:
    X, Z = matrix(X), matrix(Z, "Z")
    require(X.shape[1] == Z.shape[1], "X and Z must have the same number of columns")
    return X, Z
