from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

from algorithms.clustering import Mixture, gmm, kmeans, lower_bound
from algorithms.datasets import blobs

seeds = pytest.mark.parametrize("seed", range(4))


def round_mixture(means):
    means = np.array(means, dtype=float)
    k, d = means.shape
    return Mixture(np.full(k, 1 / k), means, np.tile(np.eye(d), (k, 1, 1)))


@seeds
@pytest.mark.parametrize("k", [1, 3, 5])
def test_kmeans_matches_sklearn_and_its_cost_never_rises(seed, k):
    X, _ = blobs(200, spread=1.2, seed=seed)
    states = list(kmeans(X, X[:k]))
    theirs = KMeans(k, init=X[:k], n_init=1, tol=0, algorithm="lloyd").fit(X)
    assert_allclose(states[-1].centers, theirs.cluster_centers_, atol=1e-9, rtol=0)
    assert_array_equal(states[-1].labels, theirs.labels_)
    assert states[-1].cost == pytest.approx(theirs.inertia_, abs=1e-9)
    assert np.diff([state.cost for state in states]).max() <= 1e-12


def test_kmeans_takes_turns_and_leaves_an_empty_cluster_where_it_was():
    states = list(kmeans([[0], [2], [10]], [[0], [3], [99]]))
    assert [(s.centers.ravel().tolist(), s.labels.tolist(), s.cost) for s in states] == [
        ([0, 3, 99], [0, 1, 1], 50),
        ([0, 6, 99], [0, 1, 1], 32),
        ([0, 6, 99], [0, 0, 1], 20),
        ([1, 10, 99], [0, 0, 1], 2),
        ([1, 10, 99], [0, 0, 1], 2),
    ]


@seeds
@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_gmm_matches_sklearn(seed, d):
    X = blobs(200, seed=seed)[0][:, :d]
    start = round_mixture(X[:3])
    *_, fit = gmm(X, start, limit=12, tol=0)
    theirs = GaussianMixture(
        3,
        reg_covar=0,
        tol=0,
        max_iter=12,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init=start.covs,
    ).fit(X)
    assert_allclose(fit.mixture.weights, theirs.weights_, atol=1e-8, rtol=0)
    assert_allclose(fit.mixture.means, theirs.means_, atol=1e-8, rtol=0)
    assert_allclose(fit.mixture.covs, theirs.covariances_, atol=1e-8, rtol=0)
    assert_allclose(fit.q, theirs.predict_proba(X), atol=1e-8, rtol=0)
    assert fit.log_likelihood == pytest.approx(theirs.score_samples(X).sum(), abs=1e-8)


@seeds
def test_each_bound_touches_the_likelihood_and_lifts_it(seed):
    X, _ = blobs(150, seed=seed)
    fits = list(gmm(X, round_mixture(X[:3])))
    assert 2 < len(fits) < 200
    for old, new in pairwise(fits):
        assert lower_bound(X, old.mixture, old.q) == pytest.approx(old.log_likelihood)
        assert old.log_likelihood < lower_bound(X, new.mixture, old.q) < new.log_likelihood


def test_gmm_copes_with_densities_that_underflow():
    X, y = blobs(60, centers=[[-1000, 0], [1000, 0]])
    *_, fit = gmm(X, round_mixture([[-500, 0], [500, 0]]))
    assert_array_equal(fit.q, np.eye(2)[y])
    assert lower_bound(X, fit.mixture, fit.q) == pytest.approx(fit.log_likelihood)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kmeans([[0, 1]], [[0]]), "2 columns"),
        (lambda: kmeans([[np.nan]], [[0]]), "NaN"),
        (lambda: gmm([[0, 1]], round_mixture([[0]])), "2 columns"),
        (lambda: gmm([[0]], Mixture(np.ones(2), np.ones((2, 1)), np.ones((2, 1, 1)))), "sum to 1"),
        (lambda: list(gmm([[0], [1], [2]], round_mixture([[1], [1e4]]))), "empty"),
        (lambda: list(gmm([[0], [1], [50]], round_mixture([[0], [50]]))), "collapsed"),
        (lambda: lower_bound([[0]], round_mixture([[0], [1]]), [[1, 1]]), "distributions"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
