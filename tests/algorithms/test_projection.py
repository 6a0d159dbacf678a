import numpy as np
import pytest
import scipy.linalg
import scipy.stats
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from statsmodels.multivariate.cancorr import CanCorr

from algorithms.projection import (
    cca,
    correlation,
    fisher,
    fisher_ratio,
    pca,
    power_iteration,
    sequential_pca,
)

seeds = pytest.mark.parametrize("seed", range(4))


def cloud(seed, n=80, d=5):
    rng = np.random.default_rng(seed)
    turn = scipy.stats.ortho_group.rvs(d, random_state=seed)
    return rng.normal(size=(n, d)) * 0.6 ** np.arange(d) @ turn + rng.normal(size=d)


def assert_same_axes(ours, theirs, atol):
    signs = np.sign((ours * theirs).sum(axis=1, keepdims=True))
    assert_allclose(ours * signs, theirs, atol=atol, rtol=0)


@seeds
@pytest.mark.parametrize(("method", "atol"), [(pca, 1e-9), (sequential_pca, 1e-6)])
@pytest.mark.parametrize(("n", "d"), [(80, 5), (6, 9)])
def test_components_match_sklearn(seed, method, atol, n, d):
    X = cloud(seed, n, d)
    ours, theirs = method(X, 3), PCA(3, svd_solver="full").fit(X)
    assert_same_axes(ours.axes, theirs.components_, atol)
    assert_same_axes(ours.scores.T, theirs.transform(X).T, atol)
    assert_allclose(ours.variances, theirs.explained_variance_ * (n - 1) / n, atol=atol, rtol=0)


@pytest.mark.parametrize("dtype", [int, float])
def test_pca_keeps_the_total_variance_and_leaves_its_input_alone(dtype):
    rows = [[1, 2, 7], [2, 5, 7], [4, 4, 7], [0, 0, 7]]
    X = np.array(rows, dtype=dtype)
    assert pca(X, 3).variances.sum() == pytest.approx(X.var(axis=0).sum())
    assert_array_equal(X, rows)


@seeds
@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_power_iteration_climbs_to_the_top_eigenvector(seed, scale):
    S = np.cov(cloud(seed).T)
    values, Q = scipy.linalg.eigh(S)
    states = list(power_iteration(scale * S, np.ones(5)))
    variances = np.array([state.variance for state in states]) / scale
    assert_same_axes(states[-1].v[None], Q.T[-1:], 1e-6)
    assert variances[-1] == pytest.approx(values[-1], abs=1e-6)
    assert np.diff(variances).min() > -1e-12


def test_power_iteration_stops_at_once_on_a_zero_matrix():
    (only,) = power_iteration(np.zeros((2, 2)), [3, 4])
    assert_allclose(only.v, [0.6, 0.8])


@seeds
def test_correlation_matches_scipy(seed):
    x, y = cloud(seed, d=2).T
    assert correlation(x, y) == pytest.approx(scipy.stats.pearsonr(x, y).statistic, abs=1e-12)


@seeds
def test_cca_matches_statsmodels_and_its_scores_pair_off(seed):
    X, Y = np.hsplit(cloud(seed), [3])
    a, b, rho = cca(X, Y)
    assert_allclose(rho, CanCorr(Y, X).cancorr, atol=1e-8, rtol=0)
    expected = np.block([[np.eye(2), np.diag(rho)], [np.diag(rho), np.eye(2)]])
    assert_allclose(np.cov(a @ X.T, b @ Y.T, ddof=0), expected, atol=1e-10)


def test_canonical_correlations_survive_invertible_maps():
    X, Y = np.hsplit(cloud(0), [3])
    moved = cca(X * [1e-9, 1, 1e9], Y @ [[2, 1], [-1, 3]] + 5)
    assert_allclose(moved.correlations, cca(X, Y).correlations, atol=1e-10)


@seeds
@pytest.mark.parametrize("classes", [2, 3, 7])
def test_fisher_matches_sklearn(seed, classes):
    rng = np.random.default_rng(seed)
    y = rng.integers(classes, size=80)
    X = cloud(seed) + rng.normal(size=(classes, 5))[y]
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(X, y).scalings_.T[: classes - 1]
    assert_same_axes(fisher(X, y), theirs / np.linalg.norm(theirs, axis=1, keepdims=True), 1e-8)


def test_fisher_ratio_is_a_scaled_f_statistic():
    X, y, w = cloud(0), np.arange(80) % 3, np.arange(5.0)
    F = scipy.stats.f_oneway(*[X[y == k] @ w for k in range(3)]).statistic
    assert fisher_ratio(X, y, w) == pytest.approx(F * 2 / 77)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pca(cloud(0), 6), "from 1 to 5"),
        (lambda: pca([[1, np.nan]], 1), "NaN"),
        (lambda: sequential_pca([[0, 0], [1, 1], [2, 2]], 2), "fewer than 2"),
        (lambda: power_iteration(np.eye(2), [0, 0]), "zero"),
        (lambda: power_iteration(np.eye(2), [1, 0, 0]), "3 entries"),
        (lambda: power_iteration([[1, 2], [0, 1]], [1, 0]), "symmetric"),
        (lambda: list(power_iteration(np.diag([1, -1]), [1, 1], limit=50)), "no convergence"),
        (lambda: correlation([1, 2, 3], [0.1, 0.1, 0.1]), "constant"),
        (lambda: cca(cloud(0), cloud(1, n=9)), "80 rows"),
        (lambda: cca(cloud(0), cloud(1)[:, [0, 0]]), "Y has a singular"),
        (lambda: cca(np.full((80, 1), 0.1), cloud(1)), "X has a singular"),
        (lambda: fisher(cloud(0, n=4), [0, 0, 1, 1]), "singular"),
        (lambda: fisher(cloud(0, n=4), [0, 0, 2, 2]), "class 1 has no"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
