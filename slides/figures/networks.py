"""Lecture 10: one unit, backpropagation and hidden layers."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from algorithms.arrays import Array, Labels
from algorithms.baselines import error_rate
from algorithms.classifiers import sigmoid
from algorithms.datasets import rings
from algorithms.linear_algebra import finite_diff
from algorithms.networks import Layer, Layers, Network, backward, forward, mean_loss, mlp, neuron
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow, grid, labelled_box, scatter_classes

# The label copies the first input. The last input is always 1, so its weight is the bias.
TOY_X = np.array([[0.0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]])
TOY_Y = TOY_X[:, 0]
PLANE = (-2.7, 2.7)


@figure
def unit(ax: Axes) -> None:
    for j, height in enumerate([1, 0, -1], start=1):
        labelled_box(ax, (0, height), f"$x_{j}$", "C7", "circle", fontsize="large")
        arrow(ax, (0, height), (3, 0), "muted", shrinkA=32, shrinkB=44)
        ax.text(1.1, 0.63 * height + 0.2, f"$w_{j}$", color="C1", fontsize="large", ha="center")
    labelled_box(ax, (3, 0), "$+$", "C0", "circle", fontsize="xx-large")
    ax.text(3, 1.05, "$b$", color="C1", fontsize="large", ha="center")
    arrow(ax, (3, 0.95), (3, 0), "muted", shrinkB=44)
    arrow(ax, (3, 0), (5.15, 0), "muted", shrinkA=44)
    ax.text(4.3, 0.12, "$f$", fontsize="large", ha="center")
    f = np.linspace(-6, 6, 40)
    ax.fill([5.2, 6.8, 6.8, 5.2], [-0.55, -0.55, 0.55, 0.55], fc=("C0", 0.16), ec="C0", lw=2)
    ax.plot(6 + f / 9, 0.8 * sigmoid(f) - 0.4, color="C0", lw=4)
    arrow(ax, (6.85, 0), (8.6, 0), "muted", shrinkB=32)
    labelled_box(ax, (8.6, 0), r"$\hat y$", "C2", "circle", fontsize="large")
    for x, caption in [(0, "inputs"), (3, "weighted sum"), (6, "activation"), (8.6, "output")]:
        ax.text(x, -1.65, caption, ha="center", color="muted")
    ax.set(xlim=(-0.8, 9.4), ylim=(-1.8, 1.4))
    ax.set_axis_off()


@figure(ncols=2, width_ratios=[3, 2])
def neuron_training(axes: Sequence[Axes]) -> None:
    left, right = axes
    run = list(neuron(TOY_X, TOY_Y, alpha=1, epochs=100))
    losses = [state.loss for state in run]
    left.plot(losses, color="faint")
    left.set(xlabel="step", ylabel="squared loss $L$", ylim=(0, 0.54))
    right.hlines(TOY_Y, np.arange(4) - 0.4, np.arange(4) + 0.4, color="ink", lw=4, clip_on=False)
    right.text(2.5, 1.04, "target $y$", ha="center")
    right.set_xticks(range(4), [f"({a:.0f}, {b:.0f})" for a, b, _ in TOY_X])
    right.set(xlabel="input $(x_1, x_2)$", ylabel=r"output $\hat y$", ylim=(0, 1.15))
    for t in steps([0, 2, 5, 10, 30, 100]):
        left.plot(losses[: t + 1], color="C0", marker="o", markevery=[t], ms=12)
        right.bar(range(4), run[t].y_hat, 0.6, color=[f"C{y:.0f}" for y in TOY_Y])
        show(t=t, w=run[t].w[None], loss=losses[t], alt=f"After {t} steps, loss {losses[t]:.3f}")


def _tiny(w1: float = 0.5, w2: float = -1.5) -> list[Layer]:
    return [Layer(np.array([[w]]), np.zeros(1)) for w in (w1, w2)]


TINY_X, TINY_Y = np.array([[2.0]]), np.array([1.0])


@figure
def graph(ax: Axes) -> None:
    layers = _tiny()
    passed = forward(layers, TINY_X)
    first, second = backward(layers, passed, TINY_Y)
    x, h, f = (array.item() for array in passed)
    w1, w2 = (layer.W.item() for layer in layers)
    nodes = {  # place, label, value
        "x": ((0, 0), "$x$", x),
        "w_1": ((0, -2), "$w_1$", w1),
        "z": ((2, 0), "$z = w_1 x$", w1 * x),
        "h": ((4.3, 0), r"$h = \tanh z$", h),
        "w_2": ((4.3, -2), "$w_2$", w2),
        "f": ((6.6, 0), "$f = w_2 h$", f),
        "L": ((9.2, 0), r"$L = -\log\sigma(f)$", mean_loss(passed[-1][0], TINY_Y)),
    }
    # A bias is added straight to its node, so its gradient is that node's.
    slopes = {"f": second.b, "w_2": second.W, "h": second.b * w2, "z": first.b, "w_1": first.W}
    local = {"f": r"$\sigma(f) - 1$", "h": r"$\times\,w_2$", "z": r"$\times\,(1 - h^2)$"}
    local |= {"w_2": r"$\times\,h$", "w_1": r"$\times\,x$"}
    feeds = {"x": "z", "w_1": "z", "z": "h", "h": "f", "w_2": "f", "f": "L"}

    def ends(name: str) -> tuple[Array, Array]:
        start, end = np.array(nodes[name][0]), np.array(nodes[feeds[name]][0])
        if name.startswith("w"):
            return start + np.array([0.35, 0.1]), end - [0.6, 0.35]
        gap = 0.3 if name == "x" else 0.8
        return start + np.array([gap, 0]), end - [1.05 if name == "f" else 0.8, 0]

    for name, (at, label, _) in nodes.items():
        labelled_box(ax, at, label, "C2" if name.startswith("w") else "C7")
        if name in feeds:
            arrow(ax, *ends(name), "muted")
    ax.set(xlim=(-0.5, 10.3), ylim=(-2.9, 1.4))
    ax.set_axis_off()
    forwards = [(names, True) for names in (["x", "w_1", "w_2"], ["z"], ["h"], ["f"], ["L"])]
    backwards = [(names, False) for names in (["f"], ["w_2", "h"], ["z"], ["w_1"])]
    for names, onward in steps(forwards + backwards, keep=True):
        for name in names:
            (across, up), _, held = nodes[name]
            number, offset, color = (
                (held, 0.5, "C0") if onward else (slopes[name].item(), -0.6, "C1")
            )
            text = f"{number:.2f}".replace("-", "−")
            ax.text(across, up + offset, text, color=color, ha="center", va="center", weight="bold")
            if not onward:
                start, end = ends(name)
                if name.startswith("w"):
                    start, end = start + np.array([0.1, -0.2]), end + np.array([0.1, -0.2])
                    arrow(ax, end, start, "C1")
                    beside = (start + end) / 2 + [0.1, -0.3]
                    ax.text(beside[0], beside[1], local[name], color="C1")
                else:
                    middle = (start[0] + end[0]) / 2
                    arrow(ax, (middle + 0.6, 0.85), (middle - 0.6, 0.85), "C1")
                    ax.text(middle, 1.05, local[name], color="C1", ha="center")
        what = "Forward: the value of" if onward else "Backward: the derivative of the loss by"
        show(y=TINY_Y.item(), alt=f"{what} {', '.join(names)}")


@value
def gradient_check() -> list[dict[str, str]]:
    def loss(w: Array) -> float:
        return mean_loss(forward(_tiny(*w), TINY_X)[-1][0], TINY_Y)

    w = np.array([layer.W.item() for layer in _tiny()])
    slopes = backward(_tiny(), forward(_tiny(), TINY_X), TINY_Y)
    methods = {
        "Backpropagation": [slope.W.item() for slope in slopes],
        "Central differences": list(finite_diff(loss, w)),
    }
    return [
        {"Method": name}
        | {f"∂L/∂w{j}": f"{g:.8f}".replace("-", "−") for j, g in zip("₁₂", gradient, strict=True)}
        for name, gradient in methods.items()
    ]


def _places(layers: Layers) -> list[Array]:
    sizes = [layers[0].W.shape[1], *(len(layer.b) for layer in layers)]
    return [np.c_[np.full(m, k), np.arange(m) - (m - 1) / 2] for k, m in enumerate(sizes)]


def _wiring(ax: Axes, layers: Layers) -> None:
    """Each weight is a line: thick if large, orange if positive and blue if negative."""
    places = _places(layers)
    for place in places[::2]:
        place[:, 1] *= 3
    lines = [(a, b) for before, after in pairwise(places) for b in after for a in before]
    w = np.concatenate([layer.W.ravel() for layer in layers])
    colors = ["C1" if weight > 0 else "C0" for weight in w]
    ax.add_collection(LineCollection(lines, colors=colors, linewidths=1 + 1.3 * np.abs(w)))
    units = np.vstack(places)
    ax.scatter(units[:, 0], units[:, 1], s=700, fc="paper", ec="ink", linewidths=2, zorder=3)


def _rings(ax: Axes) -> tuple[Array, Labels]:
    X, y = rings(120, noise=0.1)
    scatter_classes(ax, X, y, size=85)
    ax.set(xlim=PLANE, ylim=PLANE, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    return X, y


def _boundary(ax: Axes, net: Network) -> None:
    xx, yy, points = grid(PLANE, PLANE, 56)
    f = net.score(points).reshape(xx.shape)
    ax.contourf(xx, yy, f, [-1e3, 0, 1e3], colors=["C0", "C1"], alpha=0.16)
    ax.contour(xx, yy, f, [0], colors="ink", linewidths=2.5)


@figure
def closed_loop(ax: Axes) -> None:
    *_, net = mlp(*_rings(ax), [8], alpha=1, epochs=600)
    _boundary(ax, net)


@figure(ncols=2)
def ring_network(axes: Sequence[Axes]) -> None:
    left, right = axes
    X, y = _rings(right)
    left.set(xlim=(-0.4, 2.4), ylim=(-4, 4), yticks=[])
    left.set_xticks(range(3), ["inputs $x$", "hidden $h_1$", "score $f$"])
    left.spines[:].set_visible(False)
    left.tick_params(length=0)
    for width in slider("width", [1, 2, 3, 4, 8], start=8, tour=[1, 2, 3]):
        run = list(mlp(X, y, [width], alpha=1, epochs=600))
        for t in steps([0, 40, 80, 150, 600]):
            net = run[t]
            _wiring(left, net.layers)
            _boundary(right, net)
            error = error_rate(y, net.score(X) > 0)
            show(t=t, error=error, alt=f"Width {width}, step {t}: {error:.0%} of the points wrong")


@figure(ncols=2)
def learned_features(axes: Sequence[Axes]) -> None:
    left, right = axes
    X, y = _rings(left)
    *_, net = mlp(X, y, [3], alpha=1, epochs=600)
    xx, yy, points = grid(PLANE, PLANE, 36)
    hidden = forward(net.layers, points)[1]
    for h in hidden.T:
        left.contour(xx, yy, h.reshape(xx.shape), [0], colors="C2", linewidths=3)
    left.set_title("Three units, three lines")
    # A view of the hidden space along the output's weights, and the widest direction across them.
    h, w = forward(net.layers, X)[1], net.layers[1].W[0]
    across = h - np.outer(h @ w / (w @ w), w)
    side = np.linalg.svd(across - across.mean(axis=0), full_matrices=False)[2][0]
    scatter_classes(right, np.c_[net.score(X), h @ side], y, size=90)
    right.axvline(0, color="ink")
    right.set(xlabel="score $f$, linear in $h_1$", ylabel="another axis of $h_1$")
    right.set_title("In their outputs, one cut will do")
