"""Array types, input checks, and the base of the states that iterative algorithms yield."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class State:
    """A snapshot: its arrays are read-only copies, so later iterations cannot change it."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, np.ndarray):
                value = value.copy()
                value.setflags(write=False)
                object.__setattr__(self, field.name, value)


def finite(values: ArrayLike, name: str, ndim: int) -> Array:
    """A float copy of `values`, which must have `ndim` axes, some entries and no NaN."""
    array = np.array(values, dtype=float)
    if array.ndim != ndim or array.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-d array, not of shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity")
    return array


def matrix(values: ArrayLike, name: str = "X") -> Array:
    return finite(values, name, 2)


def vector(values: ArrayLike, name: str = "y") -> Array:
    return finite(values, name, 1)


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Inputs (n, d) and targets (n,)."""
    inputs, targets = matrix(X), vector(y)
    if len(inputs) != len(targets):
        raise ValueError(f"X has {len(inputs)} rows but y has {len(targets)}")
    return inputs, targets


def labelled(X: ArrayLike, y: ArrayLike) -> tuple[Array, Labels]:
    """Inputs (n, d) and classes (n,), numbered from 0."""
    inputs, targets = examples(X, y)
    if (targets < 0).any() or (targets % 1).any():
        raise ValueError("y must hold the classes 0, 1, 2, ...")
    return inputs, targets.astype(np.intp)


def signed(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Inputs (n, d) and labels (n,), each -1 or +1."""
    inputs, targets = examples(X, y)
    if (np.abs(targets) != 1).any():
        raise ValueError("y must hold only -1 and +1")
    return inputs, targets


def require(condition: bool | np.bool_, message: str) -> None:
    if not condition:
        raise ValueError(message)
