from itertools import islice, product

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB

from algorithms.classifiers import bayes_rule, gda, logistic, naive_bayes, sigmoid, softmax

seeds = pytest.mark.parametrize("seed", range(4))


def overlapping(seed, classes, n=150, d=3):
    rng = np.random.default_rng(seed)
    y = rng.choice(classes, n, p=rng.dirichlet(np.full(classes, 20)))
    return rng.normal(size=(n, d)) + 0.6 * rng.normal(size=(classes, d))[y] + 1, y


@seeds
@pytest.mark.parametrize("actions", [None, 2, 4])
def test_no_rule_has_less_risk_than_bayes(seed, actions):
    rng = np.random.default_rng(seed)
    joint = rng.dirichlet(np.ones(12)).reshape(4, 3)
    loss = rng.uniform(size=(actions, 3)) if actions else None

    def risk(rule):
        price = (lambda a, y: loss[a, y]) if actions else (lambda a, y: a != y)
        return sum(joint[x, y] * price(rule[x], y) for x in range(4) for y in range(3))

    least = min(map(risk, product(range(actions or 3), repeat=4)))
    posterior = joint / joint.sum(axis=1, keepdims=True)
    assert risk(bayes_rule(posterior, loss)) == pytest.approx(least, abs=1e-12)


@seeds
@pytest.mark.parametrize("smoothing", [1, 0.3])
def test_naive_bayes_matches_sklearn_even_on_unseen_words(seed, smoothing):
    rng = np.random.default_rng(seed)
    counts, y = rng.poisson([0, 0.1, 1, 2, 3], size=(40, 5)), rng.integers(3, size=40)
    ours, theirs = naive_bayes(counts, y, smoothing), MultinomialNB(alpha=smoothing).fit(counts, y)
    assert_allclose(ours.w.T, theirs.feature_log_prob_, atol=1e-10, rtol=0)
    assert_allclose(ours.posterior(counts + 1), theirs.predict_proba(counts + 1), atol=1e-10)


@seeds
@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("lam", [0.1, 10])
def test_logistic_matches_sklearn(seed, classes, lam):
    X, y = overlapping(seed, classes)
    states = list(logistic(X, y, lam))
    ours = states[-1]
    theirs = LogisticRegression(alpha=lam, tol=1e-12, solver="newton-cg").fit(X, y)
    assert_allclose(ours.w, theirs.coef_.T.squeeze(), atol=1e-5, rtol=0)
    assert_allclose(ours.posterior(X), theirs.predict_proba(X), atol=1e-5, rtol=0)
    data_loss = log_loss(y, theirs.predict_proba(X), normalize=False)
    assert ours.loss == pytest.approx(data_loss + lam / 2 * (theirs.coef_**2).sum())
    assert np.diff([state.loss for state in states]).max() < 1e-10


@seeds
@pytest.mark.parametrize("start", [None, [3, -3, 3, 1], [300, -500, 100, 900]])
def test_unpenalized_logistic_matches_statsmodels_from_any_start(seed, start):
    X, y = overlapping(seed, 2)
    first, *_, last = logistic(X, y, start=start)
    theirs = sm.Logit(y, sm.add_constant(X, prepend=False)).fit(disp=False)
    assert_allclose([*first.w, first.b], start or np.zeros(4), atol=1e-10)
    assert_allclose([*last.w, last.b], theirs.params, atol=1e-5, rtol=0)


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_ignores_units_and_redundant_features(classes):
    X, y = overlapping(0, classes)
    awkward = np.column_stack([X * [1e-8, 1, 1e8] + [0, 1e6, 0], X[:, 0], np.full(len(X), 0.1)])
    *_, plain = logistic(X, y)
    *_, other = logistic(awkward, y)
    assert_allclose(other.posterior(awkward), plain.posterior(X), atol=1e-6)


@pytest.mark.parametrize(
    "y", [[0, 0, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1], [0, 1, 0, 1, 2, 2]], ids=["fully", "tie", "one"]
)
def test_separable_classes_need_a_penalty(y):
    X = [[-2], [-1], [0], [0], [1], [2]]
    sizes = [np.linalg.norm(state.w) for state in islice(logistic(X, y), 10)]
    assert np.diff(sizes).min() > 0.1
    with pytest.raises(ValueError, match="separable"):
        list(logistic(X, y))
    *_, last = logistic(X, y, lam=1)
    assert np.linalg.norm(last.w) < 2


@seeds
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("shared", [True, False])
def test_gda_matches_sklearn(seed, classes, shared):
    X, y = overlapping(seed, classes)
    oracle = (
        LinearDiscriminantAnalysis(solver="lsqr") if shared else QuadraticDiscriminantAnalysis()
    )
    expected = oracle.fit(X, y).predict_proba(X)
    assert_allclose(gda(X, y, shared).posterior(X), expected, atol=1e-8, rtol=0)


def test_pooling_rescues_a_class_with_one_example():
    X, y = [[0, 0], [1, 0], [0, 1], [5, 5]], [0, 0, 0, 1]
    assert bayes_rule(gda(X, y, shared=True).posterior(X)).tolist() == y
    with pytest.raises(ValueError, match="singular"):
        gda(X, y, shared=False)


@pytest.mark.filterwarnings("error")
def test_huge_scores_do_not_overflow():
    assert_allclose(sigmoid(np.array([-1e4, 0, 1e4])), [0, 0.5, 1])
    assert_allclose(softmax(np.array([1e4, 1e4, -1e4])), [0.5, 0.5, 0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes_rule([[0.5, -0.5]]), "negative"),
        (lambda: bayes_rule([[0.5, 0.5]], np.ones((2, 3))), "2 classes"),
        (lambda: naive_bayes([[1], [-1]], [0, 1]), "negative"),
        (lambda: naive_bayes([[1], [1]], [0, 1], smoothing=0), "positive"),
        (lambda: naive_bayes([[1], [1]], [0, 1]).scores([[1, 2]]), "1 columns"),
        (lambda: logistic([[0], [1]], [1, 1]), "two classes"),
        (lambda: logistic([[0], [np.nan]], [0, 1]), "NaN"),
        (lambda: logistic([[0], [1]], [0, 1], lam=-1), "at least 0"),
        (lambda: logistic([[0], [1]], [0, 1], start=[0]), "shape"),
        (lambda: list(logistic(*overlapping(0, 2), limit=1)), "no convergence"),
        (lambda: gda([[0], [1]], [0, 2], shared=True), "class 1 has no"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
