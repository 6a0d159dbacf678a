"""Iterative minimizers. Each yields its start, then the state after every step.

A run ends after `steps` steps, or sooner when a step no longer moves the parameters. A run that
overflows raises ValueError.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, finite, require, vector
from algorithms.regression import ols

Function = Callable[[Array], Array]  # of the parameters
BatchGradient = Callable[[Array, Labels], Array]  # of the parameters and some rows


@dataclass(frozen=True, eq=False)
class Step(State):
    theta: Array  # (d,)

    def __post_init__(self) -> None:
        require(np.isfinite(self.theta).all(), "the run diverged: theta holds NaN or infinity")
        super().__post_init__()


def gd(
    grad: Function, start: ArrayLike, alpha: float, steps: int, beta: float = 0.0
) -> Iterator[Step]:
    """Gradient descent with step size α and momentum β."""
    theta = previous = _checked(start, steps, alpha, beta)
    yield Step(theta)
    for _ in range(steps):
        move = -alpha * _like(theta, grad(theta))
        move += beta * (theta - previous)
        if _tiny(move, theta) and _tiny(theta - previous, theta):
            return
        previous, theta = theta, theta + move
        yield Step(theta)


def sgd(
    grad: BatchGradient, start: ArrayLike, alpha: float, steps: int,
    n: int, batch: int, seed: int,
) -> Iterator[Step]:  # fmt: skip
    """grad(θ, rows) is the mean gradient over those of the n examples."""
    theta = _checked(start, steps, alpha)
    require(1 <= batch <= n, "batch must lie between 1 and n")
    rng = np.random.default_rng(seed)
    yield Step(theta)
    for _ in range(steps):
        rows = rng.choice(n, size=batch, replace=False)
        theta = theta - alpha * _like(theta, grad(theta, rows))
        yield Step(theta)


def newton(
    grad: Function, hessian: Function, start: ArrayLike, steps: int
) -> Iterator[Step]:  # fmt: skip
    """Seek a zero of the gradient: a minimum, a maximum or a saddle."""
    theta = _checked(start, steps)
    yield Step(theta)
    for _ in range(steps):
        move = -_solve(hessian(theta), _like(theta, grad(theta)))
        if _tiny(move, theta):
            return
        theta = theta + move
        yield Step(theta)


def gauss_newton(
    model: Function, jacobian: Function, y: ArrayLike,
    start: ArrayLike, steps: int,
) -> Iterator[Step]:  # fmt: skip
    """Minimize ‖y − model(θ)‖² by a sequence of linear fits."""
    theta, y = _checked(start, steps), vector(y)
    yield Step(theta)
    for _ in range(steps):
        r = y - _like(y, model(theta))
        move = _like(theta, ols(jacobian(theta), r))
        if _tiny(move, theta):
            return
        theta = theta + move
        yield Step(theta)


def _checked(start: ArrayLike, steps: int, alpha: float = 1.0, beta: float = 0.0) -> Array:
    require(steps >= 0, "steps must be at least 0")
    require(0 < alpha < np.inf, "alpha must be positive and finite")
    require(0 <= beta < 1, "beta must lie in [0, 1)")
    return vector(start, "start")


def _like(expected: Array, found: Array) -> Array:
    """`found`, which broadcasting would otherwise accept in a wrong shape."""
    shape = np.shape(found)
    require(shape == expected.shape, f"a function gave shape {shape}, not {expected.shape}")
    return np.asarray(found, dtype=float)


def _tiny(move: Array, theta: Array) -> bool:
    return bool((np.abs(move) <= 1e-13 * np.abs(theta)).all())


def _solve(hessian: Array, gradient: Array) -> Array:
    H, d = finite(hessian, "the Hessian", 2), len(gradient)
    require(H.shape == (d, d), f"the Hessian must be {d} × {d}, not of shape {H.shape}")
    if not gradient.any():
        return gradient
    require(np.linalg.matrix_rank(H) == d, "the Hessian is singular")
    return np.linalg.solve(H, gradient).astype(float)
