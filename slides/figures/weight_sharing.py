"""Lecture 10: weights shared across an image, and across time."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from algorithms.arrays import Array
from algorithms.classifiers import sigmoid
from algorithms.networks import conv2d, max_pool, mlp, rnn, through_time
from chalkdeck import figure, show, slider, steps
from slides.figures._drawing import arrow, labelled_box

CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
SHAPES = ["square", "cross"]
STROKES = [np.outer(np.ones(3), [0, 1, 0]), np.outer([0, 1, 0], np.ones(3)), np.eye(3)]
FILTERS = [stroke - 1 / 3 for stroke in STROKES]  # each sums to zero, so flat areas give zero


def _outline(
    ax: Axes, x: float, y: float, side: float, color: str = "muted", width: float = 1.5
) -> None:
    ax.add_patch(Rectangle((x, y), side, side, fill=False, ec=color, lw=width, zorder=4))


def _pixels(ax: Axes, image: Array, x: float, y: float, cell: float, top: float) -> None:
    """Draw from the corner (x, y): positive entries orange, negative blue, opaque at `top`."""
    i, j = np.nonzero(np.abs(image) > 1e-9)
    squares = [x, y] + cell * (np.c_[j, i][:, None] + CORNERS)
    colors = [("C1" if v > 0 else "C0", round(min(abs(v) / top, 1), 2)) for v in image[i, j]]
    ax.add_collection(PolyCollection(list(squares), facecolors=colors, linewidths=0))


def _numbers(ax: Axes, table: Array, x: float, y: float) -> None:
    for (i, j), entry in np.ndenumerate(table):
        text = f"{entry:.0f}".replace("-", "−")
        ax.text(x + j + 0.5, y + i + 0.54, text, ha="center", va="center")


def _rules(ax: Axes, x: float, y: float, n: int) -> None:
    ax.hlines(y + np.arange(n + 1), x, x + n, color="faint", lw=1.5)
    ax.vlines(x + np.arange(n + 1), y, y + n, color="faint", lw=1.5)


@figure
def sliding_window(ax: Axes) -> None:
    image = np.zeros((6, 6))
    image[1:, 2:4] = 1
    k = np.outer(np.ones(3), [-1, 0, 1])
    out = conv2d(image, k)
    for table, x, y in [(image, 0.0, 0.0), (k, 8.0, 1.5)]:
        _pixels(ax, table, x, y, 1, top=3)
        _numbers(ax, table, x, y)
        _rules(ax, x, y, len(table))
    _outline(ax, 8, 1.5, 3, "ink", 4)
    _rules(ax, 13, 1, 4)
    arrow(ax, (6.4, 3), (7.6, 3), "muted")
    arrow(ax, (11.4, 3), (12.6, 3), "muted")
    for x, caption in [(3, "image $x$"), (9.5, "filter $k$"), (15, "feature map $o$")]:
        ax.text(x, 6.7, caption, ha="center")
    ax.set(xlim=(-0.2, 17.2), ylim=(7, -0.2), aspect="equal")
    ax.set_axis_off()
    for i, j in steps(list(np.ndindex(out.shape)), clicks=4):
        done = np.arange(out.size).reshape(out.shape) <= i * len(out) + j
        _pixels(ax, out * done, 13, 1, 1, top=6)
        _numbers(ax, out[:i], 13, 1)
        _numbers(ax, out[i : i + 1, : j + 1], 13, 1 + i)
        _outline(ax, j, i, 3, "ink", 4)
        _outline(ax, 13 + j, 1 + i, 1, "ink", 4)
        show(alt=f"The window at row {i}, column {j} gives {out[i, j]:.0f}")


@figure
def pooling(ax: Axes) -> None:
    o = np.array([[0.0, 5, 1, 0], [1, 3, 0, 0], [0, 0, 2, 6], [2, 0, 1, 0]])
    for table, x, y in [(o, 0, 0), (max_pool(o), 5.5, 1)]:
        _pixels(ax, table, x, y, 1, top=10)
        _numbers(ax, table, x, y)
        _rules(ax, x, y, len(table))
    for i, j in np.ndindex(2, 2):
        _outline(ax, 2 * j, 2 * i, 2, "ink", 3)
        _outline(ax, 5.5 + j, 1 + i, 1, "ink", 3)
    arrow(ax, (4.25, 2), (5.25, 2), "muted")
    ax.text(4.75, 1.7, "max", ha="center")
    ax.set(xlim=(-0.1, 7.6), ylim=(4.1, -0.1), aspect="equal")
    ax.set_axis_off()


def _shape(name: str, top: int, left: int, side: int) -> Array:
    if name == "square":
        mark = np.pad(np.zeros((side - 2, side - 2)), 1, constant_values=1)
    else:
        mark = np.maximum(np.eye(side), np.eye(side)[::-1])
    return np.pad(mark, [(top, 12 - side - top), (left, 12 - side - left)])


def _stages(image: Array) -> list[list[Array]]:
    convolved = [conv2d(image, k) for k in FILTERS]
    rectified = [np.maximum(o, 0) for o in convolved]
    return [convolved, rectified, [max_pool(o) for o in rectified]]


@figure
def feature_maps(ax: Axes) -> None:
    # The classifier learns from sides 5 to 7, and is shown a shape of side 8.
    places = [(top, left, side) for side in (5, 6, 7) for top in (1, 3, 4) for left in (1, 2, 4)]
    X = [np.ravel(_stages(_shape(name, *place))[-1]) for name in SHAPES for place in places]
    *_, net = mlp(X, np.repeat([0, 1], len(places)), [], alpha=0.2, epochs=100)
    columns = [7.6, 11.6, 15.6]
    _outline(ax, 0, 2.7, 4)
    for row, k in enumerate(FILTERS):
        y = 3.2 * row
        _pixels(ax, k, 5.4, y + 0.9, 0.4, top=0.8)
        _outline(ax, 5.4, y + 0.9, 1.2)
        arrow(ax, (4.1, 4.1 + 0.6 * row), (5.3, y + 1.5), "muted", linewidth=1.5)
        arrow(ax, (18.7, y + 1.5), (20.2, 4.1 + 0.6 * row), "muted", linewidth=1.5)
        for x in columns:
            _outline(ax, x, y, 3)
            arrow(ax, (x - 0.85, y + 1.5), (x - 0.1, y + 1.5), "muted", linewidth=1.5)
    captions = ["image", "filters", "convolve", "rectify", "pool", "classify"]
    for x, caption in zip([2, 6, 9.1, 13.1, 17.1, 22.3], captions, strict=True):
        ax.text(x, -0.4, caption, ha="center")
    ax.set(xlim=(-0.1, 24.6), ylim=(9.5, -1.1), aspect="equal")
    ax.set_axis_off()
    for name in slider("image", SHAPES, tour=["cross"]):
        image = _shape(name, 2, 2, 8)
        stages = _stages(image)
        _pixels(ax, image, 0, 2.7, 4 / 12, top=1)
        for x, maps in zip(columns, stages, strict=True):
            for row, o in enumerate(maps):
                _pixels(ax, o, x, 3.2 * row, 3 / len(o), top=2)
        cross = sigmoid(net.score([np.ravel(stages[-1])])).item()
        for label, p, y in zip(SHAPES, [1 - cross, cross], [4, 6], strict=True):
            ax.barh(y, [4, 4 * p], 0.6, left=20.5, color=["faint", "C2"])
            ax.text(20.5, y - 0.55, f"{label} {p:.0%}")
        show(alt=f"The feature maps of a {name}; the probability of a cross is {cross:.0%}")


@figure
def unrolled(ax: Axes) -> None:
    labelled_box(ax, (0, 0), "$h_0$", "C7", "circle", fontsize="large")
    for t, word in enumerate(["not", "a", "bad", "film"], start=1):
        labelled_box(ax, (t, 0), f"$h_{t}$", "C0", "circle", fontsize="large")
        labelled_box(ax, (t, -1), f"$x_{t}$\n{word}", "C7")
        arrow(ax, (t - 1, 0), (t, 0), "C1", shrinkA=30, shrinkB=30)
        arrow(ax, (t, -1), (t, 0), "C2", shrinkA=40, shrinkB=34)
        ax.text(t - 0.5, 0.08, "$W$", color="C1", ha="center", fontsize="large")
        ax.text(t + 0.06, -0.55, "$U$", color="C2", fontsize="large")
    arrow(ax, (4, 0), (5, 0), "muted", shrinkA=30, shrinkB=30)
    labelled_box(ax, (5, 0), r"$\hat y$", "C3", "circle", fontsize="large")
    ax.text(5, -0.36, "liked it?", color="C3", ha="center")
    ax.set(xlim=(-0.3, 5.45), ylim=(-1.25, 0.25))
    ax.set_axis_off()


@figure
def gradient_by_lag(ax: Axes, lags: int = 40) -> None:
    rng = np.random.default_rng(0)
    rotation = np.linalg.qr(rng.normal(size=(48, 48)))[0]
    U, X = 0.05 * rng.normal(size=(48, 1)), rng.normal(size=(lags, 1))
    sizes = {}
    for gain in [0.5, 0.75, 1, 1.5, 2, 3, 4]:
        W = gain * rotation
        sizes[gain] = np.linalg.norm(through_time(W, rnn(W, U, X)), 2, axis=(1, 2))
        ax.plot(sizes[gain], color="faint", lw=2)
    ax.axhline(1, color="muted", ls=":", lw=1.5)
    ax.text(1, 1e7, "explodes", color="muted")
    ax.text(1, 1e-11, "vanishes", color="muted")
    ax.set(yscale="log", xlim=(0, lags), ylim=(1e-13, 1e10), yticks=[1e-12, 1e-6, 1, 1e6])
    ax.set(xlabel="lag $k$", ylabel=r"$\|\partial h_T / \partial h_{T-k}\|$")
    ax.minorticks_off()
    for gain in slider("gain", list(sizes), start=0.5, tour=[1, 4]):
        ax.plot(sizes[gain], color="C1", lw=4)
        last = sizes[gain][-1]
        show(
            lags=lags,
            power=round(np.log10(last)),
            alt=f"At gain {gain} the size at lag {lags} is {last:.0e}",
        )
