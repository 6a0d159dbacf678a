"""Directions worth projecting on: of most variance, most correlation or best separation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from algorithms.arrays import Array, State, matrix, require, vector
from algorithms.classifiers import class_rows
from algorithms.estimation import gaussian_mle
from algorithms.linear_algebra import eigh, rank, svd


class Components(NamedTuple):
    axes: Array  # (k, d), orthonormal rows
    variances: Array  # (k,), largest first, with divisor n
    scores: Array  # (n, k), the centered rows' coordinates along the axes


@dataclass(frozen=True, eq=False)
class Direction(State):
    v: Array  # (d,), of length 1
    variance: float  # v^T S v


Turns = Iterator[Direction]


class CanonicalPairs(NamedTuple):
    a: Array  # (k, d): row j weighs the columns of X into a score of variance 1
    b: Array  # (k, e): the same for Y
    correlations: Array  # (k,), largest first


def pca(X: ArrayLike, k: int) -> Components:
    """The k axes of greatest variance."""
    X = matrix(X)
    _check_count(k, X)
    return principal_axes(X, k)


def principal_axes(X: Array, k: int) -> Components:
    X = X - X.mean(axis=0)  # a float copy
    _, sigma, Vt = svd(X)
    axes = Vt[:k]
    variances = sigma[:k] ** 2 / len(X)
    scores = X @ axes.T
    return Components(axes, variances, scores)


def power_iteration(
    S: ArrayLike, start: ArrayLike, tol: float = 1e-10, limit: int = 100_000
) -> Turns:
    """Approach the top eigenvector of a PSD matrix S (d, d), unless `start` is orthogonal to it."""
    S, v = matrix(S, "S"), vector(start, "start")
    require(S.shape == (len(v), len(v)), f"S has shape {S.shape} but start has {len(v)} entries")
    require(np.abs(S - S.T).max() <= 1e-8 * np.abs(S).max(), "S must be symmetric")
    require(v.any(), "start must not be zero")
    scale = norm(S)

    def states() -> Turns:
        for state in islice(turn(S, v / norm(v)), limit):
            yield state
            if norm(S @ state.v - state.variance * state.v) <= tol * scale:
                return
        raise ValueError(f"no convergence in {limit} steps: the top eigenvalues are too close")

    return states()


def turn(S: Array, v: Array) -> Turns:
    while True:
        variance = float(v @ S @ v)
        yield Direction(v, variance)
        v = S @ v
        v = v / norm(v)


def sequential_pca(X: ArrayLike, k: int, seed: int = 0) -> Components:
    """PCA one axis at a time: find the top axis, remove it from the data, repeat."""
    X = matrix(X)
    _check_count(k, X)
    X -= X.mean(axis=0)
    require(k <= rank(X), f"the data vary in fewer than {k} directions")
    axes = np.array(list(deflate(X, np.random.default_rng(seed).normal(size=(k, X.shape[1])))))
    scores = X @ axes.T
    return Components(axes, scores.var(axis=0), scores)


def deflate(X: Array, starts: Array) -> Iterator[Array]:
    for start in starts:
        *_, top = power_iteration(X.T @ X / len(X), start)
        yield top.v
        X = X - np.outer(X @ top.v, top.v)


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's correlation of two samples (n,)."""
    x, y = vector(x, "x"), vector(y)
    require(len(x) == len(y), f"x has {len(x)} entries but y has {len(y)}")
    require(np.ptp(x) > 0 and np.ptp(y) > 0, "a constant has no correlation")
    _, cov = gaussian_mle(np.column_stack([x, y]))
    return float(cov[0, 1] / np.sqrt(np.diag(cov)).prod())


def cca(X: ArrayLike, Y: ArrayLike) -> CanonicalPairs:
    """Pairs of directions in two views, X (n, d) and Y (n, e), whose scores correlate most."""
    X, Y = matrix(X), matrix(Y, "Y")
    require(len(X) == len(Y), f"X has {len(X)} rows but Y has {len(Y)}")
    X, Y = X - X.mean(axis=0), Y - Y.mean(axis=0)
    Wx, Wy = _whitener(X, "X"), _whitener(Y, "Y")
    U, rho, Vt = svd((X @ Wx).T @ (Y @ Wy) / len(X))
    return CanonicalPairs(U.T @ Wx.T, Vt @ Wy.T, rho.clip(max=1))


def fisher(X: ArrayLike, y: ArrayLike) -> Array:
    """Unit rows w, best first, that maximize w^T S_B w / w^T S_W w: at most classes - 1."""
    within, between, classes = _deviations(X, y)
    W = _whitener(within, "X, within its classes,")
    _, Q = eigh((between @ W).T @ (between @ W))
    axes = (W @ Q).T[: classes - 1]
    return axes / norm(axes, axis=1, keepdims=True)


def fisher_ratio(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> float:
    """The scatter between classes over the scatter within them, along w."""
    within, between, _ = _deviations(X, y)
    w = vector(w, "w")
    require(len(w) == within.shape[1], f"X has {within.shape[1]} columns but w has {len(w)}")
    require((within @ w).any(), "no class varies along w")
    return float((norm(between @ w) / norm(within @ w)) ** 2)


def _deviations(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, int]:
    """Each row less its class mean, that mean less the overall mean, and the number of classes."""
    groups = class_rows(X, y)
    rows = np.vstack(groups)
    means = np.vstack([np.broadcast_to(group.mean(axis=0), group.shape) for group in groups])
    return rows - means, means - rows.mean(axis=0), len(groups)


def _whitener(centered: Array, name: str) -> Array:
    """W (d, d) such that `centered @ W` has the identity as its covariance."""
    singular = f"{name} has a singular covariance: drop constant or dependent columns"
    scale = centered.std(axis=0)  # so that a column's unit does not decide the rank
    require((scale > 0).all(), singular)
    require(rank(centered / scale) == len(scale), singular)
    _, sigma, Vt = svd(centered / scale)
    return Vt.T / sigma / scale[:, None] * np.sqrt(len(centered))


def _check_count(k: int, X: Array) -> None:
    require(1 <= k <= min(X.shape), f"k must be from 1 to {min(X.shape)}, not {k}")
