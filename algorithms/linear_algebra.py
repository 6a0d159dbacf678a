"""Norms, decompositions and numerical derivatives.

The decompositions are LAPACK's, put in the lecture's order (largest first) and given fixed
signs, so that a figure points the same way on every machine.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, matrix, require, vector

Function = Callable[[Array], Array | float]


class Norms(NamedTuple):
    nuclear: float
    spectral: float
    frobenius: float


def norm(x: ArrayLike, p: float = 2) -> float:
    """The p-norm of a vector, for p from 1 to infinity."""
    require(p >= 1, f"p must be at least 1 for a norm, not {p}")
    size = np.abs(vector(x, "x"))
    top = size.max()
    if top == 0 or p == np.inf:
        return float(top)
    # Dividing by the largest entry first keeps the powers from overflowing.
    return float(top * np.sum((size / top) ** p) ** (1 / p))


def norms(X: ArrayLike) -> Norms:
    """Three matrix norms: vector norms of the singular values."""
    _, sigma, _ = svd(X)
    return Norms(
        nuclear=norm(sigma, 1),
        spectral=norm(sigma, np.inf),
        frobenius=norm(sigma, 2),
    )


def eigh(A: ArrayLike) -> tuple[Array, Array]:
    """Eigenvalues (d,), largest first, and eigenvectors, the columns of Q, of a symmetric A."""
    A = matrix(A, "A")
    require(A.shape[0] == A.shape[1], f"A must be square, not of shape {A.shape}")
    require(np.abs(A - A.T).max() <= 1e-8 * np.abs(A).max(), "A must be symmetric")
    values, Q = np.linalg.eigh(A)
    return values[::-1], (Q * _signs(Q))[:, ::-1]


def svd(X: ArrayLike, full: bool = False) -> tuple[Array, Array, Array]:
    """U (n, k), sigma (k,), largest first, and Vt (k, d), with X = U @ diag(sigma) @ Vt.

    Here k = min(n, d). With `full`, U and Vt are completed to square orthogonal matrices.
    """
    U, sigma, Vt = np.linalg.svd(matrix(X), full_matrices=full)
    left, right = _signs(U), _signs(Vt.T)
    left[: len(sigma)] = right[: len(sigma)]  # u_i and v_i must flip together
    return U * left, sigma, Vt * right[:, None]


def rank(X: ArrayLike) -> int:
    """How many singular values stand out from rounding error."""
    X = matrix(X)
    _, sigma, _ = svd(X)
    return int(np.sum(sigma > sigma[0] * max(X.shape) * np.finfo(float).eps))


def condition_number(X: ArrayLike) -> float:
    """The largest singular value over the smallest: infinite without full rank."""
    _, sigma, _ = svd(X)
    return float(sigma[0] / sigma[-1]) if rank(X) == len(sigma) else np.inf


def central_differences(f: Function, x: Array, h: float) -> Array:
    nudges = h * np.eye(len(x))  # one row for each input
    rises = np.array([f(x + e) - f(x - e) for e in nudges])
    return rises.T / (2 * h)


def finite_diff(f: Function, x: ArrayLike, h: float = 1e-5) -> Array:
    """The gradient (d,) of a scalar f, or the Jacobian (m, d) of a vector f."""
    require(h > 0, f"h must be positive, not {h}")
    slopes = central_differences(f, vector(x, "x"), h)
    require(np.isfinite(slopes).all(), "f is not finite near x")
    return slopes


def hessian(f: Function, x: ArrayLike, h: float = 1e-4) -> Array:
    """The second derivatives (d, d) of a scalar f: the Jacobian of its gradient."""
    H = finite_diff(lambda z: finite_diff(f, z, h), x, h)
    return (H + H.T) / 2


def _signs(columns: Array) -> Array:
    """For each unit column, the sign of its largest entry, or of the first of several."""
    largest = np.abs(columns).round(9).argmax(axis=0)
    return np.sign(columns[largest, np.arange(columns.shape[1])])
