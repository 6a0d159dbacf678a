"""Lecture 3: likelihoods, posteriors, Gaussians, bias and variance."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from algorithms.arrays import Array
from algorithms.estimation import (
    Beta,
    beta_posterior,
    gaussian_logpdf,
    gaussian_mle,
    gaussian_pdf,
    whiten,
)
from algorithms.linear_algebra import eigh
from algorithms.validation import bias_variance
from chalkdeck import figure, show, slider, value
from slides.figures._drawing import arrow, covariance_ellipse, dots, grid
from slides.figures._sine import GRID, polynomial, sine_axes

MEAN = np.zeros(2)
COV = np.array([[2.0, 1.0], [1.0, 1.0]])
PRIOR = Beta(2, 2)


def _plane(ax: Axes, width: float, height: float, name: str = "x") -> None:
    ax.set(xlim=(-width, width), ylim=(-height, height), aspect="equal")
    ax.set(xlabel=f"${name}_1$", ylabel=f"${name}_2$", xticks=[-2, 0, 2], yticks=[-2, 0, 2])


def _sample(n: int, cov: Array, seed: int) -> Array:
    return np.random.default_rng(seed).standard_normal((n, 2)) @ np.linalg.cholesky(cov).T


@figure(ncols=2)
def likelihood(axes: Sequence[Axes], truth: float = 1.0) -> None:
    data, curve = axes
    x = np.random.default_rng(4).normal(truth, 1, size=(200, 1))
    heights = np.random.default_rng(0).uniform(-0.075, -0.025, len(x))
    line, means = np.linspace(-3, 5, 121), np.linspace(-1.5, 3.5, 251)
    log_p = np.array([gaussian_logpdf(x, [mean], [[1]]) for mean in means])
    data.plot(line, gaussian_pdf(line[:, None], [truth], [[1]]), color="muted", linestyle="--")
    data.text(2.3, 0.3, "truth", color="muted")
    data.set(xlabel="$x$", ylabel="density", ylim=(-0.1, 0.45), yticks=[0, 0.2, 0.4])
    curve.axvline(truth, color="muted", linestyle="--")
    curve.set(xlabel=r"candidate mean $\mu$", ylabel="likelihood / its peak", ylim=(0, 1.08))
    for n in slider("examples $n$", [1, 2, 5, 10, 20, 50, 200], start=2, tour=[10, 200]):
        mean, _ = gaussian_mle(x[:n])
        total = log_p[:, :n].sum(axis=1)
        relative = np.exp(total - gaussian_logpdf(x[:n], mean, [[1]]).sum())
        data.scatter(x[:n, 0], heights[:n], s=60 if n < 50 else 25, color="C0", alpha=0.8)
        data.plot(line, gaussian_pdf(line[:, None], mean, [[1]]), color="C1", linewidth=3.5)
        curve.fill_between(means, relative, color="C1", alpha=0.15, linewidth=0)
        curve.plot(means, relative, color="C1", linewidth=3.5)
        curve.scatter(mean, 1, s=120, color="C1")
        alt = f"With {n} examples the likelihood peaks at {mean[0]:.2f}."
        show(mean=mean[0], truth=truth, alt=alt)


@figure
def posterior(ax: Axes) -> None:
    tosses = np.resize([1, 1, 1, 0, 1, 0, 1, 1, 0, 1], 100)
    theta = np.linspace(0, 1, 201)
    ax.plot(theta, PRIOR.pdf(theta), color="muted", linestyle="--", label="prior")
    ax.plot([], color="C0", linewidth=3.5, label="posterior")
    styles = [("C1", "s", "MLE"), ("C2", "^", "MAP"), ("C3", "o", "mean")]
    for color, marker, name in styles:
        ax.scatter([], [], s=110, color=color, marker=marker, label=name)
    ax.legend(loc="upper left")
    ax.set(xlim=(0, 1.03), ylim=(0, 7), xlabel=r"chance of heads $\theta$", ylabel="density")
    for n in slider("tosses $n$", [2, 3, 5, 10, 20, 50], start=3, tour=[10, 50]):
        heads = int(tosses[:n].sum())
        belief = beta_posterior(PRIOR, heads, n - heads)
        ax.fill_between(theta, belief.pdf(theta), color="C0", alpha=0.14, linewidth=0)
        ax.plot(theta, belief.pdf(theta), color="C0", linewidth=3.5)
        estimates = [heads / n, belief.mode, belief.mean]
        for height, estimate, (color, marker, _) in zip(
            (0.6, 1.2, 1.8), estimates, styles, strict=True
        ):
            ax.vlines(estimate, 0, height, color=color, linewidth=2.5)
            ax.scatter(estimate, height, s=130, color=color, marker=marker, zorder=3)
        show(
            heads=heads,
            n=n,
            a=belief.a,
            b=belief.b,
            mle=estimates[0],
            map=belief.mode,
            mean=belief.mean,
            alt=f"After {heads} heads in {n} tosses the posterior peaks at {belief.mode:.2f}.",
        )


@value
def coin_estimate(kind: str, heads: int, tails: int) -> float:
    belief = beta_posterior(PRIOR, heads, tails)
    return {"mle": heads / (heads + tails), "map": belief.mode, "mean": belief.mean}[kind]


@figure(nrows=2, ncols=2, width_ratios=[5, 1], height_ratios=[1, 4], sharex="col", sharey="row")
def gaussian(axes: Sequence[Sequence[Axes]]) -> None:
    (top, corner), (joint, side) = axes
    xx, yy, points = grid((-4.5, 4.5), (-3.2, 3.2), 70)
    density = gaussian_pdf(points, MEAN, COV).reshape(xx.shape)
    levels = density.max() * np.array([0.03, 0.15, 0.35, 0.6, 0.85])
    for level in levels:
        joint.contourf(xx, yy, density, [level, 1], colors="C0", alpha=0.2)
    joint.contour(xx, yy, density, levels, colors="C0", linewidths=1.2)
    joint.set(xlabel="$x_1$", ylabel="$x_2$")
    first = gaussian_pdf(xx[:1].T, MEAN[:1], COV[:1, :1])
    second = gaussian_pdf(yy[:, :1], MEAN[1:], COV[1:, 1:])
    top.fill_between(xx[0], first, facecolor=("C1", 0.2), edgecolor="C1", linewidth=2.5)
    top.text(2, 0.18, "$p(x_1)$", color="C1")
    side.fill_betweenx(yy[:, 0], second, facecolor=("C2", 0.2), edgecolor="C2", linewidth=2.5)
    side.text(0.08, 2.1, "$p(x_2)$", color="C2")
    for ax in (top, corner, side):
        ax.set_axis_off()
    show(cov=COV)


@figure(ncols=2)
def whitening(axes: Sequence[Axes]) -> None:
    raw, white = axes
    for ax, name, title in ((raw, "x", "Raw"), (white, "z", "Whitened")):
        _plane(ax, 3.3, 3.4, name)
        ax.set_title(title)
    probe = np.array([[0.6, -1.2]])
    dots(raw, probe, s=450, color="C3", marker="*", zorder=6)
    covariance_ellipse(white, MEAN, np.eye(2))
    for rho in slider("$ρ$", [-0.8, -0.6, -0.3, 0, 0.3, 0.6, 0.8], start=0.8, tour=[0, -0.8]):
        cov = np.array([[1, rho], [rho, 1]])
        X = _sample(120, cov, seed=0)
        dots(raw, X, s=32, color="C0", alpha=0.6, linewidths=0)
        covariance_ellipse(raw, MEAN, cov)
        values, Q = eigh(cov)
        for axis in (2 * np.sqrt(values) * Q).T:
            arrow(raw, MEAN, axis, "C1")
            arrow(white, MEAN, whiten([axis], MEAN, cov)[0], "C1")
        dots(white, whiten(X, MEAN, cov), s=32, color="C0", alpha=0.6, linewidths=0)
        z = whiten(probe, MEAN, cov)
        dots(white, z, s=450, color="C3", marker="*", zorder=6)
        alt = f"A cloud with correlation {rho} is round once it is whitened."
        show(distance=np.linalg.norm(z), alt=alt)


def _chain() -> Array:
    """The covariance of a walk of three independent steps, each of variance 1."""
    walk = np.tril(np.ones((3, 3)))
    return walk @ walk.T


@value
def chain_covariance() -> Array:
    return _chain()


@value
def chain_precision() -> Array:
    return np.linalg.solve(_chain(), np.eye(3)).round().astype(int)


@figure
def fitted_ellipse(ax: Axes) -> None:
    X = _sample(300, COV, seed=3)
    _plane(ax, 4.6, 3.3)
    covariance_ellipse(ax, MEAN, COV, color="muted", linestyle="--", label="truth")
    ax.plot([], color="C1", linewidth=3.5, label="fit")
    ax.legend(loc="upper left")
    for n in slider("examples $n$", [2, 3, 5, 10, 30, 100, 300], start=3, tour=[10, 300]):
        mean, cov = gaussian_mle(X[:n])
        dots(ax, X[:n], s=70 if n < 100 else 22, color="C0", alpha=0.7, linewidths=0)
        covariance_ellipse(ax, mean, cov, color="C1", linewidth=3.5)
        dots(ax, mean, s=160, color="C1", marker="X", zorder=5)
        show(cov=cov, truth=COV, alt=f"The ellipse of a Gaussian fitted to {n} points.")


@figure(ncols=4)
def dartboards(axes: Sequence[Axes]) -> None:
    rng = np.random.default_rng(2)
    throwers = [(aim, spread) for aim in ("low", "high") for spread in ("low", "high")]
    for ax, (bias, variance) in zip(axes, throwers, strict=True):
        for radius in (0.25, 1, 2, 3):
            covariance_ellipse(ax, MEAN, np.eye(2), radius, "muted", fill=True, alpha=0.12)
        aim = np.array([1.1, 1.1]) * (bias == "high")
        darts = rng.normal(aim, 0.75 if variance == "high" else 0.22, size=(25, 2))
        dots(ax, darts, s=55, color="C0", edgecolors="paper", linewidths=0.7, zorder=5)
        dots(ax, darts.mean(axis=0), s=220, color="C1", marker="X", edgecolors="paper", zorder=6)
        errors = bias_variance(darts, MEAN)
        ax.set(title=f"{bias} bias\n{variance} variance", xlim=(-3.2, 3.2), ylim=(-5.4, 3.2))
        d = len(MEAN)  # squared distances sum over the coordinates, which these errors average
        text = f"bias² {d * errors.bias2:.2f}\nvariance {d * errors.variance:.2f}"
        ax.text(0, -3.4, text, color="muted", ha="center", va="top")
        ax.set_aspect("equal")
        ax.set_axis_off()


@figure(ncols=2)
def overfitting(axes: Sequence[Axes], noise: float = 0.5) -> None:
    plot, curve = axes
    x, degrees = np.linspace(0, 2 * np.pi, 13), range(11)
    targets = np.sin(x) + np.random.default_rng(0).normal(0, noise, size=(100, len(x)))
    line = GRID[::2]
    # The inputs stay put, so each fit is a weighted sum of the fits to single unit targets.
    fits = [
        targets @ np.array([polynomial(degree)(x, unit)(line) for unit in np.eye(len(x))])
        for degree in degrees
    ]
    errors = [bias_variance(curves, np.sin(line)) for curves in fits]
    sine_axes(plot, height=2.3)
    plot.plot(line, np.sin(line), color="ink", linestyle="--", zorder=4, label="truth")
    plot.plot([], color="C1", linewidth=3.5, label="average fit")
    plot.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2)
    curve.plot(degrees, [e.bias2 for e in errors], color="C1", marker="s", label="bias²")
    curve.plot(degrees, [e.variance for e in errors], color="C0", marker="o", label="variance")
    curve.plot(degrees, [e.mse for e in errors], color="ink", linewidth=3.5, label="their sum")
    curve.set(xlabel="degree", ylabel="squared error")
    curve.legend(loc="upper center")
    best = int(np.argmin([e.mse for e in errors]))
    for degree in slider("degree", degrees, start=1, tour=[best, degrees[-1]]):
        lines = [np.column_stack([line, fit]) for fit in fits[degree][:15]]
        plot.add_collection(LineCollection(lines, colors="C0", alpha=0.35, linewidths=1.5))
        plot.plot(line, fits[degree].mean(axis=0), color="C1", linewidth=3.5)
        e = errors[degree]
        curve.scatter(degree, e.mse, s=400, facecolors="none", edgecolors="ink", zorder=4)
        alt = f"Degree {degree}: squared bias {e.bias2:.2f}, variance {e.variance:.2f}."
        show(bias2=e.bias2, variance=e.variance, mse=e.mse, alt=alt)
