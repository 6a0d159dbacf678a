import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from algorithms.validation import Errors, bias_variance, cross_validate, kfold


@pytest.mark.parametrize(("n", "k"), [(2, 2), (10, 5), (11, 3), (23, 7), (9, 9)])
def test_kfold_matches_scikit_learn(n, k):
    expected = KFold(k, shuffle=False).split(np.zeros(n))
    for fold, (train, held_out) in zip(kfold(n, k), expected, strict=True):
        assert_array_equal(fold.train, train)
        assert_array_equal(fold.held_out, held_out)


@pytest.mark.parametrize(("n", "k"), [(5, 1), (5, 6), (0, 2)])
def test_impossible_folds_are_refused(n, k):
    with pytest.raises(ValueError, match="2 <= k <= n"):
        next(kfold(n, k))


@pytest.mark.parametrize("seed", range(3))
def test_cross_validation_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(22, 3)), rng.normal(size=22)
    trials = cross_validate(lambda X, y: LinearRegression().fit(X, y).predict, X, y, 4)
    scores = cross_val_score(LinearRegression(), X, y, cv=4, scoring="neg_mean_squared_error")
    assert_allclose([trial.error for trial in trials], -scores, rtol=0, atol=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_bias_and_variance_add_up_to_the_squared_error(seed):
    rng = np.random.default_rng(seed)
    estimates, truth = rng.normal(1, 2, size=(30, 7)), rng.normal(size=7)
    errors = bias_variance(estimates, truth)
    assert errors.bias2 + errors.variance == pytest.approx(errors.mse, abs=1e-10)
    assert errors.variance == pytest.approx(estimates.var(axis=0, ddof=0).mean(), abs=1e-10)


def test_bias_and_variance_by_hand():
    assert bias_variance([[1], [5]], [0]) == Errors(bias2=9, variance=4, mse=13)
    assert bias_variance([[3, 1]], [1, 1]) == Errors(bias2=2, variance=0, mse=2)


@pytest.mark.parametrize(
    ("estimates", "truth", "message"),
    [([[1, 2]], [0], "a column for each"), ([1, 2], [0], "2-d"), ([[np.nan]], [0], "NaN")],
)
def test_bad_estimates_are_refused(estimates, truth, message):
    with pytest.raises(ValueError, match=message):
        bias_variance(estimates, truth)
