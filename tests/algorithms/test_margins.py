import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import LinearConstraint, minimize
from scipy.special import expit
from sklearn.linear_model import Perceptron
from sklearn.metrics import hinge_loss, log_loss, zero_one_loss
from sklearn.svm import SVC

from algorithms.datasets import blobs
from algorithms.margins import dual_qp, losses, perceptron, svm

seeds = pytest.mark.parametrize("seed", range(4))
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]


def two_classes(seed, spread, n=61):
    X, y = blobs(n, [[-1, 0, 1], [1, 1, 0]], spread, seed)
    return X, 2 * y - 1


@seeds
@pytest.mark.parametrize("spread", [0.4, 1.5])
def test_perceptron_matches_sklearn(seed, spread):
    X, y = two_classes(seed, spread)
    *_, ours = perceptron(X, y, epochs=7)
    theirs = Perceptron(shuffle=False, eta0=1, tol=None, max_iter=7).fit(X, y)
    assert_allclose([*ours.w, ours.b], [*theirs.coef_[0], *theirs.intercept_], atol=1e-10, rtol=0)


def test_perceptron_cycles_on_xor():
    shorter, longer = (
        [(*s.w, s.b, s.row) for s in perceptron(*XOR, epochs=epochs)] for epochs in (10, 12)
    )
    assert len(longer) > len(shorter)
    assert set(longer) == set(shorter)


@seeds
def test_losses_match_sklearn(seed):
    rng = np.random.default_rng(seed)
    y, f = rng.choice([-1, 1], 50), rng.normal(size=50)
    mean = {name: loss.mean() for name, loss in losses(y * f).items()}
    assert mean["0-1"] == pytest.approx(zero_one_loss(y, np.sign(f)), abs=1e-12)
    assert mean["hinge"] == pytest.approx(hinge_loss(y, f), abs=1e-12)
    assert mean["log"] == pytest.approx(log_loss(y, expit(f)), abs=1e-12)


@pytest.mark.filterwarnings("error")
def test_losses_by_hand():
    table = losses([-1000, 0, 2])
    assert_allclose(table["0-1"], [1, 1, 0])
    assert_allclose(table["perceptron"], [1000, 0, 0])
    assert_allclose(table["squared"], [1001**2, 1, 1])
    assert_allclose(table["exponential"], [np.inf, 1, np.e**-2])
    assert_allclose(table["log"][:2], [1000, np.log(2)])


@seeds
@pytest.mark.parametrize(("C", "spread"), [(0.001, 1), (0.1, 1), (5, 1), (np.inf, 0.35)])
def test_svm_matches_sklearn_and_closes_the_gap(seed, C, spread):
    X, y = two_classes(seed, spread)
    states = list(svm(X, y, C))
    ours, theirs = states[-1], SVC(kernel="linear", C=min(C, 1e8), tol=1e-10).fit(X, y)
    assert_allclose([*ours.w, ours.b], [*theirs.coef_[0], *theirs.intercept_], atol=1e-4, rtol=0)
    assert_array_equal(np.flatnonzero(ours.lam), np.sort(theirs.support_))
    duals = [state.dual for state in states]
    assert np.diff(duals).min() > -1e-10
    assert max(duals) <= min(state.primal for state in states) + 1e-10
    assert ours.primal == pytest.approx(ours.dual, abs=1e-6)


@seeds
@pytest.mark.parametrize(("C", "units"), [(1e4, 1), (1, [0.01, 1, 100])])
def test_svm_does_not_zigzag_on_ill_conditioned_problems(seed, C, units):
    X, y = two_classes(seed, 1, n=400)
    X = X * units
    *_, last = svm(X, y, C, limit=2000)
    primal = last.w @ last.w / 2 + C * len(y) * hinge_loss(y, X @ last.w + last.b)
    assert 0 <= last.lam.min() <= last.lam.max() <= C
    assert last.lam @ y == pytest.approx(0, abs=1e-9 * C)
    assert last.lam.sum() - np.sum((last.lam * y @ X) ** 2) / 2 == pytest.approx(primal)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e6)])
def test_hard_margin_by_hand_in_any_units(scale, shift):
    X = np.array([[0, 0], [2, 0], [2, 0], [5, 1]]) * scale + shift
    *_, last = svm(X, [-1, 1, 1, 1])
    assert_allclose(last.w * scale, [1, 0], atol=1e-8)
    assert_allclose(X @ last.w + last.b, [-1, 1, 1, 4], atol=1e-6)


def test_soft_margin_on_identical_rows_sides_with_the_majority():
    *_, last = svm([[1], [1], [1]], [1, 1, -1], C=2)
    assert (*last.w, last.b, last.primal, last.dual) == (0, 1, 4, 4)


@pytest.mark.parametrize(
    "data", [XOR, ([[1], [1]], [1, -1]), *(two_classes(seed, 1.5) for seed in range(4))]
)
def test_hard_margin_soon_refuses_overlapping_classes(data):
    with pytest.raises(ValueError, match="not separable"):
        list(svm(*data, limit=1000))


@pytest.mark.parametrize("lam", [0, 0.5, 2, 7])
def test_dual_of_the_worked_problem(lam):
    bound = dual_qp([[2]], [0], [[-1]], [-1], [lam])
    assert (*bound.x, bound.value) == pytest.approx((lam / 2, lam - lam**2 / 4), abs=1e-10)


@seeds
def test_the_best_bound_is_the_constrained_minimum(seed):
    rng = np.random.default_rng(seed)
    root, q, A = rng.normal(size=(6, 3)), rng.normal(size=3), rng.normal(size=(2, 3))
    P, c = root.T @ root, -np.ones(2)
    limits = LinearConstraint(A, ub=c)
    primal = minimize(lambda x: x @ P @ x / 2 + q @ x, q, constraints=limits, tol=1e-12)
    dual = minimize(lambda lam: -dual_qp(P, q, A, c, lam).value, [1, 1], bounds=[(0, None)] * 2)
    assert -dual.fun == pytest.approx(primal.fun, rel=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: perceptron([[0], [1]], [0, 1]), "only -1 and"),
        (lambda: perceptron(*XOR, epochs=0), "at least 1"),
        (lambda: losses([np.nan]), "NaN"),
        (lambda: svm([[0], [1]], [1, 1]), "both"),
        (lambda: svm(*XOR, C=0), "positive"),
        (lambda: list(svm(*two_classes(0, 1), C=1, limit=2)), "no convergence"),
        (lambda: dual_qp([[2]], [0], [[-1]], [-1], [-1]), "negative"),
        (lambda: dual_qp([[0]], [0], [[-1]], [-1], [1]), "positive definite"),
        (lambda: dual_qp([[2]], [0], [[-1, 0]], [-1], [1]), "shapes"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
