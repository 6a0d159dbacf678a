"""Sparse regression: an ℓ₁ penalty by coordinate descent, and greedy pursuit."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, State, examples, require, vector
from algorithms.regression import ols


@dataclass(frozen=True, eq=False)
class Fit(State):
    w: Array  # (d,)
    residual: Array  # (n,): y − Xw
    column: int | None = None  # the one just picked; None at the start


def soft(u: Array | float, t: float) -> Array:
    """Move u toward zero by t, and stop there."""
    return np.sign(u) * np.maximum(np.abs(u) - t, 0.0)


def lasso(X: ArrayLike, y: ArrayLike, lam: float) -> Array:
    """Minimize ‖y − Xw‖² + λ‖w‖₁."""
    return elastic_net(X, y, lam, 0.0)


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    lam1: float,
    lam2: float,
    start: ArrayLike | None = None,
    sweeps: int = 100_000,
) -> Array:
    """Minimize ‖y − Xw‖² + λ₁‖w‖₁ + λ₂‖w‖². A nearby solution as `start` saves sweeps."""
    run = coordinate_descent(X, y, lam1, lam2, start, sweeps)
    return deque(run, maxlen=1)[0].w.copy()


def coordinate_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam1: float,
    lam2: float = 0.0,
    start: ArrayLike | None = None,
    sweeps: int = 100_000,
) -> Iterator[Fit]:
    """The start, then each update of one weight, until a sweep leaves the fit unchanged."""
    X, y = examples(X, y)
    require(0 <= lam1 < np.inf and 0 <= lam2 < np.inf, "penalties must be finite and at least 0")
    w = np.zeros(X.shape[1]) if start is None else vector(start, "start")
    require(len(w) == X.shape[1], "start needs one weight for each column of X")
    lengths = np.linalg.norm(X, axis=0)
    w[lengths == 0] = 0.0
    tolerance = 1e-10 * max(np.linalg.norm(y), np.linalg.norm(lengths * w))
    yield Fit(w, y - X @ w)
    for _ in range(sweeps):
        before = w.copy()
        yield from _sweep(X, y, w, lam1, lam2)
        if (lengths * np.abs(w - before)).max() <= tolerance:
            return
    raise ValueError(f"coordinate descent did not converge in {sweeps} sweeps")


def _sweep(X: Array, y: Array, w: Array, lam1: float, lam2: float) -> Iterator[Fit]:
    r = y - X @ w
    for j in np.flatnonzero(X.any(axis=0)):  # each column that is not all zeros
        x = X[:, j]
        r += w[j] * x  # the residual without feature j
        w[j] = soft(x @ r, lam1 / 2) / (x @ x + lam2)
        r -= w[j] * x
        yield Fit(w, r, int(j))


def mp(X: ArrayLike, y: ArrayLike, picks: int) -> Iterator[Fit]:
    """Matching pursuit: adjust the unit column best aligned with the residual."""
    return _pursue(_adjust, X, y, picks)


def _adjust(X: Array, y: Array) -> Iterator[Fit]:
    w, r = np.zeros(X.shape[1]), y
    while True:
        j = int(np.abs(X.T @ r).argmax())
        w[j] += X[:, j] @ r
        r = y - X @ w
        yield Fit(w, r, j)


def omp(X: ArrayLike, y: ArrayLike, picks: int) -> Iterator[Fit]:
    """Orthogonal matching pursuit: pick a unit column, then refit every chosen weight."""
    return _pursue(_refit, X, y, picks)


def _refit(X: Array, y: Array) -> Iterator[Fit]:
    w, r, chosen = np.zeros(X.shape[1]), y, []
    while True:
        j = int(np.abs(X.T @ r).argmax())
        chosen.append(j)
        w[chosen] = ols(X[:, chosen], y)
        r = y - X @ w
        yield Fit(w, r, j)


def _pursue(
    method: Callable[[Array, Array], Iterator[Fit]], X: ArrayLike, y: ArrayLike, picks: int
) -> Iterator[Fit]:
    """The start, then each pick, while some column is not orthogonal to the residual."""
    X, y = examples(X, y)
    require(picks >= 0, "picks must be at least 0")
    unit = np.allclose(np.linalg.norm(X, axis=0), 1, rtol=0, atol=1e-6)
    require(unit, "the columns of X must have length 1")
    fit, fits = Fit(np.zeros(X.shape[1]), y), method(X, y)
    yield fit
    for _ in range(picks):
        if np.abs(X.T @ fit.residual).max() <= 1e-12 * np.linalg.norm(y):
            return
        fit = next(fits)
        yield fit
