import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import entropy
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from algorithms.datasets import patients
from algorithms.trees import (
    classify,
    gain,
    growth,
    impurity,
    impute,
    leaf_values,
    model_tree,
    prune,
    regress,
    route,
    tree,
)

seeds = pytest.mark.parametrize("seed", range(4))

PATIENTS, SICK = patients()


def sample(seed, n=150):
    """Inputs exact in float32, a target, three classes, and whole weights that break ties."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3)).astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.3 * rng.normal(size=n)
    return X, y, np.digitize(y, [-0.5, 0.5]), rng.integers(500, 2000, size=n)


@seeds
def test_entropy_agrees_with_scipy(seed):
    counts = np.random.default_rng(seed).integers(4, size=(20, 5)) + np.eye(5)[0]
    assert_allclose(impurity(counts), entropy(counts, base=2, axis=1), atol=1e-12)


@pytest.mark.parametrize(
    ("criterion", "even", "pure"),
    [
        ("entropy", 0.75 * np.log2(3) - 1, 1.5 - 0.75 * np.log2(3)),
        ("gini", 1 / 8, 1 / 6),
        ("error", 1 / 4, 1 / 4),
    ],
)
def test_gains_of_the_worked_example(criterion, even, pure):
    assert gain([[30, 10], [10, 30]], criterion) == pytest.approx(even, abs=1e-12)
    assert gain([[20, 40], [20, 0]], criterion) == pytest.approx(pure, abs=1e-12)
    assert gain([[40, 40], [0, 0]], criterion) == 0


def test_greedy_growth_on_the_patients_starts_with_the_fox_and_needs_depth_four():
    root = tree(PATIENTS, SICK)
    assert (root.split.feature, root.depth()) == (3, 4)
    assert root.split.gain / 5 == pytest.approx(0.322, abs=5e-4)
    assert_array_equal(classify(root, PATIENTS), SICK)


@seeds
@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize(("depth", "alpha"), [(1, 0), (4, 0), (50, 0), (50, 0.01), (50, 0.04)])
def test_classification_agrees_with_scikit_learn(seed, criterion, depth, alpha):
    X, _, y, weights = sample(seed)
    root = prune(tree(X, y, criterion, depth, weights=weights), alpha * weights.sum())
    oracle = DecisionTreeClassifier(
        criterion=criterion, max_depth=depth, ccp_alpha=alpha, random_state=0
    ).fit(X, y, weights)
    assert_allclose(leaf_values(root, X), oracle.predict_proba(X), atol=1e-9)
    assert (len(root.leaves()), root.depth()) == (oracle.get_n_leaves(), oracle.get_depth())


@seeds
@pytest.mark.parametrize(("depth", "alpha"), [(1, 0), (4, 0), (50, 0), (50, 0.02)])
def test_regression_agrees_with_scikit_learn(seed, depth, alpha):
    X, y, _, _ = sample(seed)
    root = prune(tree(X, y, "squared", depth), alpha * len(y))
    oracle = DecisionTreeRegressor(max_depth=depth, ccp_alpha=alpha, random_state=0).fit(X, y)
    assert_allclose(regress(root, X), oracle.predict(X), atol=1e-9)


@seeds
def test_the_least_share_agrees_with_scikit_learn(seed):
    X, y, _, _ = sample(seed)
    oracle = DecisionTreeRegressor(min_samples_split=0.25, random_state=0).fit(X, y)
    assert_allclose(regress(tree(X, y, "squared", min_share=0.25), X), oracle.predict(X), atol=1e-9)


def test_xor_is_solved_unless_a_least_gain_stops_the_first_split():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert_array_equal(classify(tree(X, y), X), y)
    assert tree(X, y, min_gain=0.01).depth() == 0


def test_a_large_offset_in_the_target_changes_no_split():
    X, y, _, _ = sample(0)
    shifted = regress(tree(X, y + 1e9, "squared", 4), X) - 1e9
    assert_allclose(shifted, regress(tree(X, y, "squared", 4), X), atol=1e-5)


def test_degenerate_data():
    assert_allclose(tree(np.ones((4, 2)), [0, 1, 1, 1]).as_leaf().value, [0.25, 0.75])
    assert tree(np.ones((4, 2)), [0, 1, 1, 1]).depth() == 0
    assert tree([[1], [2]], [1, 1]).depth() == 0
    adjacent = [[np.nextafter(1, 0)], [1.0]]
    assert_array_equal(classify(tree(adjacent, [0, 1]), adjacent), [0, 1])


def test_growth_adds_one_leaf_at_a_time_and_ends_at_the_tree():
    X, _, y, _ = sample(0)
    root = tree(X, y, depth=4)
    stages = list(growth(root))
    assert [len(stage.leaves()) for stage in stages] == list(range(1, len(root.leaves()) + 1))
    assert_array_equal(leaf_values(stages[-1], X), leaf_values(root, X))


@seeds
def test_each_leaf_of_a_model_tree_is_a_linear_regression(seed):
    X, y, _, _ = sample(seed)
    root = model_tree(X, y, 2)
    reached = [next(iter(route(root, x))) for x in X]
    assert root.depth() == 2
    for leaf in root.leaves():
        rows = np.array([other is leaf for other in reached])
        expected = LinearRegression().fit(X[rows], y[rows]).predict(X[rows])
        assert rows.sum() >= 8
        assert_allclose(regress(root, X[rows]), expected, atol=1e-8)


def test_a_model_tree_finds_a_kink_and_then_stops():
    x = np.linspace(-1, 2, 60)
    X, y = np.c_[x + 1e6, np.ones(60)], np.abs(x)
    root = model_tree(X, y, 5)
    assert root.depth() == 1
    assert_allclose(regress(root, X), y, atol=1e-8)


@seeds
def test_imputing_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = np.where(rng.random((12, 6)) < 0.3, np.nan, rng.integers(3, size=(12, 6)))
    assert_array_equal(impute(X), SimpleImputer(strategy="most_frequent").fit_transform(X))


@seeds
def test_a_missing_value_is_shared_by_frequency(seed):
    X, _, y, _ = sample(seed)
    root = tree(X, y, depth=4)
    x = X[0].copy()
    x[root.split.feature] = np.nan
    assert len(route(root, x)) > 1
    assert sum(route(root, x).values()) == pytest.approx(1, abs=1e-12)
    blank = sum(share * leaf.value for leaf, share in route(root, x * np.nan).items())
    assert_allclose(blank, np.bincount(y) / len(y), atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: impurity([0, 0]), "empty node"),
        (lambda: impurity([2, -1]), "not negative"),
        (lambda: tree(PATIENTS, SICK, "gimi"), "gimi"),
        (lambda: tree(PATIENTS, SICK / 2), "classes"),
        (lambda: tree(PATIENTS, SICK, depth=-1), "depth"),
        (lambda: tree(PATIENTS, SICK, weights=np.zeros(5)), "all zero"),
        (lambda: tree(PATIENTS, SICK, features=5), "features"),
        (lambda: classify(tree(PATIENTS, SICK), [[0, 1]]), "column 3"),
        (lambda: classify(tree(PATIENTS, SICK), [[0, 1, 0, np.nan]]), "NaN"),
        (lambda: impute([[1, np.nan], [2, np.nan]]), "column 1"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
