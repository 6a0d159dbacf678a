import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from algorithms.regression import gls, ols, polynomial_features, ridge, tls, with_ones, wls


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def data(rng):
    X = rng.normal(size=(40, 4))
    return X, X @ rng.normal(size=4) + 0.5 * rng.normal(size=40)


def close(found, expected, tolerance=1e-9):
    assert_allclose(found, expected, rtol=0, atol=tolerance)


def test_ols_matches_scikit_learn(data):
    X, y = data
    reference = LinearRegression().fit(X, y)
    close(ols(with_ones(X), y), [reference.intercept_, *reference.coef_])


def test_ols_does_not_depend_on_the_units_of_a_column(data):
    X, y = data
    units = np.array([1e-12, 1, 1e12, 1])
    close(ols(X * units, y) * units, ols(X, y))


def test_ols_keeps_the_digits_that_the_normal_equations_lose():
    X = polynomial_features(np.linspace(0, 1, 50), 11)
    close(ols(X, X.sum(axis=1)), np.ones(12), 1e-6)


@pytest.mark.parametrize("lam", [0, 0.1, 30])
def test_ridge_matches_scikit_learn(data, lam):
    close(ridge(*data, lam), Ridge(alpha=lam, fit_intercept=False).fit(*data).coef_)


def test_ridge_solves_wide_and_repeated_columns(rng):
    X, y = np.tile(rng.normal(size=(3, 4)), 2), rng.normal(size=3)
    close(ridge(X, y, 0.5), Ridge(alpha=0.5, fit_intercept=False).fit(X, y).coef_)


def test_wls_and_diagonal_gls_match_statsmodels(data, rng):
    X, y = data
    omega = rng.uniform(0.1, 5, len(y))
    expected = sm.WLS(y, X, weights=omega).fit().params
    close(wls(X, y, omega), expected)
    close(gls(X, y, np.diag(1 / omega)), expected)


def test_a_zero_weight_drops_its_row(data):
    X, y = data
    close(wls(X, y, np.arange(40) >= 10), ols(X[10:], y[10:]))


def test_gls_matches_statsmodels(data, rng):
    X, y = data
    A = rng.normal(size=(40, 40))
    Sigma = A @ A.T / 40 + 0.1 * np.eye(40)
    close(gls(X, y, Sigma), sm.GLS(y, X, sigma=Sigma).fit().params)


def test_tls_is_normal_to_the_last_singular_vector(data):
    v = np.linalg.svd(np.column_stack(data))[2][-1]
    close(tls(*data), -v[:-1] / v[-1], 1e-8)


def test_tls_lengthens_the_weights_and_ridge_shortens_them(data):
    lengths = np.linalg.norm([ridge(*data, 1), ols(*data), tls(*data)], axis=1)
    assert lengths[0] < lengths[1] < lengths[2]


def test_tls_recovers_an_exact_plane(data):
    X, _ = data
    close(tls(X, X @ [1, -2, 0, 3]), [1, -2, 0, 3])


def test_polynomial_features_match_scikit_learn(rng):
    x = rng.normal(size=9)
    close(polynomial_features(x, 4), PolynomialFeatures(4).fit_transform(x[:, None]))


LINE, Y = [[1, 0], [1, 1], [1, 2]], [0, 1, 3]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ols, ([[1, 2], [2, 4], [3, 6]], Y), "linearly dependent"),
        (ols, ([[1, 0], [2, 0], [3, 0]], Y), "linearly dependent"),
        (ols, ([[1, 2]], [1]), "linearly dependent"),
        (ols, (LINE, [0, 1]), "3 rows but y has 2"),
        (ols, (LINE, [0, np.nan, 1]), "NaN"),
        (ols, (Y, Y), "2-d"),
        (ridge, (LINE, Y, -1), "lam"),
        (ridge, (LINE, Y, np.nan), "lam"),
        (wls, (LINE, Y, [1, -1, 1]), "negative"),
        (wls, (LINE, Y, [1]), "each row"),
        (gls, (LINE, Y, np.eye(2)), "3 × 3"),
        (gls, (LINE, Y, np.ones((3, 3))), "positive definite"),
        (gls, (LINE, Y, np.tri(3)), "symmetric"),
        (tls, ([[1], [-1], [0], [0]], [0, 0, 5, -5]), "vertical"),
        (tls, (np.eye(2), [1, 2]), "more rows"),
        (polynomial_features, (Y, -1), "degree"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
