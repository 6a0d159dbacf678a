from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import correlate2d
from scipy.special import expit
from sklearn.datasets import make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from algorithms.networks import (
    Layer,
    backward,
    conv2d,
    forward,
    max_pool,
    mean_loss,
    mlp,
    neuron,
    random_layers,
    rnn,
    through_time,
)

seeds = pytest.mark.parametrize("seed", range(4))


def central(f, x, step=1e-6):
    nudges = step * np.eye(x.size).reshape(-1, *x.shape)
    return np.array([(f(x + e) - f(x - e)) / (2 * step) for e in nudges])


def sample(seed, n=30):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    return X, 1.0 * (X[:, 0] + rng.normal(size=n) > 0)


@seeds
def test_the_neuron_steps_down_the_gradient_of_the_squared_loss(seed):
    X, y = sample(seed)
    *_, before, after = neuron(X, y, 0.1, 4)

    def loss(w):
        return ((y - expit(X @ w)) ** 2).sum() / 2

    assert before.loss == pytest.approx(loss(before.w))
    assert_allclose(after.w, before.w - 0.1 * central(loss, before.w), atol=1e-6)


@seeds
@pytest.mark.parametrize("hidden", [[], [4], [5, 2, 3]])
def test_backpropagation_agrees_with_central_differences(seed, hidden):
    X, y = sample(seed)
    layers = [Layer(layer.W, layer.b + 0.3) for layer in random_layers([3, *hidden, 1], seed)]
    for k, slope in enumerate(backward(layers, forward(layers, X), y)):
        for name in "Wb":

            def loss(value, k=k, name=name):
                changed = [*layers[:k], replace(layers[k], **{name: value}), *layers[k + 1 :]]
                return mean_loss(forward(changed, X)[-1][:, 0], y)

            expected = central(loss, getattr(layers[k], name))
            assert_allclose(getattr(slope, name).ravel(), expected, atol=1e-6)


@seeds
def test_without_hidden_layers_the_network_is_logistic_regression(seed):
    X, y = sample(seed, 80)
    *_, net = mlp(X, y, [], alpha=2, epochs=400, seed=seed)
    oracle = LogisticRegression(alpha=0, tol=1e-12).fit(X, y)
    assert_allclose(net.score(X), oracle.decision_function(X), atol=1e-5)
    assert net.loss == pytest.approx(log_loss(y, oracle.predict_proba(X)))


@seeds
def test_a_hidden_layer_separates_rings(seed):
    X, y = make_circles(80, noise=0.05, factor=0.3, random_state=seed)
    *_, net = mlp(2 * X, y, [8], alpha=1, seed=seed)
    assert_array_equal(net.score(2 * X) > 0, y)


def test_huge_scores_keep_a_finite_loss():
    assert mean_loss(np.array([1e4, -1e4]), np.array([0.0, 0.0])) == 5e3


@seeds
@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (2, 5), (7, 9)])
def test_convolution_agrees_with_scipy(seed, shape):
    rng = np.random.default_rng(seed)
    x, k = rng.normal(size=(7, 9)), rng.normal(size=shape)
    assert_allclose(conv2d(x, k), correlate2d(x, k, mode="valid"), atol=1e-12)


def test_pooling_keeps_block_maxima_and_drops_a_ragged_edge():
    x = [[1, 2, -5, -6, 99], [4, 3, -8, -7, 99], [99, 99, 99, 99, 99]]
    assert_array_equal(max_pool(x), [[4, -5]])
    assert_array_equal(max_pool(x, 1), x)


def test_the_recurrence_on_worked_values():
    first = np.tanh(2.0)
    assert_allclose(rnn([[0.5]], [[2]], [[1], [-1]]), [[first], [np.tanh(first / 2 - 2)]])


@seeds
def test_jacobians_through_time_agree_with_central_differences(seed):
    rng = np.random.default_rng(seed)
    W, U, X = rng.normal(size=(4, 4)) / 2, rng.normal(size=(4, 2)) / 3, rng.normal(size=(6, 2))
    states = rnn(W, U, X)
    jacobians, history = through_time(W, states), np.r_[np.zeros((1, 4)), states]
    for lag in range(1, 7):
        expected = central(lambda h, lag=lag: rnn(W, U, X[-lag:], h)[-1], history[-1 - lag])
        assert_allclose(jacobians[lag], expected.T, atol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: next(mlp([[1], [2]], [-1, 1], [2])), "only 0 and 1"),
        (lambda: next(mlp([[1], [np.nan]], [0, 1], [2])), "NaN"),
        (lambda: next(mlp([[1], [2]], [0, 1], [0])), "at least one unit"),
        (lambda: next(mlp([[1], [2]], [0, 1], [2])).score([[1, 2]]), "1 columns"),
        (lambda: next(neuron([[1], [2]], [0, 1], 0, 5)), "alpha > 0"),
        (lambda: conv2d(np.ones((2, 5)), np.ones((3, 3))), "larger"),
        (lambda: max_pool(np.ones((2, 5)), 3), "fit"),
        (lambda: rnn(np.ones((2, 3)), np.ones((2, 1)), [[1]]), "square"),
        (lambda: rnn(np.eye(2), np.ones((2, 2)), [[1]]), "U must have shape"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
