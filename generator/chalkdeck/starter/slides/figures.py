"""The figures and values that the decks in this folder can name."""

import numpy as np
from matplotlib.axes import Axes

from algorithms.descent import descend
from chalkdeck import figure, show, slider, steps, value

START = 2.0


def slope(x: float) -> float:
    return 2 * x


@figure
def descent(ax: Axes) -> None:
    grid = np.linspace(-2.3, 2.3, 100)
    ax.plot(grid, grid**2, color="muted")
    ax.set(xlabel="$x$", ylabel="$f(x)$")
    for rate in slider("Rate", [0.05, 0.2, 0.5, 0.9], start=0.2, tour=[0.05, 0.9]):
        path = np.array(list(descend(slope, START, rate, count=5)))
        for step in steps(range(len(path))):
            so_far = path[: step + 1]
            ax.plot(so_far, so_far**2, "o-", color="C1")
            show(x=path[step], alt=f"After {step} steps, x is {path[step]:.2f}")


@value
def end_point(rate: float = 0.2, count: int = 20) -> float:
    return list(descend(slope, START, rate, count + 1))[-1]
