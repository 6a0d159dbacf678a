"""Cross-validation, and the split of squared error into bias and variance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, State, examples, finite, require

Hypothesis = Callable[[Array], Array]
Learner = Callable[[Array, Array], Hypothesis]


@dataclass(frozen=True, eq=False)
class Fold(State):
    train: Labels  # row numbers
    held_out: Labels


def kfold(n: int, k: int) -> Iterator[Fold]:
    """Hold out each of k blocks in turn."""
    require(2 <= k <= n, "need 2 <= k <= n")
    rows = np.arange(n)
    for held_out in np.array_split(rows, k):
        train = np.delete(rows, held_out)
        yield Fold(train, held_out)


@dataclass(frozen=True, eq=False)
class Trial(State):
    fold: Fold
    h: Hypothesis
    error: float  # mean squared, on the held-out rows


def cross_validate(learn: Learner, X: Array, y: Array, k: int) -> Iterator[Trial]:
    """Fit and score once for each of k folds. Shuffle sorted rows first."""
    X, y = examples(X, y)

    def trial(fold: Fold) -> Trial:
        seen = fold.train
        unseen = fold.held_out
        h = learn(X[seen], y[seen])
        r = y[unseen] - h(X[unseen])
        error = float(np.mean(r**2))
        return Trial(fold, h, error)

    return map(trial, kfold(len(y), k))


@dataclass(frozen=True)
class Errors:
    bias2: float
    variance: float
    mse: float


def bias_variance(estimates: ArrayLike, truth: ArrayLike) -> Errors:
    """Compare m training sets' estimates (m, q) of q true values; average over the q."""
    estimates, truth = finite(estimates, "estimates", 2), finite(truth, "truth", 1)
    require(estimates.shape[1] == len(truth), "estimates need a column for each true value")
    average = estimates.mean(axis=0)
    return Errors(
        bias2=float(np.mean((average - truth) ** 2)),
        variance=float(np.mean((estimates - average) ** 2)),
        mse=float(np.mean((estimates - truth) ** 2)),
    )
