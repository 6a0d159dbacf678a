"""Lecture 2: what matrices do to the plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from algorithms.arrays import Array
from algorithms.linear_algebra import (
    condition_number,
    eigh,
    finite_diff,
    norm,
    norms,
    rank,
    svd,
)
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow, grid
from slides.figures._plane import unit

ORIGIN = np.zeros(2)
SYMMETRIC = np.array([[1.0, 2.0], [2.0, 1.0]])
GENERAL = np.array([[1.5, -1.0], [1.0, 0.0]])
SHEAR = np.array([[1.0, 4.0], [0.0, 1.0]])


CIRCLE = unit(np.linspace(0, 360, 121))
# A lopsided shape, on which turns and reflections show.
LETTER = (
    np.array([[0, 0], [0, 5], [3, 5], [3, 4], [1, 4], [1, 3], [2.5, 3], [2.5, 2], [1, 2], [1, 0]])
    - [1.3, 2.5]
) / 4


def _plane(ax: Axes, width: float, height: float, name: str = "x") -> None:
    ax.axhline(0, color="faint", linewidth=1.2, zorder=0)
    ax.axvline(0, color="faint", linewidth=1.2, zorder=0)
    ax.set(xlim=(-width, width), ylim=(-height, height), aspect="equal")
    ax.set(xlabel=f"${name}_1$", ylabel=f"${name}_2$")
    ax.locator_params(integer=True, nbins=5)


def _vector(ax: Axes, tip: Array, label: str, color: str, offset: ArrayLike | None = None) -> None:
    """An arrow from the origin, with a label beyond its tip or at `offset` from it."""
    arrow(ax, ORIGIN, tip, color, linewidth=3)
    x, y = tip + (0.25 * tip / norm(tip) if offset is None else np.asarray(offset))
    ax.text(x, y, label, color=color, size="large", ha="center", va="center")


def _disk(ax: Axes, A: Array) -> None:
    """The image under A of the unit disk and its letter."""
    ax.fill(*A @ CIRCLE.T, facecolor=("C0", 0.14), edgecolor="C0", linewidth=3)
    ax.fill(*A @ LETTER.T, color="C0", alpha=0.4, linewidth=0)


def _number(number: float) -> str:
    return "∞" if number == np.inf else f"{number:.4g}".replace("-", "−")


def _degrees(angle: float) -> str:
    return f"{angle:g}°"


@figure
def flattening(ax: Axes) -> None:
    _plane(ax, 2.3, 1.7)
    ax.plot(*CIRCLE.T, color="muted", linestyle="--", linewidth=1.5)
    U = unit([30, 120]).T
    _vector(ax, 2 * U[:, 0], r"$\sigma_{\max}$", "C1", offset=(0.22, 0.25))
    for kappa in slider("$κ$", [1.5, 2, 3, 5, 10, 30, np.inf], tour=[5, np.inf], format=_number):
        A = U @ np.diag([2, 2 / kappa]) @ U.T
        _disk(ax, A)
        if kappa <= 10:
            _vector(ax, A @ U[:, 1], r"$\sigma_{\min}$", "C2")
        show(
            kappa=_number(condition_number(A)),
            rank=rank(A),
            alt=f"The unit circle becomes an ellipse whose axes have the ratio {_number(kappa)}.",
        )


@value
def conditioning() -> list[dict[str, str]]:
    matrices = {"0.1 × the 10 × 10 identity": 0.1 * np.eye(10)}
    matrices["diag(10⁴, 10⁻⁴)"] = np.diag([1e4, 1e-4])
    return [
        {
            "Matrix": name,
            "Determinant": np.format_float_positional(np.linalg.det(A), 12, trim="-"),
            "Condition number κ": f"{condition_number(A):,.0f}",
        }
        for name, A in matrices.items()
    ]


@figure
def unit_ball(ax: Axes) -> None:
    _plane(ax, 1.5, 1.3)
    x = np.array([0.8, 0.7])
    _vector(ax, x, "$x$", "C1", offset=(-0.3, -0.02))
    ax.plot(*CIRCLE.T, color="muted", linestyle="--", linewidth=1.5)
    for p in slider("$p$", [1, 1.25, 1.5, 2, 3, 6, np.inf], tour=[2, 6, np.inf], format=_number):
        edge = np.array([point / norm(point, p) for point in CIRCLE])
        ax.fill(*edge.T, facecolor=("C0", 0.14), edgecolor="C0", linewidth=3)
        show(length=norm(x, p), alt=f"The unit ball of the {_number(p)}-norm.")


@value
def general() -> Array:
    return GENERAL


@value
def general_norm(kind: str) -> float:
    return float(norms(GENERAL)._asdict()[kind])


@value
def singular_values() -> Array:
    return svd(GENERAL)[1][None]


@figure
def projection(ax: Axes) -> None:
    _plane(ax, 2.7, 2.7)
    ax.set(xlim=(-2.5, 3.5), ylim=(-0.8, 2.6))
    y = np.array([3.0, 0.0])
    _vector(ax, y, "$y$", "C0")
    ax.plot(*2 * CIRCLE[:61].T, color="muted", linestyle="--", linewidth=1.5)
    for angle in slider("angle", range(0, 181, 30), start=60, tour=[90, 150, 0], format=_degrees):
        x = 2 * unit(angle)
        foot = (x @ y) / (y @ y) * y
        ax.fill(*np.array([ORIGIN, x, foot]).T, color="C2", alpha=0.12, linewidth=0)
        ax.plot([0, foot[0]], [-0.14, -0.14], color="C2", linewidth=7, solid_capstyle="butt")
        ax.text(foot[0] / 2, -0.58, "shadow", color="C2", ha="center")
        _vector(ax, x, "$x$", "C1", offset=0.12 * x + [0, 0.15])
        alt = f"At {angle} degrees, the shadow of x on y has length {norm(foot):.1f}."
        show(inner=abs(x @ y), bound=norm(x) * norm(y), alt=alt)


@figure(ncols=2)
def subspaces(axes: Sequence[Axes]) -> None:
    A = np.outer([1, -0.5], [1, 0.5])
    U, _, Vt = svd(A)
    x = np.array([0.6, 1.8])
    inputs, outputs = axes
    spaces = [
        (inputs, Vt[0], "row space", "C0", (1.5, 0.1)),
        (inputs, Vt[1], "null space", "C1", (1.0, -1.6)),
        (outputs, U[:, 0], "column space", "C0", (-3.2, 0.25)),
        (outputs, U[:, 1], "left null space", "C1", (1.05, 1.5)),
    ]
    for ax, direction, name, color, (left, bottom) in spaces:
        ax.axline((0, 0), tuple(direction), color=color, linewidth=3)
        ax.text(left, bottom, name, color=color)
    for ax, name, title in ((inputs, "x", "Inputs"), (outputs, "y", "Outputs $y=Ax$")):
        _plane(ax, 3.4, 2.2, name)
        ax.set_title(title)
    kept = (x @ Vt[0]) * Vt[0]
    inputs.plot(*np.array([kept, x, x - kept]).T, color="muted", linestyle="--", linewidth=1.5)
    _vector(inputs, x, "$x$", "ink", offset=(0.3, 0.1))
    _vector(outputs, A @ x, "$Ax$", "ink", offset=(-0.2, -0.45))
    show(rank=rank(A))


@figure
def eigenvectors(ax: Axes) -> None:
    _plane(ax, 3.3, 3)
    ax.plot(*CIRCLE.T, color="C0", linestyle="--", linewidth=1.5)
    ax.plot(*SYMMETRIC @ CIRCLE.T, color="C1", linestyle="--", linewidth=1.5)
    values, Q = eigh(SYMMETRIC)
    for angle in slider("angle", np.linspace(0, 180, 9), tour=[45, 90, 135], format=_degrees):
        x = unit(angle)
        image, side = SYMMETRIC @ x, 0.35 * unit(angle - 90)
        verdict = "turned off its line, so it is not an eigenvector"
        for eigenvalue in values[np.isclose(np.abs(x @ Q), 1)]:
            ax.axline((0, 0), tuple(x), color="C2", linewidth=12, alpha=0.2)
            verdict = f"an eigenvector, with the eigenvalue {_number(eigenvalue)}"
        _vector(ax, image, "$Ax$", "C1", offset=0.3 * image / norm(image) - 1.5 * side)
        _vector(ax, x, "$x$", "C0", offset=side - 0.4 * x)
        show(A=SYMMETRIC, verdict=verdict, alt=f"At {angle:g} degrees x is {verdict}.")


@value
def spectrum() -> list[dict[str, str]]:
    values, _ = eigh(SYMMETRIC)
    numbers = {"λ₁": values[0], "λ₂": values[1]}
    numbers |= {"Determinant": np.linalg.det(SYMMETRIC), "Trace": np.trace(SYMMETRIC)}
    return [{name: _number(number) for name, number in numbers.items()}]


@value
def symmetric() -> Array:
    return SYMMETRIC


@figure
def rayleigh(ax: Axes) -> None:
    angles = np.linspace(0, 180, 91)
    x = unit(angles)
    ax.plot(angles, np.sum(x @ SYMMETRIC * x, axis=1), color="C0", linewidth=3.5)
    values, Q = eigh(SYMMETRIC)
    for i, (eigenvalue, q) in enumerate(zip(values, Q.T, strict=True), 1):
        angle = np.degrees(np.arctan2(q[1], q[0])) % 180
        ax.axhline(eigenvalue, color=f"C{i}", linestyle="--", linewidth=1.5)
        ax.scatter(angle, eigenvalue, s=140, color=f"C{i}", zorder=3)
        name, gap = (r"\max", 0.5) if i == 1 else (r"\min", -0.5)
        label, height = rf"$\lambda_{{{name}}}$, at $x=q_{i}$", eigenvalue + gap
        ax.text(angle, height, label, color=f"C{i}", ha="center", va="center")
    ax.set(ylim=(-2, 4), yticks=range(-1, 4), xlabel="direction of $x$", ylabel="Rayleigh quotient")
    ax.set_xticks(range(0, 181, 45), map(_degrees, range(0, 181, 45)))


@figure
def rotate_stretch_rotate(ax: Axes) -> None:
    U, sigma, Vt = svd(GENERAL)
    _plane(ax, 2.6, 1.7)
    stages = [
        (np.eye(2), "$v_{0}$", "The unit disk, with the right singular vectors."),
        (Vt, "$e_{0}$", "The disk has turned, so that the vectors lie on the axes."),
        (np.diag(sigma) @ Vt, r"$\sigma_{0}e_{0}$", "The disk is stretched along the axes."),
        (U * sigma @ Vt, r"$\sigma_{0}u_{0}$", "The ellipse has turned to its final place."),
    ]
    for A, label, alt in steps(stages):
        _disk(ax, A)
        for i, v in enumerate(Vt, 1):
            tip = A @ v
            _vector(ax, tip, label.format(i), f"C{i}", offset=0.48 * tip / norm(tip))
        show(alt=alt)


@value
def rank_one_piece(i: int) -> Array:
    U, sigma, Vt = svd(GENERAL)
    return sigma[i - 1] * np.outer(U[:, i - 1], Vt[i - 1])


@value
def mirror_values() -> str:
    return " and ".join(map(_number, svd(np.diag([-2, 1]))[1]))


@figure
def bowl_to_saddle(ax: Axes) -> None:
    ax.set(xlim=(-1.4, 1.6), ylim=(-0.98, 1.4), aspect="equal")
    ax.set_axis_off()
    view = np.array([[1.05, -0.1], [-0.36, -0.36], [0, 0.7]])  # from (x1, x2, height) to the page
    tips = np.diag([1.25, 2.4, 1.85]) @ view
    for tip, label in zip(tips, ["$x_1$", "$x_2$", r"$x^\mathsf{T} Ax$"], strict=True):
        arrow(ax, ORIGIN, tip, "muted", linewidth=1.5, zorder=0)
        ax.text(tip[0] + 0.11, tip[1], label, color="muted", size="large", va="center")
    # Over a round patch a trough would look like a saddle, so the patch is square.
    square = np.array([point / norm(point, np.inf) for point in CIRCLE[::5]])
    mesh = np.linspace(0, 0.8, 6)[:, None, None] * square
    corners = [mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]]
    x = np.stack(corners, axis=2).reshape(-1, 4, 2)
    for second in slider("$λ_2$", np.linspace(-1, 1, 9), start=1, tour=[0, -1], format=_number):
        A = np.diag([1, second])
        height = np.sum(x @ A * x, axis=-1)
        tiles, below = np.dstack([x, height]) @ view, height.mean(axis=1) < 0
        for part, color in ((tiles[below], "C1"), (tiles[~below], "C0")):
            ax.add_collection(PolyCollection(part, facecolor=(color, 0.22), edgecolor=color))
        least = eigh(A)[0][-1]
        kind = "a bowl: positive definite"
        if least <= 0:
            kind = "a trough: semidefinite" if least == 0 else "a saddle: indefinite"
        show(kind=kind, alt=f"With eigenvalues 1 and {second:g} the surface is {kind}.")


@value
def shear() -> Array:
    return SHEAR


@value
def shear_form() -> float:
    x = np.array([1, -1])
    return float(x @ SHEAR @ x)


def _landscape(x: Array) -> float:
    return float(x[0] ** 2 / 2 + x[0] * x[1] / 2 + x[1] ** 2)


@figure
def gradient_field(ax: Axes) -> None:
    xx, yy, points = grid((-2.5, 2.5), (-2, 2), 41)
    heights = np.array([_landscape(x) for x in points]).reshape(xx.shape)
    ax.contour(xx, yy, heights, np.arange(0.5, 10), colors="C0", alpha=0.6)
    tails = grid((-1.8, 1.8), (-1.35, 1.35), 7)[2]
    gradients = np.array([finite_diff(_landscape, x) for x in tails])
    ax.quiver(*tails.T, *gradients.T, color="C1", angles="xy", scale_units="xy", scale=7, zorder=3)
    _plane(ax, 2.5, 2)
    x = np.ones(2)
    show(gradient=finite_diff(_landscape, x))
