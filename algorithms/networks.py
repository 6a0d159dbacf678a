"""Neural networks: one unit, the multilayer perceptron, convolution and recurrence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from algorithms.arrays import Array, State, examples, matrix, require, vector
from algorithms.classifiers import sigmoid


@dataclass(frozen=True, eq=False)
class Unit(State):
    w: Array  # (d,)
    y_hat: Array  # (n,)
    loss: float


@dataclass(frozen=True, eq=False)
class Layer(State):
    """The map h -> W h + b, or the gradient of a loss with respect to W and b."""

    W: Array  # (outputs, inputs)
    b: Array  # (outputs,)


Layers = Sequence[Layer]


@dataclass(frozen=True, eq=False)
class Network(State):
    layers: tuple[Layer, ...]
    loss: float

    def score(self, X: ArrayLike) -> Array:
        """The log-odds of class 1 for each row."""
        inputs, d = matrix(X), self.layers[0].W.shape[1]
        require(inputs.shape[1] == d, f"X must have {d} columns, not {inputs.shape[1]}")
        return forward(self.layers, inputs)[-1][:, 0]


def _checked(X: ArrayLike, y: ArrayLike, alpha: float, epochs: int) -> tuple[Array, Array]:
    inputs, targets = examples(X, y)
    require(np.isin(targets, (0, 1)).all(), "y must hold only 0 and 1")
    require(alpha > 0 and epochs >= 0, "need alpha > 0 and epochs >= 0")
    return inputs, targets


def neuron(X: ArrayLike, y: ArrayLike, alpha: float, epochs: int) -> Iterator[Unit]:
    """Gradient descent on half the squared error of one sigmoid unit."""
    return train_unit(*_checked(X, y, alpha, epochs), alpha, epochs)


def train_unit(X: Array, y: Array, alpha: float, epochs: int) -> Iterator[Unit]:
    w = np.zeros(X.shape[1])
    for _ in range(epochs + 1):
        y_hat = sigmoid(X @ w)
        r = y - y_hat
        yield Unit(w, y_hat, float(r @ r / 2))
        w = w + alpha * X.T @ (r * y_hat * (1 - y_hat))


def forward(layers: Layers, X: Array) -> list[Array]:
    """The inputs, each hidden layer's values and the scores, a row each."""
    h = [X]
    for layer in layers[:-1]:
        h.append(np.tanh(h[-1] @ layer.W.T + layer.b))
    return [*h, h[-1] @ layers[-1].W.T + layers[-1].b]


def backward(layers: Layers, h: list[Array], y: Array) -> list[Layer]:
    """The gradient of the mean cross-entropy, given the forward pass h."""
    delta = (sigmoid(h[-1]) - y[:, None]) / len(y)
    gradient = []
    for k in reversed(range(len(layers))):
        gradient.append(Layer(delta.T @ h[k], delta.sum(axis=0)))
        delta = (delta @ layers[k].W) * (1 - h[k] ** 2)
    return gradient[::-1]


def mean_loss(f: Array, y: Array) -> float:
    """The mean cross-entropy of scores f (n,) against labels 0 and 1."""
    return float(np.logaddexp(0, (1 - 2 * y) * f).mean())


def random_layers(sizes: Sequence[int], seed: int) -> tuple[Layer, ...]:
    """Weights of variance 1 / inputs, which keeps tanh off its flat tails."""
    require(min(sizes) >= 1, "every layer needs at least one unit")
    rng = np.random.default_rng(seed)
    return tuple(
        Layer(rng.normal(size=(after, before)) / np.sqrt(before), np.zeros(after))
        for before, after in pairwise(sizes)
    )


def mlp(
    X: ArrayLike,
    y: ArrayLike,
    hidden: Sequence[int],
    alpha: float = 0.5,
    epochs: int = 500,
    seed: int = 0,
) -> Iterator[Network]:
    """Gradient descent on a classifier whose tanh layers have the widths in `hidden`."""
    X, y = _checked(X, y, alpha, epochs)
    layers = random_layers([X.shape[1], *hidden, 1], seed)
    for _ in range(epochs + 1):
        h = forward(layers, X)
        yield Network(layers, mean_loss(h[-1][:, 0], y))
        layers = tuple(
            Layer(layer.W - alpha * slope.W, layer.b - alpha * slope.b)
            for layer, slope in zip(layers, backward(layers, h, y), strict=True)
        )


def conv2d(x: ArrayLike, k: ArrayLike) -> Array:
    """The feature map of the image x under the filter k, without padding."""
    x, k = matrix(x, "the image"), matrix(k, "the filter")
    require(np.less_equal(k.shape, x.shape).all(), "the filter is larger than the image")
    return slide(x, k)


def slide(x: Array, k: Array) -> Array:
    """Apply the filter k, unflipped, at every place where it fits in x."""
    windows = sliding_window_view(x, k.shape)  # [i, j, a, b] is x[i+a, j+b]
    return np.einsum("ijab,ab->ij", windows, k)  # sum over a and b


def max_pool(x: ArrayLike, size: int = 2) -> Array:
    """The maximum of each size x size block; a ragged edge is dropped."""
    x = matrix(x, "the image")
    require(1 <= size <= min(x.shape), "size must fit in the image")
    blocks = sliding_window_view(x, (size, size))[::size, ::size]
    return blocks.max(axis=(2, 3))


def rnn(W: ArrayLike, U: ArrayLike, X: ArrayLike, start: ArrayLike | None = None) -> Array:
    """The states h_1 ... h_T (T, m) after reading the rows of X; h_0 is `start`, or zero."""
    W, U, X = matrix(W, "W"), matrix(U, "U"), matrix(X)
    m, d = len(W), X.shape[1]
    h = np.zeros(m) if start is None else vector(start, "start")
    require(W.shape == (m, m), f"W must be square, not of shape {W.shape}")
    require(U.shape == (m, d), f"U must have shape {(m, d)}, not {U.shape}")
    require(len(h) == m, f"start must have {m} entries, not {len(h)}")
    states = []
    for x in X:
        h = np.tanh(W @ h + U @ x)
        states.append(h)
    return np.array(states)


def through_time(W: Array, states: Array) -> Array:
    """The Jacobians of the last state by the one 0, 1, ..., T steps back."""
    jacobians = [np.eye(len(W))]
    for h in states[::-1]:
        jacobians.append((jacobians[-1] * (1 - h**2)) @ W)
    return np.array(jacobians)
