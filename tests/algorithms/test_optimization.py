import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import least_squares, rosen_der, rosen_hess

from algorithms.optimization import gauss_newton, gd, newton, sgd


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


class Quadratic:
    """Half the mean squared error of a random linear regression."""

    def __init__(self, rng):
        self.X, self.y = rng.normal(size=(30, 3)), rng.normal(size=30)
        self.H = self.X.T @ self.X / 30
        self.best = np.linalg.lstsq(self.X, self.y)[0]
        self.start = rng.normal(size=3)

    def grad(self, theta, rows=slice(None)):
        X, y = self.X[rows], self.y[rows]
        return X.T @ (X @ theta - y) / len(y)


def path(run):
    return np.array([step.theta for step in run])


def close(found, expected, tolerance=1e-8):
    assert_allclose(found, expected, rtol=0, atol=tolerance)


def test_gd_error_follows_the_closed_form(rng):
    q = Quadratic(rng)
    shrink = np.eye(3) - 0.2 * q.H
    errors = [np.linalg.matrix_power(shrink, t) @ (q.start - q.best) for t in range(21)]
    close(path(gd(q.grad, q.start, 0.2, 20)) - q.best, errors)


def test_momentum_reaches_the_solution_and_stops(rng):
    q = Quadratic(rng)
    thetas = path(gd(q.grad, q.start, 0.2, 5000, beta=0.7))
    close(thetas[-1], q.best)
    assert len(thetas) < 1000


def test_momentum_adds_the_last_move_of_the_parameters():
    close(path(gd(lambda t: t, [8], 0.25, 3, beta=0.5))[:, 0], [8, 6, 3.5, 1.375])


def test_momentum_does_not_stop_where_it_turns_around():
    # At −1 the gradient cancels the momentum exactly, but the minimum is at 0.
    thetas = path(gd(lambda t: t, [2], 1.5, 200, beta=0.5))[:, 0]
    close(thetas[:3], [2, -1, -1])
    close(thetas[-1], 0)


def test_full_batch_sgd_is_gd(rng):
    q = Quadratic(rng)
    close(path(sgd(q.grad, q.start, 0.2, 20, 30, 30, seed=1)), path(gd(q.grad, q.start, 0.2, 20)))


def test_an_sgd_step_is_unbiased():
    q = Quadratic(np.random.default_rng(0))
    ends = np.array([path(sgd(q.grad, q.start, 1, 1, 30, 4, seed))[1] for seed in range(1000)])
    standard_error = ends.std(axis=0) / np.sqrt(len(ends))
    assert (np.abs(ends.mean(axis=0) - (q.start - q.grad(q.start))) < 4 * standard_error).all()


def test_sgd_depends_on_its_seed(rng):
    q = Quadratic(rng)
    first, again, other = (path(sgd(q.grad, q.start, 0.1, 9, 30, 2, seed)) for seed in (0, 0, 1))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


def test_one_newton_step_solves_a_quadratic(rng):
    q = Quadratic(rng)
    close(path(newton(q.grad, lambda _: q.H, q.start, 1))[1], q.best)


def test_newton_minimizes_rosenbrocks_function():
    close(path(newton(rosen_der, rosen_hess, [-1.2, 1], 50))[-1], [1, 1])


def test_newton_finds_the_maximum_of_cosine():
    close(path(newton(lambda t: -np.sin(t), lambda t: -np.cos([t]), [0.1], 10))[-1], [0])


def test_newton_rests_at_a_flat_stationary_point():
    assert len(path(newton(lambda t: t**3, lambda t: np.diag(3 * t**2), [0], 10))) == 1


def test_gauss_newton_matches_scipy(rng):
    x = np.linspace(0, 3, 30)
    y = 2 * np.exp(-1.3 * x) + 0.05 * rng.normal(size=30)

    def model(t):
        return t[0] * np.exp(-t[1] * x)

    def jacobian(t):
        return np.column_stack([np.exp(-t[1] * x), -x * model(t)])

    reference = least_squares(lambda t: model(t) - y, [1, 1], xtol=1e-14, ftol=1e-14, gtol=1e-14)
    close(path(gauss_newton(model, jacobian, y, [1, 1], 50))[-1], reference.x, 1e-6)


def test_one_gauss_newton_step_solves_a_linear_model(rng):
    q = Quadratic(rng)
    close(path(gauss_newton(lambda t: q.X @ t, lambda _: q.X, q.y, q.start, 1))[1], q.best)


def same(theta, rows=None):
    return theta


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (gd, (same, [1], 1e10, 100), "diverged"),
        (gd, (same, [1], 0, 5), "alpha"),
        (gd, (same, [1], 0.1, 5, 1), "beta"),
        (gd, (same, [1], 0.1, -1), "steps"),
        (gd, (same, [np.nan], 0.1, 5), "start holds NaN"),
        (gd, (np.sum, [1, 2], 0.1, 5), "shape"),
        (sgd, (same, [1], 0.1, 5, 3, 4, 0), "batch"),
        (newton, (same, lambda _: np.ones((2, 2)), [1, 2], 5), "singular"),
        (newton, (same, lambda _: np.eye(3), [1, 2], 5), "shape"),
        (gauss_newton, (same, lambda _: np.ones((2, 2)), [0, 1], [1, 2], 5), "dependent"),
        (gauss_newton, (same, lambda _: np.eye(2), [0, 1, 2], [1, 2], 5), "shape"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        list(function(*arguments))
