"""Classifiers that estimate p(y | x), and the rule that acts on it. Classes are 0, 1, 2, ..."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, finite, labelled, matrix, require
from algorithms.estimation import gaussian_logpdf, gaussian_mle

# A loss with its gradient and Hessian.
Quadratic = tuple[float, Array, Array]


@dataclass(frozen=True, eq=False)
class Linear(State):
    """Scores X w + b: one for each class, or for two classes just the log-odds of class 1."""

    w: Array  # (d, k), or (d,)
    b: Array  # (k,), or a scalar

    def scores(self, X: ArrayLike) -> Array:
        X = matrix(X)
        require(X.shape[1] == len(self.w), f"X must have {len(self.w)} columns, not {X.shape[1]}")
        return X @ self.w + self.b

    def posterior(self, X: ArrayLike) -> Array:
        """p(y | x), of shape (n, k)."""
        f = self.scores(X)
        return softmax(f if f.ndim == 2 else np.column_stack([np.zeros_like(f), f]))


@dataclass(frozen=True, eq=False)
class Logistic(Linear):
    loss: float  # summed cross-entropy, plus the penalty


@dataclass(frozen=True, eq=False)
class Gaussians(State):
    priors: Array  # (k,)
    means: Array  # (k, d)
    covs: Array  # (k, d, d)

    def scores(self, X: ArrayLike) -> Array:
        """log p(x | y) p(y), of shape (n, k)."""
        parts = zip(self.means, self.covs, strict=True)
        return np.log(self.priors) + np.column_stack([gaussian_logpdf(X, *p) for p in parts])

    def posterior(self, X: ArrayLike) -> Array:
        """p(y | x), of shape (n, k)."""
        return softmax(self.scores(X))


def sigmoid(f: Array) -> Array:
    """1 / (1 + e^-f), without overflow."""
    return np.exp(-np.logaddexp(0, -f))


def softmax(z: Array) -> Array:
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def bayes_rule(posterior: ArrayLike, loss: ArrayLike | None = None) -> Labels:
    """The action of least expected loss for each row of p(y | x), or of p(x, y), of shape (n, k).

    `loss[a, y]` is the price of action a when the truth is y: by default, 1 unless they agree.
    """
    p = matrix(posterior, "posterior")
    L = 1 - np.eye(p.shape[1]) if loss is None else matrix(loss, "loss")
    require((p >= 0).all(), "probabilities cannot be negative")
    require(L.shape[1] == p.shape[1], f"loss needs a column for each of {p.shape[1]} classes")
    return (p @ L.T).argmin(axis=1)


def naive_bayes(counts: ArrayLike, y: ArrayLike, smoothing: float = 1) -> Linear:
    """From word counts (n, d): w holds log p(word | y) and b holds log p(y)."""
    require(0 < smoothing < np.inf, f"smoothing must be positive and finite, not {smoothing}")
    groups = class_rows(counts, y)
    require(all((docs >= 0).all() for docs in groups), "counts cannot be negative")
    p_word = np.column_stack([word_probabilities(docs, smoothing) for docs in groups])
    return Linear(w=np.log(p_word), b=np.log(class_shares(groups)))


def word_probabilities(counts: Array, smoothing: float) -> Array:
    totals = counts.sum(axis=0) + smoothing  # over one class's texts
    return totals / totals.sum()


def gda(X: ArrayLike, y: ArrayLike, shared: bool) -> Gaussians:
    """A Gaussian for each class: LDA if `shared`, and otherwise QDA."""
    model = fit_gaussians(class_rows(X, y), shared)
    try:
        model.scores(model.means)
    except ValueError as error:
        raise ValueError("a covariance is singular: add examples or drop features") from error
    return model


def fit_gaussians(groups: list[Array], shared: bool) -> Gaussians:
    priors = class_shares(groups)
    fits = [gaussian_mle(rows) for rows in groups]
    means = np.array([mean for mean, _ in fits])
    covs = np.array([cov for _, cov in fits])
    if shared:
        covs[:] = np.average(covs, axis=0, weights=priors)
    return Gaussians(priors, means, covs)


def logistic(
    X: ArrayLike, y: ArrayLike, lam: float = 0, start: ArrayLike | None = None, limit: int = 100
) -> Iterator[Logistic]:
    """Minimize the summed cross-entropy + lam/2 |w|^2 by damped Newton steps. The bias is free.

    Two classes share one score; more get one each. `start` is w with b as a last row. Where the
    loss has no minimum, the states show the weights growing, and then a ValueError says why.
    """
    X, y = labelled(X, y)
    k = len(class_rows(X, y))
    require(0 <= lam < np.inf, f"lam must be finite and at least 0, not {lam}")
    shape = (X.shape[1] + 1,) if k == 2 else (X.shape[1] + 1, k)
    theta = np.zeros(shape) if start is None else finite(start, "start", len(shape))
    require(theta.shape == shape, f"start must have shape {shape}, not {theta.shape}")

    # Newton's method works on standardized features, where the Hessian is well conditioned.
    mean, scale = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    A = np.column_stack([(X - mean) / scale, np.ones(len(X))])
    to_standard = np.vstack([np.column_stack([np.diag(scale), np.zeros_like(mean)]), [*mean, 1]])
    penalty = np.repeat([*(lam / scale**2), 0], theta[0].size)
    fit = partial(cross_entropy, A, y) if k == 2 else partial(_softmax_loss, A, np.eye(k)[y])

    def objective(t: Array) -> Quadratic:
        loss, gradient, hessian = fit(t)
        return loss + penalty @ t**2 / 2, gradient + penalty * t, hessian + np.diag(penalty)

    def states() -> Iterator[Logistic]:
        scores = change = np.zeros(())
        for t, loss in _damped_newton(objective, (to_standard @ theta).ravel(), limit):
            standard = t.reshape(shape)
            change, scores = A @ standard - scores, A @ standard
            raw = np.linalg.solve(to_standard, standard)
            yield Logistic(raw[:-1], raw[-1], loss)
        # The loss has stopped falling. Scores that still move are on their way to infinity.
        require(
            lam > 0 or np.abs(change).max() < 0.1,
            "the classes are separable, so the weights grow without end: set lam > 0",
        )

    return states()


def cross_entropy(X: Array, y: Labels, w: Array) -> Quadratic:
    f = X @ w
    q = sigmoid(f)
    loss = np.logaddexp(0, np.where(y == 1, -f, f)).sum()
    gradient = X.T @ (q - y)
    hessian = X.T * (q * (1 - q)) @ X
    return loss, gradient, hessian


def class_rows(X: ArrayLike, y: ArrayLike) -> list[Array]:
    """The rows of each class, of which there must be two or more, and none empty."""
    X, y = labelled(X, y)
    present = np.unique(y)
    require(len(present) >= 2, "y must hold at least two classes")
    gaps = np.flatnonzero(present != np.arange(len(present)))
    if len(gaps):
        raise ValueError(f"class {gaps[0]} has no examples")
    return [X[y == k] for k in present]


def _softmax_loss(X: Array, onehot: Array, weights: Array) -> Quadratic:
    """As `cross_entropy`, for weights (d, k) flattened row by row."""
    (n, d), k = X.shape, onehot.shape[1]
    z = X @ weights.reshape(d, k)
    q = softmax(z)
    loss = np.logaddexp.reduce(z - (z * onehot).sum(axis=1, keepdims=True), axis=1).sum()
    outer = X[:, :, None] * q[:, None]  # (n, d, k)
    hessian = -outer.reshape(n, -1).T @ outer.reshape(n, -1)
    for j in range(k):
        hessian[j::k, j::k] += X.T @ outer[:, :, j]
    return loss, (X.T @ (q - onehot)).ravel(), hessian


def _damped_newton(
    objective: Callable[[Array], Quadratic], theta: Array, limit: int
) -> Iterator[tuple[Array, float]]:
    """Newton steps, each shortened until it lowers the loss by a fair part of its promise."""
    loss, gradient, hessian = objective(theta)
    yield theta, loss
    for _ in range(limit):
        # Repeated features, softmax's free shift and saturated sigmoids all make H singular.
        floor = 1e-12 * (np.diag(hessian) + np.abs(gradient).max()) + 1e-15
        step = np.linalg.solve(hessian + np.diag(floor), gradient)
        done = gradient @ step <= 1e-11 * (1 + loss)
        while not done and objective(theta - step)[0] > loss - gradient @ step / 4:
            step = step / 2
        theta = theta - step
        loss, gradient, hessian = objective(theta)
        yield theta, loss
        if done:
            return
    raise ValueError(f"no convergence in {limit} steps")


def class_shares(groups: list[Array]) -> Array:
    sizes = np.array([len(rows) for rows in groups])
    return sizes / sizes.sum()
