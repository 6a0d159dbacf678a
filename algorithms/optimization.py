"""Iterative minimizers. Each yields its start, then the state after every step.

A run ends after `steps` steps or, unless it is stochastic, once the parameters stop moving. A run
that overflows raises ValueError.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, matrix, require, vector
from algorithms.regression import ols

Function = Callable[[Array], Array]  # of the parameters
Gradient = Callable[[Array, Labels], Array]  # of the parameters: the mean over some rows
Batches = Iterator[Labels]
Path = Iterator[Array]  # the parameters that follow the start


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
    theta = _checked(start, steps, alpha, beta)
    return _settle(theta, _descend(_shaped(grad, theta.shape), theta, alpha, beta), steps)


def _descend(grad: Function, theta: Array, alpha: float, beta: float) -> Path:
    previous = theta
    while True:
        move = -alpha * grad(theta)
        move += beta * (theta - previous)  # momentum, if beta > 0
        previous, theta = theta, theta + move
        yield theta


def sgd(
    grad: Gradient, start: ArrayLike, alpha: float, steps: int, n: int, batch: int, seed: int
) -> Iterator[Step]:
    """Descent on a fresh random batch of the n examples at each step."""
    theta = _checked(start, steps, alpha)
    require(1 <= batch <= n, "batch must lie between 1 and n")
    rng = np.random.default_rng(seed)
    batches = (rng.choice(n, size=batch, replace=False) for _ in range(steps))
    return map(Step, chain([theta], _sample(_shaped(grad, theta.shape), theta, alpha, batches)))


def _sample(grad: Gradient, theta: Array, alpha: float, batches: Batches) -> Path:
    for rows in batches:  # each a random draw of row numbers
        theta = theta - alpha * grad(theta, rows)
        yield theta


def newton(grad: Function, hessian: Function, start: ArrayLike, steps: int) -> Iterator[Step]:
    """Seek a zero of the gradient: a minimum, a maximum or a saddle."""
    theta = _checked(start, steps)
    d = len(theta)
    return _settle(theta, _newton(_shaped(grad, (d,)), _shaped(hessian, (d, d)), theta), steps)


def _newton(grad: Function, hessian: Function, theta: Array) -> Path:
    while True:
        theta = theta - _solve(hessian(theta), grad(theta))
        yield theta


def gauss_newton(
    model: Function, jacobian: Function, y: ArrayLike, start: ArrayLike, steps: int
) -> Iterator[Step]:
    """Minimize ‖y − model(θ)‖² by a sequence of linear fits."""
    theta, y = _checked(start, steps), vector(y)
    model, jacobian = _shaped(model, y.shape), _shaped(jacobian, (len(y), len(theta)))
    return _settle(theta, _refit(model, jacobian, y, theta), steps)


def _refit(model: Function, jacobian: Function, y: Array, theta: Array) -> Path:
    while True:
        r = y - model(theta)
        theta = theta + ols(jacobian(theta), r)
        yield theta


def _settle(start: Array, path: Path, steps: int) -> Iterator[Step]:
    """Stop on two tiny moves in a row: with momentum, one alone may be a turning point."""
    yield Step(start)
    previous, resting = start, True
    for theta in islice(path, steps):
        step = Step(theta)
        tiny = np.allclose(theta, previous, rtol=1e-13, atol=0)
        if tiny and resting:
            return
        yield step
        previous, resting = theta, tiny


def _checked(start: ArrayLike, steps: int, alpha: float = 1.0, beta: float = 0.0) -> Array:
    require(steps >= 0, "steps must be at least 0")
    require(0 < alpha < np.inf, "alpha must be positive and finite")
    require(0 <= beta < 1, "beta must lie in [0, 1)")
    return vector(start, "start")


def _shaped(function: Callable[..., Array], shape: tuple[int, ...]) -> Callable[..., Array]:
    """`function`, refusing a result of the wrong shape, which broadcasting would accept."""

    def checked(*arguments: Array) -> Array:
        result = np.asarray(function(*arguments), dtype=float)
        require(result.shape == shape, f"a function gave shape {result.shape}, not {shape}")
        return result

    return checked


def _solve(hessian: Array, gradient: Array) -> Array:
    if not gradient.any():
        return gradient
    H = matrix(hessian, "the Hessian")
    require(np.linalg.matrix_rank(H) == len(H), "the Hessian is singular")
    return np.linalg.solve(H, gradient).astype(float)
