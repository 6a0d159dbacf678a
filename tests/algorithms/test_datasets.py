import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.datasets import ATTRIBUTES, blobs, moons, noisy_sine, patients, rings

GENERATORS = [blobs, rings, moons, noisy_sine]


def test_the_patients_all_differ_and_two_are_sick():
    X, y = patients()
    assert X.shape == (5, len(ATTRIBUTES))
    assert len(np.unique(X, axis=0)) == 5
    assert np.flatnonzero(y).tolist() == [2, 4]


@pytest.mark.parametrize("make", GENERATORS)
def test_the_seed_alone_decides_the_data(make):
    assert_array_equal(make(30, seed=1)[0], make(30, seed=1)[0])
    assert not np.array_equal(make(30, seed=0)[0], make(30, seed=1)[0])


@pytest.mark.parametrize("make", GENERATORS)
def test_too_few_points_are_refused(make):
    with pytest.raises(ValueError, match="n must be at least"):
        make(0)


def test_blobs_have_their_centers_and_spread():
    centers = [[0, 0, 5], [3, -1, 0]]
    X, y = blobs(20_000, centers, spread=0.5)
    for k, center in enumerate(centers):
        assert_allclose(X[y == k].mean(axis=0), center, atol=0.03)
        assert_allclose(X[y == k].std(axis=0), 0.5, atol=0.03)


def test_noiseless_shapes_lie_on_their_curves():
    X, y = rings(50, noise=0)
    assert_allclose(np.hypot(*X.T), 1 + y)
    X, y = moons(50, noise=0)
    assert_allclose(np.hypot(*(X - np.outer(y, [1, 0.5])).T), 1)
    x, y = noisy_sine(50, noise=0)
    assert_allclose(y, np.sin(x))


@pytest.mark.parametrize("noise", [-1, np.nan, np.inf])
def test_a_bad_noise_level_is_refused(noise):
    with pytest.raises(ValueError, match="noise level"):
        rings(10, noise)
