import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, stats
from sklearn.covariance import EmpiricalCovariance

from algorithms.estimation import (
    Beta,
    beta_posterior,
    gaussian_logpdf,
    gaussian_mle,
    gaussian_pdf,
    whiten,
)

seeds = pytest.mark.parametrize("seed", range(4))
dimensions = pytest.mark.parametrize("d", [1, 2, 5])


def close(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-10)


def problem(seed, d):
    rng = np.random.default_rng(seed)
    root = rng.normal(size=(d, d))
    return rng.normal(size=(30, d)), rng.normal(size=d), root @ root.T + np.eye(d)


@seeds
@dimensions
def test_the_density_matches_scipy(seed, d):
    X, mean, cov = problem(seed, d)
    oracle = stats.multivariate_normal(mean, cov)
    close(gaussian_pdf(X, mean, cov), oracle.pdf(X))
    assert_allclose(gaussian_logpdf(100 * X, mean, cov), oracle.logpdf(100 * X))


def test_very_different_units_are_not_singular():
    expected = stats.norm(0, 1e8).logpdf(1e8) + stats.norm(0, 1e-8).logpdf(2e-8)
    close(gaussian_logpdf([[1e8, 2e-8]], [0, 0], np.diag([1e16, 1e-16])), expected)


@seeds
@dimensions
def test_the_fit_matches_scikit_learn(seed, d):
    X = problem(seed, d)[0] + 3
    mean, cov = gaussian_mle(X)
    oracle = EmpiricalCovariance().fit(X)
    close(mean, oracle.location_)
    close(cov, oracle.covariance_)


def test_one_example_has_no_spread():
    close(gaussian_mle([[1, 2]])[1], np.zeros((2, 2)))


@seeds
@dimensions
def test_whitening_applies_the_inverse_square_root(seed, d):
    X, mean, cov = problem(seed, d)
    close(whiten(X, mean, cov), linalg.solve(linalg.sqrtm(cov), (X - mean).T).T)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (2, 2), (0.5, 3)])
@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (7, 3), (0, 4), (700, 300)])
def test_the_posterior_matches_scipy(a, b, heads, tails):
    posterior, oracle = beta_posterior(Beta(a, b), heads, tails), stats.beta(a + heads, b + tails)
    theta = np.linspace(0, 1, 41)
    close(posterior.pdf(theta), oracle.pdf(theta))
    close(posterior.mean, oracle.mean())


def test_the_mean_and_the_mode_differ():
    posterior = beta_posterior(Beta(2, 2), 7, 3)
    close([posterior.mean, posterior.mode], [9 / 14, 2 / 3])


def test_a_mode_can_lie_at_either_end():
    assert [Beta(*shape).mode for shape in [(1, 3), (3, 1), (0.5, 1), (2, 0.5)]] == [0, 1, 0, 1]


@pytest.mark.parametrize("function", [gaussian_pdf, whiten])
@pytest.mark.parametrize("cov", [[[1, 1], [1, 1]], [[1, 2], [2, 1]], [[1, 0], [0, 0]]])
def test_a_covariance_must_be_positive_definite(function, cov):
    with pytest.raises(ValueError, match="positive definite"):
        function([[0, 0]], [0, 0], cov)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gaussian_pdf([[0, 0]], [0], np.eye(2)), "2 columns"),
        (lambda: gaussian_mle([[np.nan]]), "NaN"),
        (lambda: gaussian_mle(np.empty((0, 2))), "non-empty"),
        (lambda: Beta(0, 1), "positive"),
        (lambda: Beta(1, 1).mode, "no single mode"),
        (lambda: Beta(0.5, 0.7).mode, "no single mode"),
        (lambda: Beta(2, 2).pdf([1.5]), "must lie in"),
        (lambda: beta_posterior(Beta(2, 2), -1, 0), "negative"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
