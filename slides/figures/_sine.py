"""Polynomials fitted to a sine: the running example of learning and of overfitting."""

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array
from algorithms.regression import ols, polynomial_features
from algorithms.validation import Hypothesis, Learner

GRID = np.linspace(0, 2 * np.pi, 121)


def polynomial(degree: int) -> Learner:
    def features(X: Array) -> Array:
        # Powers of numbers in [-1, 1] stay well conditioned.
        return polynomial_features(X.ravel() / np.pi - 1, degree)

    def learn(X: Array, y: Array) -> Hypothesis:
        w = ols(features(X), y)
        return lambda new: features(new) @ w

    return learn


def sine_axes(ax: Axes, height: float = 1.8) -> None:
    ax.set(xlim=(-0.15, 2 * np.pi + 0.15), ylim=(-height, height), xlabel="input $x$")
    ax.set(ylabel="output $y$", yticks=[-1, 0, 1])
    ax.set_xticks([0, np.pi, 2 * np.pi], ["0", "π", "2π"])
