"""Lecture 4: ordinary, ridge, weighted, generalized and total least squares."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from algorithms.arrays import Array
from algorithms.datasets import noisy_sine
from algorithms.linear_algebra import condition_number, eigh, norm
from algorithms.regression import gls, ols, polynomial_features, ridge, tls, with_ones, wls
from chalkdeck import figure, show, slider, steps, value
from slides.figures._drawing import arrow
from slides.figures._geometry import bowl, dot, label, segments, sheet, view


@figure(ncols=2)
def line_and_plane(axes: Sequence[Axes]) -> None:
    flat, solid = axes
    rng = np.random.default_rng(3)
    x = np.linspace(0.3, 5.7, 14)
    y = 1 + 0.7 * x + 0.7 * rng.normal(size=14)
    X = polynomial_features(x, 1)
    fitted = X @ ols(X, y)
    flat.vlines(x, y, fitted, color="C1", lw=2.5)
    flat.plot(x, fitted, color="C0")
    flat.scatter(x, y, color="ink", s=90, zorder=3)
    flat.set(xlabel="$x$", ylabel="$y$", title="One feature: a line")

    inputs = np.mgrid[0.5:3.5:4j, 0.5:3.5:4j].reshape(2, -1).T + 0.2 * rng.normal(size=(16, 2))
    y = 0.8 + inputs @ [-0.1, 0.3] + 0.35 * rng.normal(size=16)
    w = ols(with_ones(inputs), y)

    def on_plane(points: Array) -> Array:
        return view(np.column_stack([points, with_ones(points) @ w]), turn=35, tilt=18)

    seen = view(np.column_stack([inputs, y]), turn=35, tilt=18)
    sheet(solid, on_plane(np.array([[0, 0], [4, 0], [4, 4], [0, 4]], float)))
    segments(solid, seen, on_plane(inputs), "C1", linewidths=2.5)
    solid.plot(*on_plane(inputs).T, "o", color="C0", ms=5)
    solid.plot(*seen.T, "o", color="ink", ms=10)
    corners = view([[0, 0, 0], [4, 0, 0], [4, 4, 0], [0, 0, 3]], turn=35, tilt=18)
    segments(solid, corners[[0, 1, 0]], corners[1:], "muted", linewidths=1.5)
    label(solid, corners[:2].mean(axis=0), "$x_1$", offset=(-4, -4))
    label(solid, corners[1:3].mean(axis=0), "$x_2$", offset=(4, -4))
    label(solid, corners[3], "$y$", offset=(-8, -1))
    solid.set_title("Two features: a plane")
    solid.set_axis_off()


@figure
def features(ax: Axes) -> None:
    x = np.linspace(0, 2, 21)
    y = 1.5 + 9.5 * x - 4.9 * x**2 + 0.25 * np.random.default_rng(1).normal(size=21)
    line = np.linspace(0, 2, 60)
    ax.scatter(x, y, color="ink", s=90, zorder=3)
    ax.set(xlabel="time $x$ (s)", ylabel="height $y$ (m)", ylim=(0, 7))
    for degree in slider("degree", [0, 1, 2, 3, 4], start=1, tour=[2, 4]):
        X = polynomial_features(x, degree)
        w = ols(X, y)
        ax.vlines(x, y, X @ w, color="C1", lw=2)
        ax.plot(line, polynomial_features(line, degree) @ w, color="C0")
        loss = norm(y - X @ w) ** 2
        show(loss=loss, alt=f"Degree {degree} leaves a squared error of {loss:.1f}")


@figure
def projection(ax: Axes) -> None:
    X, y = np.array([[2.2, -0.5], [-0.9, 2.8], [0, 0]]), np.array([2.6, 1.9, 2.3])
    origin, target = np.zeros(2), view(y)
    sheet(ax, view([[-0.6, -1.8, 0], [3.5, -1.8, 0], [3.5, 3.2, 0], [-0.6, 3.2, 0]]))
    label(ax, view([0.8, -1.8, 0]), "all vectors $Xw$", "C0", (-4, -10))
    for j, (column, side) in enumerate(zip(view(X.T), [(6, -1), (-6, 4)], strict=True)):
        arrow(ax, origin, column, "muted")
        label(ax, column, f"column {j + 1}", "muted", side, fontsize="small")
    arrow(ax, origin, target)
    label(ax, target, "$y$", offset=(6, 2))
    ax.set(aspect="equal", xlim=(-1.4, 4.6), ylim=(-1.2, 3.0))
    ax.set_axis_off()
    best = ols(X, y)
    for w in steps([best * [0.55, 0.35], best * [1.35, 1.3], best]):
        fitted = X @ w
        arrow(ax, origin, view(fitted), "C0")
        arrow(ax, view(fitted), target, "C1")
        label(ax, view(fitted), r"$X\hat w$" if w is best else "$Xw$", "C0", (8, 0))
        label(ax, view((fitted + y) / 2), "$r$", "C1", (10, 0))
        if w is best:
            back, up = -0.25 * fitted / norm(fitted), np.array([0, 0, 0.25])
            ax.plot(*view(fitted + np.array([back, back + up, up])).T, color="C1", lw=1.5)
        length = norm(y - fitted)
        show(length=length, alt=f"The residual from this point has length {length:.2f}")


@value
def three_points(part: str) -> Array:
    """The worked exercise: a line through (0, 1), (1, 3) and (2, 2)."""
    X, y = polynomial_features([0, 1, 2], 1), np.array([1.0, 3, 2])
    w = ols(X, y)
    return {"gram": X.T @ X, "moment": X.T @ y, "w": w, "r": y - X @ w}[part]


@figure(ncols=2)
def valley(axes: Sequence[Axes]) -> None:
    above, side = axes
    rng = np.random.default_rng(4)
    X = rng.normal(size=(20, 1)) + 0.07 * rng.normal(size=(20, 2))
    targets = X @ [1, 1] + 0.5 * rng.normal(size=(40, 20))
    above.set(xlim=(-3.5, 5.5), ylim=(-2.5, 4.5), xlabel="$w_1$", ylabel="$w_2$")
    side.set(xlim=(-3, 3), ylim=(0, 12), xlabel="distance from the minimum", ylabel="extra loss")
    dot(above, (1, 1), marker="*")
    label(above, (1, 1), "truth", offset=(16, 12))
    t = np.linspace(-3, 3, 121)
    for lam in slider(r"$\lambda$", [0, 0.1, 0.3, 1, 3, 10, 30], tour=[0.3, 3, 30]):
        H = X.T @ X + lam * np.eye(2)
        fits = np.array([ridge(X, y, lam) for y in targets])
        bowl(above, fits.mean(axis=0), H, [1.5, 3, 4.5, 6, 7.5])
        above.plot(*fits.T, "o", color="C1", ms=7, mew=0, zorder=7)
        steep, shallow = eigh(H)[0]
        side.plot(t, steep * t**2, color="muted", ls="--")
        side.plot(t, shallow * t**2, color="C0")
        kappa = condition_number(H)
        show(kappa=kappa, alt=f"At λ = {lam} the condition number is {kappa:.0f}")
    side.set_title("Along the valley, and across (dashed)")
    above.set_title(f"Loss contours, and {len(targets)} refits")


@figure
def ridge_fit(ax: Axes, degree: int = 9) -> None:
    x, y = noisy_sine(12, noise=0.25, seed=25)
    line = np.linspace(0, 2 * np.pi, 200)
    X, Z = (polynomial_features(points / np.pi - 1, degree) for points in (x, line))
    ax.plot(line, np.sin(line), color="muted", ls="--", lw=2)
    ax.scatter(x, y, color="ink", s=90, zorder=3)
    label(ax, (2.7, np.sin(2.7)), "truth", "muted", (14, 10))
    ax.set(xlabel="$x$", ylabel="$y$", ylim=(-2, 2))
    for lam in slider(r"$\lambda$", [0, 0.0001, 0.001, 0.01, 0.1, 1, 10], tour=[0.01, 10]):
        w = ridge(X, y, lam)
        ax.plot(line, (Z @ w).clip(-9, 9), color="C0")
        error = np.mean((Z @ w - np.sin(line)) ** 2)
        show(length=norm(w), error=error, alt=f"At λ = {lam} the fit errs by {error:.2f}")


@figure
def fan(ax: Axes) -> None:
    x = np.linspace(0.3, 10, 40)
    X, sigma = polynomial_features(x, 1), 0.15 + 0.045 * x**2
    truth = X @ [1, 0.5]
    y, *others = truth + sigma * np.random.default_rng(3).normal(size=(26, 40))
    ax.fill_between(x, truth - 2 * sigma, truth + 2 * sigma, color="muted", alpha=0.12, lw=0)
    ax.plot(x, truth, color="ink", ls="--", lw=2, zorder=4)
    label(ax, (10, truth[-1]), "truth", offset=(6, 0))
    ax.set(xlabel="$x$", ylabel="$y$", xlim=(0, 11.7), ylim=(-6.5, 12))
    for p in slider("$p$", [0, 0.5, 1, 1.5, 2, 3, 4], tour=[2, 4, 2]):
        omega = sigma**-p
        w = wls(X, y, omega)
        ax.scatter(x, y, s=20 + 60 * omega / omega.mean(), color="ink", alpha=0.6, linewidths=0)
        ax.plot(x, X @ w, color="C0")
        ends = X[[0, -1]]
        refits = np.array([ends @ wls(X, other, omega) for other in others])
        ax.plot(ends[:, 1], refits.T, color="C0", lw=1.2, alpha=0.3)
        # The slope is linear in y, so its variance sums over the independent noise terms.
        gains = np.array([wls(X, unit, omega)[1] for unit in np.eye(len(x))])
        spread = norm(gains * sigma)
        show(spread=spread, alt=f"With p = {p} the slope's standard deviation is {spread:.3f}")


@figure(ncols=2)
def correlated(axes: Sequence[Axes]) -> None:
    series, slopes = axes
    rng, n = np.random.default_rng(0), 40
    X, white = with_ones(rng.normal(size=(n, 1))), rng.normal(size=(n, 2000))
    time, bins = np.arange(n), np.linspace(0.4, 1.6, 41)
    series.axhline(0, color="faint", lw=1.5)
    series.set(xlabel="row $i$", ylabel="noise", ylim=(-3.5, 3.5))
    slopes.set(xlabel="estimated slope (truth: 1)", ylabel="data sets", yticks=[])
    # Both estimators are linear in y, so n fits give the slope of any number of data sets.
    plain = np.array([ols(X, unit)[1] for unit in np.eye(n)])
    for rho in slider(r"$\rho$", [0, 0.3, 0.6, 0.8, 0.9], tour=[0.6, 0.9]):
        Sigma = rho ** np.abs(np.subtract.outer(time, time))
        noise = np.linalg.cholesky(Sigma) @ white
        whitened = np.array([gls(X, unit, Sigma)[1] for unit in np.eye(n)])
        by_ols, by_gls = np.array([plain, whitened]) @ (X[:, 1:] + noise)
        series.plot(time, noise[:, 0], "o-", color="ink", ms=7, lw=1.5)
        for estimates, color, dashes in ((by_ols, "C1", "--"), (by_gls, "C0", "-")):
            counts = np.histogram(estimates, bins)[0]
            slopes.stairs(counts, bins, color=color, fill=True, alpha=0.2)
            slopes.stairs(counts, bins, color=color, lw=2.5, ls=dashes)
        alt = f"At ρ = {rho}, OLS varies by {by_ols.std():.2f} and GLS by {by_gls.std():.2f}"
        show(ols=by_ols.std(), gls=by_gls.std(), alt=alt)
    slopes.text(0.03, 0.9, "OLS (dashed)", color="C1", transform=slopes.transAxes)
    slopes.text(0.03, 0.78, "GLS", color="C0", transform=slopes.transAxes)


def _both_noisy(n: int, noise: float, seed: int) -> Array:
    """Centered points (n, 2) of the line y = x, with equal noise in both coordinates."""
    points = np.linspace(-2, 2, n)[:, None] + noise * np.random.default_rng(seed).normal(
        size=(n, 2)
    )
    return points - points.mean(axis=0)


@figure(ncols=2, sharey=True)
def residuals(axes: Sequence[Axes]) -> None:
    points = _both_noisy(14, 0.8, seed=9)
    X, y = points[:, :1], points[:, 1]
    vertical, total = ols(X, y)[0], tls(X, y)[0]
    along = np.array([1, total]) / np.hypot(1, total)
    panels = [
        ("OLS: vertical", vertical, X * [1, vertical]),
        ("TLS: perpendicular", total, np.outer(points @ along, along)),
    ]
    for ax, (title, slope, feet) in zip(axes, panels, strict=True):
        ax.axline((0, 0), slope=slope, color="C0")
        segments(ax, points, feet, "C1", linewidths=2.5)
        ax.plot(*points.T, "o", color="ink", ms=10)
        ax.set(title=title, xlabel="$x$", aspect="equal", xlim=(-4.2, 4.2), ylim=(-3.1, 3.1))
    axes[0].set_ylabel("$y$")
    show(ols=vertical, tls=total)


@figure
def attenuation(ax: Axes) -> None:
    ax.set(xlabel="measured $x$", ylabel="measured $y$", xlim=(-4.5, 5.7), ylim=(-5, 5))
    ends = np.array([-4.2, 4.2])
    for noise in slider("noise", [0.4, 0.6, 0.8, 1.0, 1.2], tour=[0.8, 1.2]):
        points = _both_noisy(200, noise, seed=1)
        X, y = points[:, :1], points[:, 1]
        ax.plot(*points.T, "o", color="muted", ms=7, mew=0, alpha=0.55)
        vertical, total = ols(X, y)[0], tls(X, y)[0]
        ax.plot(ends, vertical * ends, color="C1", ls="--")
        ax.plot(ends, total * ends, color="C0")
        label(ax, (ends[1], vertical * ends[1]), "OLS", "C1", (6, -1))
        label(ax, (ends[1], total * ends[1]), "TLS", "C0", (6, 0))
        show(ols=vertical, tls=total, alt=f"OLS finds slope {vertical:.2f}, and TLS {total:.2f}")
