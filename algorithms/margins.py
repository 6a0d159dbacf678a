"""The perceptron, the support vector machine, their losses, and duality. Labels are -1 and +1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from algorithms.arrays import Array, State, matrix, require, signed, vector
from algorithms.linear_algebra import eigh


@dataclass(frozen=True, eq=False)
class Update(State):
    w: Array  # (d,)
    b: float
    row: int  # the mistake that led to these weights


@dataclass(frozen=True, eq=False)
class Machine(State):
    w: Array  # (d,)
    b: float
    lam: Array  # (n,), the multipliers: positive for the support vectors
    primal: float  # at least the optimum; infinite until a hard margin separates the classes
    dual: float  # at most the optimum


@dataclass(frozen=True, eq=False)
class Bound(State):
    x: Array  # (d,), where the Lagrangian is least
    value: float  # g(lam), the Lagrangian there


def perceptron(X: ArrayLike, y: ArrayLike, epochs: int = 100) -> Iterator[Update]:
    """A state after each mistake, until a whole pass makes none or the passes run out."""
    require(epochs >= 1, f"epochs must be at least 1, not {epochs}")
    return mistakes(*signed(X, y), epochs)


def mistakes(X: Array, y: Array, epochs: int) -> Iterator[Update]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        clean = True
        for i, x in enumerate(X):
            if y[i] * (w @ x + b) <= 0:
                w = w + y[i] * x
                b = b + y[i]
                clean = False
                yield Update(w, b, i)
        if clean:
            return


def losses(margins: ArrayLike) -> dict[str, Array]:
    """Six losses (n,), by name, of the margins m = y f."""
    m = vector(margins, "margins")
    with np.errstate(over="ignore"):
        return {
            "0-1": (m <= 0).astype(float),
            "perceptron": np.maximum(-m, 0),
            "hinge": np.maximum(1 - m, 0),
            "log": np.logaddexp(0, -m),
            "squared": (1 - m) ** 2,
            "exponential": np.exp(-m),
        }


def svm(
    X: ArrayLike, y: ArrayLike, C: float = np.inf, tol: float = 1e-8, limit: int = 100_000
) -> Iterator[Machine]:
    """Minimize |w|^2 / 2 + C * summed hinge loss, with a free bias. An infinite C is a hard margin.

    This is sequential minimal optimization: each step raises the dual by moving two multipliers.
    Pairs alone zigzag when C is large, so those strictly between 0 and C then move together.
    It ends when no pair breaks the optimality conditions by more than `tol`.
    """
    X, y = signed(X, y)
    require(np.ptp(y) > 0, "y must hold both -1 and +1")
    require(C > 0, f"C must be positive, not {C}")
    return _smo(X, y, C, tol, limit)


def _smo(X: Array, y: Array, C: float, tol: float, limit: int) -> Iterator[Machine]:
    mean = X.mean(axis=0)
    X = X - mean  # this changes only b, and keeps far-off data from losing digits
    radius = norm(X, axis=1).max()
    low, high = np.minimum(C * y, 0), np.maximum(C * y, 0)
    u = np.zeros(len(y))  # lam * y, which lies between low and high and sums to 0
    for _ in range(limit):
        w = u @ X
        r = y - X @ w  # the bias that would put each row on its margin
        b, primal = _best_bias(w, r, y, C)
        yield Machine(w, b - w @ mean, np.abs(u), primal, u @ y - w @ w / 2)

        i = np.where(u < high, r, -np.inf).argmax()
        slope = np.where(u > low, r[i] - r, 0).clip(min=0)
        if slope.max() <= tol:
            return
        curvature = ((X - X[i]) ** 2).sum(axis=1) + (1e-12 * radius**2 or 1e-12 / min(C, 1))
        j = (slope**2 / curvature).argmax()
        step = min(slope[j] / curvature[j], high[i] - u[i], u[j] - low[j])
        u[i], u[j] = min(u[i] + step, high[i]), max(u[j] - step, low[j])
        before = len(u) + 1
        while 1 < (free := (low < u) & (u < high)).sum() < before:  # until none hits a bound
            before = int(free.sum())
            u[free] = _settle(X[free], y[free] - X[free] @ (u @ X), u[free], low[free], high[free])
        if np.isinf(C):
            # |w| / sum(lam) bounds the margin from above. Taking the best multiple of lam as
            # well lets overlapping classes drive that bound to zero quickly.
            length, total = norm(u @ X), u @ y
            require(length > 1e-6 * radius * total, "the classes are not separable: set a finite C")
            u *= total / length**2
    raise ValueError(f"no convergence in {limit} steps: standardize the features or lower C")


def _settle(X: Array, r: Array, u: Array, low: Array, high: Array) -> Array:
    """One Newton step on these multipliers, as far as the first bound, keeping their sum."""
    X, r = X - X.mean(axis=0), r - r.mean()
    gram = X @ X.T
    move = np.linalg.solve(gram + (1e-12 * gram.trace() or 1) * np.eye(len(u)), r)
    move -= move.mean()
    bound = np.where(move > 0, high, low)
    room = np.divide(bound - u, move, out=np.full_like(u, np.inf), where=move != 0)
    step = min(1, room.min())
    return np.where(room == step, bound, u + step * move).clip(low, high)


def _best_bias(w: Array, r: Array, y: Array, C: float) -> tuple[float, float]:
    """The b that suits w best, and an upper bound on the optimum that follows from the two."""
    if np.isinf(C):
        least, most = r[y > 0].max(), r[y < 0].min()
        closest = 1 + (most - least) / 2  # dividing w and b by this makes them feasible
        return (least + most) / 2, w @ w / 2 / closest**2 if closest > 0 else np.inf
    # In b, the summed hinge starts with slope -positives, which rises by 1 at each entry of r.
    positives = int((y > 0).sum())
    b = np.sort(r)[positives - 1 : positives + 1].mean()
    return b, w @ w / 2 + C * np.maximum(y * (r - b), 0).sum()


def dual_qp(P: ArrayLike, q: ArrayLike, A: ArrayLike, c: ArrayLike, lam: ArrayLike) -> Bound:
    """The dual function at lam of: minimize x^T P x / 2 + q^T x subject to A x <= c."""
    P, q, A = matrix(P, "P"), vector(q, "q"), matrix(A, "A")
    c, lam = vector(c, "c"), vector(lam, "lam")
    require(
        P.shape == (len(q), len(q)) and A.shape == (len(c), len(q)) and lam.shape == c.shape,
        "the shapes must be P (d, d), q (d,), A (m, d), c (m,) and lam (m,)",
    )
    require((lam >= 0).all(), "lam cannot be negative")
    values, _ = eigh(P)
    require(values[-1] > len(q) * np.finfo(float).eps * values[0], "P must be positive definite")
    x = np.linalg.solve(P, -(q + A.T @ lam)).astype(float)
    return Bound(x, float(x @ P @ x / 2 + q @ x + lam @ (A @ x - c)))
