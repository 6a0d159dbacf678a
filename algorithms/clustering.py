"""k-means, and Gaussian mixtures fitted by EM."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, matrix, require
from algorithms.estimation import gaussian_logpdf

Rounds = Iterator[tuple[Array, Labels]]


@dataclass(frozen=True, eq=False)
class Clusters(State):
    centers: Array  # (k, d)
    labels: Labels  # (n,)
    cost: float  # summed squared distance from each row to its center


@dataclass(frozen=True, eq=False)
class Mixture(State):
    weights: Array  # (k,), summing to 1
    means: Array  # (k, d)
    covs: Array  # (k, d, d)

    def log_joint(self, X: ArrayLike) -> Array:
        """log p(x_i, z = k), of shape (n, k)."""
        parts = zip(self.means, self.covs, strict=True)
        return np.log(self.weights) + np.column_stack([gaussian_logpdf(X, *p) for p in parts])


@dataclass(frozen=True, eq=False)
class Fit(State):
    mixture: Mixture
    q: Array  # (n, k), the responsibilities under this mixture
    log_likelihood: float  # summed over the rows


def kmeans(X: ArrayLike, start: ArrayLike, limit: int = 300) -> Iterator[Clusters]:
    """From centers (k, d), assign and average until none moves, for at most `limit` rounds.

    There is a state after each assignment and after each move. An empty cluster stays put.
    """
    X, centers = matrix(X), matrix(start, "start")
    require(
        X.shape[1] == centers.shape[1],
        f"X has {X.shape[1]} columns but start has {centers.shape[1]}",
    )
    require(limit >= 1, f"limit must be at least 1, not {limit}")
    rounds = islice(lloyd(X, centers), 2 * limit)
    return (Clusters(mu, z, float(((X - mu[z]) ** 2).sum())) for mu, z in rounds)


def squared_distances(X: Array, centers: Array) -> Array:
    """From each row (n, d) to each center (k, d), of shape (n, k)."""
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def lloyd(X: Array, mu: Array) -> Rounds:
    while True:
        d2 = squared_distances(X, mu)
        z = d2.argmin(axis=1)
        yield mu, z
        old, mu = mu, mu.copy()
        for k in np.unique(z):
            mu[k] = X[z == k].mean(axis=0)
        if np.array_equal(mu, old):
            return
        yield mu, z


def gmm(X: ArrayLike, start: Mixture, limit: int = 200, tol: float = 1e-8) -> Iterator[Fit]:
    """The start, then up to `limit` rounds of EM, until one gains less than `tol` a row."""
    X = matrix(X)
    require(
        start.weights.shape == (len(start.means),) == (len(start.covs),),
        "the start needs one weight, mean and covariance for each component",
    )
    require(
        (start.weights > 0).all() and bool(np.isclose(start.weights.sum(), 1)),
        "the weights must be positive and sum to 1",
    )
    return _em(X, e_step(X, start), limit, tol)


def _em(X: Array, fit: Fit, limit: int, tol: float) -> Iterator[Fit]:
    yield fit
    for _ in range(limit):
        require(fit.q.any(axis=0).all(), "a component is empty: start it nearer to the data")
        try:
            old, fit = fit, e_step(X, m_step(X, fit.q))
        except ValueError as error:
            raise ValueError("a component collapsed: its covariance is singular") from error
        yield fit
        if abs(fit.log_likelihood - old.log_likelihood) < tol * len(X):
            return


def e_step(X: Array, mixture: Mixture) -> Fit:
    log_joint = mixture.log_joint(X)  # (n, k)
    log_p = np.logaddexp.reduce(log_joint, axis=1, keepdims=True)
    q = np.exp(log_joint - log_p)
    return Fit(mixture, q, log_p.sum())


def m_step(X: Array, q: Array) -> Mixture:
    n_k = q.sum(axis=0)
    means = q.T @ X / n_k[:, None]
    R = X - means[:, None]  # (k, n, d)
    covs = (q.T[:, :, None] * R).mT @ R / n_k[:, None, None]
    return Mixture(n_k / len(X), means, covs)


def lower_bound(X: ArrayLike, mixture: Mixture, q: ArrayLike) -> float:
    """Jensen's bound on the log-likelihood: the sum over rows of E_q log p(x, z) / q(z)."""
    log_joint, q = mixture.log_joint(X), matrix(q, "q")
    require(q.shape == log_joint.shape, f"q must have shape {log_joint.shape}, not {q.shape}")
    require((q >= 0).all() and np.allclose(q.sum(axis=1), 1), "rows of q must be distributions")
    held = q > 0  # 0 log 0 counts as 0
    return float(q[held] @ (log_joint[held] - np.log(q[held])))
