import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from statsmodels.nonparametric.kernel_regression import KernelReg

from algorithms.kernels import kernel, kernel_ridge, nadaraya_watson, quadratic_features


@pytest.fixture(params=range(5))
def data(request):
    rng = np.random.default_rng(request.param)
    X = rng.normal(size=(30, 2))
    return X, np.sin(2 * X[:, 0]) + 0.2 * rng.normal(size=30), rng.normal(size=(11, 2))


def close(found, expected, tolerance=1e-10):
    assert_allclose(found, expected, rtol=0, atol=tolerance)


def test_kernels_match_scikit_learn(data):
    X, _, Z = data
    close(kernel(X, Z, gamma=0.7), rbf_kernel(X, Z, gamma=0.7))
    close(kernel(X, Z, "polynomial", degree=3), polynomial_kernel(X, Z, degree=3, gamma=1, coef0=1))


def test_the_quadratic_kernel_is_an_inner_product_of_lifts(data):
    X, _, Z = data
    close(kernel(X, Z, "polynomial"), quadratic_features(X) @ quadratic_features(Z).T)


def test_the_rbf_kernel_keeps_its_digits_far_from_the_origin():
    close(kernel([[1e9]], [[1e9], [1e9 + 1]]), [[1, np.exp(-1)]])


@pytest.mark.parametrize(("lam", "gamma"), [(0.01, 0.5), (2, 5)])
def test_kernel_ridge_matches_scikit_learn_with_a_repeated_point(data, lam, gamma):
    X, y, Z = data
    X[1] = X[0]
    expected = KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(X, y).predict(Z)
    close(kernel_ridge(X, y, Z, lam, gamma), expected, 1e-8)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("h", [0.3, 2])
def test_nadaraya_watson_matches_statsmodels(data, h):
    X, y, Z = data
    expected = KernelReg(y, X[:, 0], var_type="c", reg_type="lc", bw=[h]).fit(Z[:, 0])[0]
    close(nadaraya_watson(X[:, :1], y, Z[:, :1], h), expected, 1e-9)


def test_far_from_the_data_averaging_gives_the_nearest_target_and_ridge_gives_zero():
    X, y, Z = [[0], [1]], [3, 7], [[-1000], [1000]]
    close(nadaraya_watson(X, y, Z, 0.1), [3, 7])
    close(kernel_ridge(X, y, Z, 0.1, 1), [0, 0])


X1, Y1 = [[0], [1]], [0, 1]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (kernel, (X1, [[0, 1]]), "same number of columns"),
        (kernel, (X1, [[np.nan]]), "NaN"),
        (kernel, (X1, X1, "cubic"), "kind"),
        (kernel, (X1, X1, "rbf", 0), "gamma"),
        (kernel, (X1, X1, "polynomial", 1, 1.5), "degree"),
        (quadratic_features, (X1,), "2 columns"),
        (kernel_ridge, (X1, Y1, X1, 0, 1), "lam"),
        (kernel_ridge, (X1, [0], X1, 1, 1), "2 rows"),
        (nadaraya_watson, (X1, Y1, X1, 0), "h must"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
