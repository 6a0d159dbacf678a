import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.dummy import DummyClassifier
from sklearn.metrics import zero_one_loss
from sklearn.tree import DecisionTreeClassifier

from algorithms.baselines import best_attribute, error_rate, majority_vote, memorizer, stump
from algorithms.datasets import patients


def binary_data(seed, n=41):
    rng = np.random.default_rng(seed)
    return rng.integers(2, size=(n, 4)).astype(float), rng.integers(3, size=n)


@pytest.mark.parametrize("seed", range(5))
def test_error_rate_matches_scikit_learn(seed):
    y, predicted = np.random.default_rng(seed).integers(3, size=(2, 50))
    assert error_rate(y, predicted) == pytest.approx(zero_one_loss(y, predicted), abs=1e-12)


def test_training_errors_on_the_patients():
    X, y = patients()
    assert error_rate(y, memorizer(X, y)(X)) == 0
    assert_array_equal(majority_vote(X, y)(X), 0)
    assert error_rate(y, majority_vote(X, y)(X)) == 2 / 5
    assert [error_rate(y, stump(X, y, j)(X)) for j in range(4)] == [2 / 5, 2 / 5, 2 / 5, 1 / 5]
    assert best_attribute(X, y) == 3


def test_the_memorizer_only_guesses_at_new_rows():
    X = np.random.default_rng(0).normal(size=(4000, 2))
    y = (X[:, 0] > 0).astype(int)
    predict = memorizer(X[:100], y[:100])
    assert error_rate(y[100:], predict(X[100:])) == pytest.approx(0.5, abs=0.03)
    assert_array_equal(predict(X), predict(X))


def test_the_memorizer_keeps_the_latest_of_conflicting_labels():
    assert memorizer([[1], [1]], [0, 1])([[1]]).tolist() == [1]


@pytest.mark.parametrize("n", [1, 2, 4, 41])
@pytest.mark.parametrize("seed", range(5))
def test_majority_vote_matches_scikit_learn_even_on_ties(seed, n):
    X, y = binary_data(seed, n)
    expected = DummyClassifier(strategy="most_frequent").fit(X, y).predict(X)
    assert_array_equal(majority_vote(X, y)(X), expected)


@pytest.mark.parametrize("seed", range(5))
def test_a_stump_is_a_tree_of_depth_one(seed):
    X, y = binary_data(seed)
    for j in range(4):
        tree = DecisionTreeClassifier(max_depth=1).fit(X[:, [j]], y)
        assert_array_equal(stump(X, y, j)(X), tree.predict(X[:, [j]]))


def test_an_empty_side_takes_the_overall_vote():
    assert stump([[0], [0], [0]], [1, 1, 0], 0)([[1]]).tolist() == [1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: error_rate([0, 1], [0]), "differ in length"),
        (lambda: error_rate([], []), "non-empty"),
        (lambda: memorizer([[np.nan]], [0]), "NaN"),
        (lambda: memorizer([[0, 1]], [0])([[0]]), "expected 2 attributes"),
        (lambda: majority_vote([[0]], [0, 1]), "rows"),
        (lambda: stump([[0.5]], [0], 0), "0 or 1"),
        (lambda: stump([[0]], [0], 0)([[2]]), "0 or 1"),
        (lambda: stump([[0]], [0], 1), "no attribute 1"),
        (lambda: best_attribute([[2]], [0]), "0 or 1"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
