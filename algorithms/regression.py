"""Least squares and its relatives. Each takes X (n, d) and y (n,), and returns weights (d,).

None fits a separate bias: give X a column of ones with `with_ones`.
"""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, examples, matrix, require, vector


def with_ones(X: ArrayLike) -> Array:
    """X behind a column of ones, whose weight is the bias."""
    X = matrix(X)
    return np.column_stack([np.ones(len(X)), X])


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns 1, x, x², …: shape (n, degree + 1)."""
    require(degree >= 0, "degree must be at least 0")
    return np.vander(vector(x, "x"), degree + 1, increasing=True)


def ols(X: ArrayLike, y: ArrayLike) -> Array:
    """Minimize ‖y − Xw‖² by projecting y on the columns of X."""
    X, y = examples(X, y)
    require(_independent(X), "the columns of X are linearly dependent")
    return _project(X, y)


def _project(X: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(X)  # Q: an orthonormal basis of the columns
    return np.linalg.solve(R, Q.T @ y)


def ridge(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """Minimize ‖y − Xw‖² + λ‖w‖²."""
    X, y = examples(X, y)
    require(0 <= lam < np.inf, "lam must be finite and at least 0")
    return _penalize(X, y, lam)


def _penalize(X: Array, y: Array, lam: float) -> Array:
    d = X.shape[1]
    rows = np.vstack([X, np.sqrt(lam) * np.eye(d)])
    targets = np.concatenate([y, np.zeros(d)])
    return ols(rows, targets)


def wls(X: ArrayLike, y: ArrayLike, omega: ArrayLike) -> Array:
    """Minimize Σ ωᵢ rᵢ²."""
    X, y = examples(X, y)
    omega = vector(omega, "omega")
    require(len(omega) == len(y), "omega needs one weight for each row")
    require((omega >= 0).all(), "omega must not be negative")
    root = np.sqrt(omega)
    return ols(root[:, None] * X, root * y)


def gls(X: ArrayLike, y: ArrayLike, Sigma: ArrayLike) -> Array:
    """Minimize rᵀ Σ⁻¹ r, for noise of covariance Σ."""
    X, y = examples(X, y)
    return _whiten(X, y, _cholesky(Sigma, len(y)))


def _whiten(X: Array, y: Array, L: Array) -> Array:
    white_X = np.linalg.solve(L, X)
    white_y = np.linalg.solve(L, y)
    return ols(white_X, white_y)


def tls(X: ArrayLike, y: ArrayLike) -> Array:
    """Minimize the squared perpendicular distances to the plane y = wᵀx."""
    X, y = examples(X, y)
    require(len(X) > X.shape[1], "X needs more rows than columns")
    sigma = np.linalg.svdvals(np.column_stack([X, y]))[-1]
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    require(s[-1] - sigma > 1e-12 * s[0], "the best plane is vertical or not unique")
    return Vt.T @ (s / (s**2 - sigma**2) * (U.T @ y))


def _independent(X: Array) -> bool:
    """Whether X has full column rank, whatever the units of its columns."""
    scale = np.abs(X).max(axis=0)
    return bool(scale.all() and np.linalg.matrix_rank(X / scale) == X.shape[1])


def _cholesky(Sigma: ArrayLike, n: int) -> Array:
    Sigma = matrix(Sigma, "Sigma")
    require(Sigma.shape == (n, n), f"Sigma must be {n} × {n}, not of shape {Sigma.shape}")
    require(np.abs(Sigma - Sigma.T).max() <= 1e-10 * np.abs(Sigma).max(), "Sigma must be symmetric")
    try:
        return np.linalg.cholesky(Sigma).astype(float)
    except np.linalg.LinAlgError:
        raise ValueError("Sigma must be positive definite") from None
