"""Data and drawings that the lectures on trees and on ensembles share."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from algorithms.arrays import Array, Labels
from algorithms.datasets import moons
from algorithms.trees import Node
from slides.figures._drawing import Limits, labelled_box

XLIM, YLIM = (-1.6, 2.6), (-1.2, 1.7)


def noisy_moons(n: int, seed: int, flipped: float = 0.1) -> tuple[Array, Labels]:
    """Two moons in which each label is wrong with probability `flipped`."""
    X, y = moons(n, noise=0.2, seed=seed)
    return X, y ^ (np.random.default_rng([seed, 1]).random(n) < flipped)


def moon_axes(ax: Axes, title: str = "") -> None:
    ax.set(xlim=XLIM, ylim=YLIM, xticks=[-1, 0, 1, 2], yticks=[-1, 0, 1])
    ax.set(xlabel="$x_1$", ylabel="$x_2$", title=title)


def _boxes(node: Node, box: tuple[Limits, ...]) -> Iterator[tuple[Limits, ...]]:
    if node.split is None:
        yield box
        return
    j, threshold, _ = node.split
    low, high = box[j]
    for child, side in zip(node.children, [(low, threshold), (threshold, high)], strict=True):
        yield from _boxes(child, (*box[:j], side, *box[j + 1 :]))


def partition(ax: Axes, root: Node, width: float = 1.5) -> None:
    """Each leaf's rectangle of the moons' plane, tinted by its class."""
    corners = [[(a, c), (b, c), (b, d), (a, d)] for (a, b), (c, d) in _boxes(root, (XLIM, YLIM))]
    tints = [(f"C{leaf.value.argmax()}", 0.18) for leaf in root.leaves()]
    ax.add_collection(PolyCollection(corners, fc=tints, ec="muted", lw=width, zorder=0))


def layout(node: Node, path: str = "", first: int = 0) -> dict[str, tuple[float, float]]:
    """A place for each node, by its path of L and R: leaves in a row, parents between children."""
    if not node.children:
        return {path: (first, -len(path))}
    left, right = node.children
    below = layout(left, path + "L", first) | layout(right, path + "R", first + len(left.leaves()))
    return below | {path: ((below[path + "L"][0] + below[path + "R"][0]) / 2, -len(path))}


def walk(node: Node, path: str = "") -> Iterator[tuple[str, Node]]:
    yield path, node
    for turn, child in zip("LR", node.children, strict=False):
        yield from walk(child, path + turn)


def diagram(
    ax: Axes,
    root: Node,
    places: dict[str, tuple[float, float]],
    label: Callable[[Node], str],
) -> None:
    """Questions in gray boxes, and leaves in the color of their class."""
    for path, node in walk(root):
        color = "C7" if node.split else f"C{node.value.argmax()}"
        labelled_box(ax, places[path], label(node), color)
        if path:
            ax.plot(*np.transpose([places[path[:-1]], places[path]]), color="muted", lw=2)
