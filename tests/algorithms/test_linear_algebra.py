import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose
from scipy.optimize import rosen, rosen_der, rosen_hess

from algorithms.linear_algebra import (
    condition_number,
    eigh,
    finite_diff,
    hessian,
    norm,
    norms,
    rank,
    svd,
)

SHAPES = [(1, 1), (6, 3), (3, 6), (5, 5)]
seeds = pytest.mark.parametrize("seed", range(4))


def close(actual, expected, tolerance=1e-9):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


@seeds
@pytest.mark.parametrize("p", [1, 1.5, 2, 7, np.inf])
def test_vector_norms_match_scipy(seed, p):
    x = np.random.default_rng(seed).normal(size=9)
    close(norm(x, p), scipy.linalg.norm(x, p))


def test_norms_of_extreme_vectors():
    assert norm([0, 0]) == 0
    assert norm([3e200, 4e200]) == pytest.approx(5e200)
    assert norm([3, 4], 5000) == pytest.approx(4)


@seeds
@pytest.mark.parametrize("shape", SHAPES)
def test_matrix_norms_match_scipy(seed, shape):
    X = np.random.default_rng(seed).normal(size=shape)
    close(norms(X), [scipy.linalg.norm(X, kind) for kind in ("nuc", 2, "fro")])


@seeds
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("full", [False, True])
def test_svd_matches_scipy_and_rebuilds_the_matrix(seed, shape, full):
    X = np.random.default_rng(seed).normal(size=shape)
    U, sigma, Vt = svd(X, full)
    expected = scipy.linalg.svd(X, full_matrices=full)
    assert (U.shape, Vt.shape) == (expected[0].shape, expected[2].shape)
    close(sigma, expected[1])
    close(U[:, : len(sigma)] * sigma @ Vt[: len(sigma)], X)
    close(U.T @ U, np.eye(U.shape[1]))
    close(Vt @ Vt.T, np.eye(len(Vt)))
    close(Vt.max(axis=1), np.abs(Vt).max(axis=1))


@seeds
def test_eigh_matches_scipy_and_rebuilds_the_matrix(seed):
    B = np.random.default_rng(seed).normal(size=(6, 6))
    values, Q = eigh(B + B.T)
    close(values, scipy.linalg.eigvalsh(B + B.T)[::-1])
    close(Q * values @ Q.T, B + B.T)
    close(Q.T @ Q, np.eye(6))
    close(Q.max(axis=0), np.abs(Q).max(axis=0))


def test_a_tie_between_entries_makes_the_first_positive():
    close(eigh([[2, 1], [1, 2]])[1] * np.sqrt(2), [[1, 1], [1, -1]])


def test_degenerate_matrices():
    zero, outer = np.zeros((3, 3)), np.outer([1, 2, 3], [0.1, 0.7])
    close(eigh(zero)[0], 0)
    assert norms(zero) == (0, 0, 0)
    assert (rank(zero), rank(outer), rank(np.eye(4))) == (0, 1, 4)
    assert condition_number(zero) == condition_number(outer) == np.inf


def test_worked_values():
    close(svd(np.diag([-2, 1]))[1], [2, 1])
    assert condition_number(0.1 * np.eye(10)) == pytest.approx(1)
    assert condition_number(np.diag([1e4, 1e-4])) == pytest.approx(1e8)


@seeds
def test_finite_differences_match_analytic_derivatives(seed):
    rng = np.random.default_rng(seed)
    x, A = rng.uniform(-1, 1, 4), rng.normal(size=(3, 4))
    close(finite_diff(rosen, x), rosen_der(x), 1e-5)
    close(finite_diff(lambda z: np.sin(A @ z), x), np.cos(A @ x)[:, None] * A, 1e-5)
    close(hessian(lambda z: rosen(z) / 100, x), rosen_hess(x) / 100, 1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: norm([1, 2], 0.5), "at least 1"),
        (lambda: norm([[1, 2]]), "1-d"),
        (lambda: svd([[np.nan]]), "NaN"),
        (lambda: eigh(np.ones((2, 3))), "square"),
        (lambda: eigh([[1, 4], [0, 1]]), "symmetric"),
        (lambda: finite_diff(np.sum, [1], h=0), "positive"),
        (lambda: finite_diff(lambda x: np.nan, [1]), "not finite"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
