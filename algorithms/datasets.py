"""Small data sets. The random ones depend on their `seed` alone, and classes take turns by row."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Array, Labels, matrix, require

ATTRIBUTES = ("Sneezing", "Coughing", "Doctor", "Fox")


def patients() -> tuple[Array, Labels]:
    """Five patients' answers (5, 4), in the order of ATTRIBUTES, and whether each is sick."""
    X = [[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 0, 1]]
    return np.array(X, dtype=float), np.array([0, 0, 1, 0, 1], dtype=np.intp)


def blobs(
    n: int,
    centers: ArrayLike = ((-2.0, -1.0), (2.0, -1.0), (0.0, 2.0)),
    spread: float = 0.7,
    seed: int = 0,
) -> tuple[Array, Labels]:
    """Points (n, d) from round Gaussians at `centers` (k, d), and which one made each."""
    means = matrix(centers, "centers")
    y = _classes(n, len(means))
    return _jitter(means[y], spread, np.random.default_rng(seed)), y


def rings(n: int, noise: float = 0.15, seed: int = 0) -> tuple[Array, Labels]:
    """Points (n, 2): class 0 on a circle of radius 1, class 1 on one of radius 2."""
    rng, y = np.random.default_rng(seed), _classes(n, 2)
    angle = rng.uniform(0, 2 * np.pi, n)
    X = (1 + y[:, None]) * np.column_stack([np.cos(angle), np.sin(angle)])
    return _jitter(X, noise, rng), y


def moons(n: int, noise: float = 0.15, seed: int = 0) -> tuple[Array, Labels]:
    """Points (n, 2) on two interlocking half circles of radius 1, and their classes."""
    rng, y = np.random.default_rng(seed), _classes(n, 2)
    angle = rng.uniform(0, np.pi, n)
    arc = np.column_stack([np.cos(angle), np.sin(angle)])
    return _jitter(np.where(y[:, None] == 0, arc, [1, 0.5] - arc), noise, rng), y


def noisy_sine(n: int, noise: float = 0.2, seed: int = 0) -> tuple[Array, Array]:
    """Unsorted inputs (n,), uniform on [0, 2 pi], and their sines plus Gaussian noise."""
    require(n >= 1, f"n must be at least 1, not {n}")
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 2 * np.pi, n)
    return x, _jitter(np.sin(x), noise, rng)


def _classes(n: int, k: int) -> Labels:
    require(n >= k, f"n must be at least {k}, one point for each class, not {n}")
    return np.arange(n) % k


def _jitter(points: Array, scale: float, rng: np.random.Generator) -> Array:
    require(0 <= scale < np.inf, f"the noise level must be finite and at least 0, not {scale}")
    return points + scale * rng.standard_normal(points.shape)
