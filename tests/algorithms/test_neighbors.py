import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from algorithms.neighbors import distances, knn


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", [1, 3, 15, 61])
@pytest.mark.parametrize("classes", [2, 4])
def test_knn_agrees_with_scikit_learn(seed, k, classes):
    rng = np.random.default_rng(seed)
    X, y, Z = rng.normal(size=(61, 3)), rng.integers(classes, size=61), rng.normal(size=(80, 3))
    oracle = KNeighborsClassifier(k, algorithm="brute").fit(X, y)
    assert_array_equal(knn(X, y, Z, k), oracle.predict(Z))


def test_many_queries_keep_their_order():
    rng = np.random.default_rng(0)
    X, y, Z = rng.normal(size=(700, 2)), rng.integers(2, size=700), rng.normal(size=(500, 2))
    oracle = KNeighborsClassifier(3, algorithm="brute").fit(X, y)
    assert_array_equal(knn(X, y, Z, 3), oracle.predict(Z))


def test_distances_stay_exact_far_from_the_origin():
    X = 1e9 + np.random.default_rng(0).normal(size=(9, 4))
    assert_allclose(distances(X[:3], X), cdist(X[:3], X), atol=1e-12)


def test_a_tied_vote_goes_to_the_lowest_class_present():
    assert_array_equal(knn([[0], [0]], [5, 2], [[1]], 2), [2])


@pytest.mark.parametrize(
    ("Z", "k", "message"),
    [([[0]], 0, "k must"), ([[0]], 3, "k must"), ([[0, 1]], 1, "columns"), ([[np.nan]], 1, "NaN")],
)
def test_bad_input_is_refused(Z, k, message):
    with pytest.raises(ValueError, match=message):
        knn([[0], [1]], [0, 1], Z, k)
