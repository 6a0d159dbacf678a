"""Gaussian densities and their fit, and the Beta posterior of a coin."""

from dataclasses import dataclass
from math import inf, lgamma

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, matrix, require, vector
from algorithms.linear_algebra import eigh

SINGULAR = "cov must be positive definite, but is singular or has a negative eigenvalue"


def whiten(X: ArrayLike, mean: ArrayLike, cov: ArrayLike) -> Array:
    """The rows of X (n, d) as cov^(-1/2) (x - mean), whose lengths are Mahalanobis distances."""
    centered, cov = _center(X, mean, cov)
    values, Q = _positive_eigh(cov)
    return (centered @ Q / np.sqrt(values)) @ Q.T


def gaussian_logpdf(X: ArrayLike, mean: ArrayLike, cov: ArrayLike) -> Array:
    """The log-density (n,) of N(mean (d,), cov (d, d)) at the rows of X (n, d)."""
    centered, cov = _center(X, mean, cov)
    # Work with correlations, so that features in very different units do not look singular.
    scale = np.sqrt(np.diag(cov))
    values, Q = _positive_eigh(cov / np.outer(scale, scale))
    distance2 = ((centered / scale @ Q) ** 2 / values).sum(axis=1)
    log_det = np.log(values).sum() + 2 * np.log(scale).sum()
    return -(len(values) * np.log(2 * np.pi) + log_det + distance2) / 2


def gaussian_pdf(X: ArrayLike, mean: ArrayLike, cov: ArrayLike) -> Array:
    """The density (n,) of N(mean (d,), cov (d, d)) at the rows of X (n, d)."""
    return np.exp(gaussian_logpdf(X, mean, cov))


def gaussian_mle(X: ArrayLike) -> tuple[Array, Array]:
    """The most likely mean (d,) and covariance (d, d), given rows (n, d)."""
    X = matrix(X)
    mean = X.mean(axis=0)
    centered = X - mean
    return mean, centered.T @ centered / len(X)


@dataclass(frozen=True)
class Beta:
    """A belief about a probability t, with density proportional to t^(a-1) (1-t)^(b-1)."""

    a: float
    b: float

    def __post_init__(self) -> None:
        require(0 < self.a < inf and 0 < self.b < inf, "a and b must be positive and finite")

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def mode(self) -> float:
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return (a - 1) / (a + b - 2)
        require(a != b and max(a, b) >= 1, f"Beta({a}, {b}) has no single mode")
        return float(a > b)

    def pdf(self, theta: ArrayLike) -> Array:
        t = vector(theta, "theta")
        require(((t >= 0) & (t <= 1)).all(), "theta must lie in [0, 1]")
        log_p = np.full_like(t, lgamma(self.a + self.b) - lgamma(self.a) - lgamma(self.b))
        with np.errstate(divide="ignore"):
            for power, base in ((self.a - 1, t), (self.b - 1, 1 - t)):
                if power != 0:  # 0^0 is 1, but 0 log 0 is NaN
                    log_p += power * np.log(base)
        return np.exp(log_p)


def beta_posterior(prior: Beta, heads: int, tails: int) -> Beta:
    """Bayes' rule for a coin: add the counts to the prior's."""
    require(heads >= 0 and tails >= 0, "counts cannot be negative")
    return Beta(prior.a + heads, prior.b + tails)


def _center(X: ArrayLike, mean: ArrayLike, cov: ArrayLike) -> tuple[Array, Array]:
    X, mean, cov = matrix(X), vector(mean, "mean"), matrix(cov, "cov")
    d = X.shape[1]
    require(
        mean.shape == (d,) and cov.shape == (d, d),
        f"X has {d} columns, but mean has shape {mean.shape} and cov {cov.shape}",
    )
    require((np.diag(cov) > 0).all(), SINGULAR)
    return X - mean, cov


def _positive_eigh(cov: Array) -> tuple[Array, Array]:
    values, Q = eigh(cov)
    require(values[-1] > 10 * len(values) * np.finfo(float).eps * values[0], SINGULAR)
    return values, Q
