import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestClassifier
from sklearn.tree import DecisionTreeRegressor

from algorithms.ensembles import adaboost, average, bootstrap, forest, gboost, newton_boost
from algorithms.trees import leaf_values, tree

seeds = pytest.mark.parametrize("seed", range(4))


def sample(seed, n=200):
    """Inputs exact in float32, a target and its sign as 0 or 1."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 4)).astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, 1] + X[:, 2] * X[:, 3] / 2 + 0.5 * rng.normal(size=n)
    return X, y, 1 * (y > 0)


def test_a_bootstrap_sample_has_n_draws_of_which_63_percent_are_distinct():
    draws = bootstrap(100_000, np.random.default_rng(0))
    assert draws.sum() == 100_000
    assert (draws > 0).mean() == pytest.approx(1 - 1 / np.e, abs=0.005)


@seeds
def test_one_tree_on_all_rows_and_features_is_the_plain_tree(seed):
    (X, _, y), (Z, _, _) = sample(seed), sample(99)
    members = list(forest(X, y, 1, features=4, bagging=False, seed=seed))
    assert_array_equal(average(members, Z), leaf_values(tree(X, y, "gini"), Z))


def test_a_forest_is_as_accurate_as_scikit_learns_and_beats_one_tree():
    Z, _, truth = sample(99, 1000)
    scores = []
    for seed in range(3):
        X, _, y = sample(seed)
        shares = average(list(forest(X, y, 25, seed=seed)), Z), leaf_values(tree(X, y), Z)
        oracle = RandomForestClassifier(25, random_state=seed).fit(X, y).score(Z, truth)
        scores.append([*((p.argmax(axis=1) == truth).mean() for p in shares), oracle])
    ours, single, theirs = np.mean(scores, axis=0)
    assert ours == pytest.approx(theirs, abs=0.05)
    assert ours > single


def test_a_forest_follows_its_seed_and_draws_features_afresh():
    X, _, y = sample(0, 40)

    def roots(seed):
        members = forest(X, y, 20, depth=1, features=1, bagging=False, seed=seed)
        return [member.tree.split.feature for member in members]

    assert roots(1) == roots(1) != roots(2)
    assert set(roots(1)) == {0, 1, 2, 3}


@seeds
def test_adaboost_agrees_with_scikit_learn(seed):
    X, _, y = sample(seed)
    y = 2 * y - 1
    rounds = list(adaboost(X, y, 25))
    oracle = AdaBoostClassifier(n_estimators=25, random_state=0).fit(X, y)
    assert_allclose([2 * r.alpha for r in rounds], oracle.estimator_weights_, atol=1e-9)
    scores = sum(r.term(X) for r in rounds)
    assert_array_equal(np.sign(scores), oracle.predict(X))
    bound = np.prod([2 * np.sqrt(r.error * (1 - r.error)) for r in rounds])
    assert np.exp(-y * scores).mean() == pytest.approx(bound)


def test_adaboost_stops_at_a_perfect_or_a_useless_stump():
    (perfect,) = adaboost([[0], [1]], [-1, 1], 10)
    assert np.isfinite(perfect.alpha)
    assert_array_equal(np.sign(perfect.term([[0], [1]])), [-1, 1])
    (useless,) = adaboost([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1], 10)
    assert useless.alpha == 0


@seeds
@pytest.mark.parametrize(("eta", "depth"), [(1, 1), (0.1, 3)])
def test_gradient_boosting_agrees_with_scikit_learn(seed, eta, depth):
    X, y, _ = sample(seed)
    stages = list(gboost(X, y, 15, eta, depth))
    oracle = GradientBoostingRegressor(
        n_estimators=15, learning_rate=eta, max_depth=depth, random_state=0
    ).fit(X, y)
    assert_allclose([s.scores for s in stages[1:]], list(oracle.staged_predict(X)), atol=1e-8)
    assert_allclose(sum(s.term(X) for s in stages), oracle.predict(X), atol=1e-8)


@seeds
@pytest.mark.parametrize(("lam", "alpha", "gamma"), [(1, 0, 0), (5, 0.7, 0), (1, 0, 2), (2, 1, 1)])
def test_newton_boosting_agrees_with_xgboost(seed, lam, alpha, gamma):
    X, _, y = sample(seed)
    stages = list(newton_boost(X, y, 6, 0.3, 3, lam=lam, alpha=alpha, gamma=gamma))
    settings = {
        "objective": "binary:logistic",
        "tree_method": "exact",
        "base_score": 0.5,
        "min_child_weight": 0,
        "eta": 0.3,
        "max_depth": 3,
        "reg_lambda": lam,
        "reg_alpha": alpha,
        "gamma": 2 * gamma,  # its gain omits the half
        "nthread": 1,
    }
    data = xgboost.DMatrix(X, y, nthread=1)
    margins = xgboost.train(settings, data, 6).predict(data, output_margin=True)
    assert_allclose(stages[-1].scores, margins, atol=1e-5)
    assert_allclose(sum(s.term(X) for s in stages), margins, atol=1e-5)


@seeds
def test_first_order_boosting_fits_a_tree_to_the_negative_gradient(seed):
    X, _, y = sample(seed)
    *_, before, after = newton_boost(X, y, 5, 1, 2, lam=0, order=1)
    r = y - 1 / (1 + np.exp(-before.scores))
    expected = DecisionTreeRegressor(max_depth=2, random_state=0).fit(X, r).predict(X)
    assert_allclose(after.scores - before.scores, expected, atol=1e-9)


def test_unpenalized_newton_boosting_stays_finite_on_separable_data():
    *_, last = newton_boost([[0], [1]], [0, 1], 100, eta=1, lam=0)
    assert np.isfinite(last.scores).all()
    assert last.scores[0] < -10 < 10 < last.scores[1]


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (lambda: forest([[0], [1]], [0, 1], 0), "at least one tree"),
        (lambda: adaboost([[0], [1]], [0, 1], 5), "only -1 and"),
        (lambda: adaboost([[0], [1]], [-1, 1], 0), "at least 1"),
        (lambda: gboost([[0], [1]], [0, np.nan], 5, 1, 1), "NaN"),
        (lambda: gboost([[0], [1]], [0, 1], 5, eta=0, depth=1), "eta > 0"),
        (lambda: newton_boost([[0], [1]], [0, 2], 5), "only 0 and 1"),
        (lambda: newton_boost([[0], [1]], [0, 1], 5, lam=-1), "negative"),
    ],
)
def test_bad_input_is_refused(run, message):
    with pytest.raises(ValueError, match=message):
        list(run())
