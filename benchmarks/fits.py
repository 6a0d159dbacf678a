"""The course's costliest algorithms, on as many rows as its figures use and on ten times that."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from algorithms import (
    classifiers,
    clustering,
    ensembles,
    kernels,
    margins,
    neighbors,
    networks,
    trees,
)
from algorithms.datasets import moons
from benchmarks.timing import Bench, row, seconds

ROWS = (200, 2000)
FITS: dict[str, Callable[[Any, Any], object]] = {
    "Decision tree": trees.tree,
    "Forest of 100": lambda X, y: ensembles.forest(X, y, 100),
    "AdaBoost, 100 rounds": lambda X, y: ensembles.adaboost(X, 2 * y - 1, 100),
    "Newton boosting, 100 rounds": lambda X, y: ensembles.newton_boost(X, y, 100),
    "Soft-margin SVM": lambda X, y: margins.svm(X, 2 * y - 1, C=1),
    "Logistic regression": lambda X, y: classifiers.logistic(X, y, lam=1),
    "Network, 500 epochs": lambda X, y: networks.mlp(X, y, [8]),
    "Kernel ridge": lambda X, y: kernels.kernel_ridge(X, y, X, lam=1, gamma=1),
    "Nearest neighbours of each row": lambda X, y: neighbors.knn(X, y, X, 5),
    "Gaussian mixture": lambda X, y: clustering.gmm(
        X, clustering.Mixture(np.full(2, 0.5), X[:2], np.array([np.eye(2)] * 2))
    ),
}


def fits(bench: Bench) -> None:
    def trial(fit: Callable[[Any, Any], object], rows: int) -> float:
        X, y = moons(rows, seed=bench.seed)
        start = time.perf_counter()
        if isinstance(states := fit(X, y), Iterator):
            deque(states, maxlen=0)
        return time.perf_counter() - start

    for name, fit in FITS.items():
        times = bench.medians(*(partial(trial, fit, rows) for rows in ROWS))
        row(f"{name}, {ROWS[0]} and {ROWS[1]} rows", " and ".join(map(seconds, times)))
