"""Gradient descent in one dimension."""

from collections.abc import Callable, Iterator

Slope = Callable[[float], float]


def descend(slope: Slope, x: float, rate: float, count: int) -> Iterator[float]:
    for _ in range(count):
        yield x
        x = x - rate * slope(x)
