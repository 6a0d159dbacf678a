import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, Lasso, Ridge, orthogonal_mp

from algorithms.sparsity import coordinate_descent, elastic_net, lasso, mp, omp, soft

TIGHT = {"fit_intercept": False, "tol": 1e-13, "max_iter": 100_000}


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture(params=[(40, 8), (15, 25)], ids=["tall", "wide"])
def data(request, rng):
    X = rng.normal(size=request.param)
    return X, X[:, :3] @ [2, -1, 0.5] + 0.3 * rng.normal(size=len(X))


@pytest.fixture
def unit(data):
    X, y = data
    return X / np.linalg.norm(X, axis=0), y


@pytest.fixture
def orthonormal(rng):
    return np.linalg.qr(rng.normal(size=(12, 6)))[0], rng.normal(size=12)


def close(found, expected, tolerance=1e-6):
    assert_allclose(found, expected, rtol=0, atol=tolerance)


def test_soft_threshold():
    assert_array_equal(soft([-3, -1, 0, 0.5, 4], 1), [-2, 0, 0, 0, 3])


@pytest.mark.parametrize("lam", [2, 20, 1000])
def test_lasso_matches_scikit_learn_and_is_optimal(data, lam):
    X, y = data
    w = lasso(X, y, lam)
    close(w, Lasso(alpha=lam / (2 * len(y)), **TIGHT).fit(X, y).coef_)
    pull = 2 * X.T @ (y - X @ w)
    assert (np.abs(pull) <= lam + 1e-6).all()
    close(pull[w != 0], lam * np.sign(w[w != 0]))


@pytest.mark.parametrize(("lam1", "lam2"), [(2, 5), (20, 1)])
def test_elastic_net_matches_scikit_learn_from_any_start(data, rng, lam1, lam2):
    X, y = data
    alpha, ratio = (lam1 / 2 + lam2) / len(y), lam1 / (lam1 + 2 * lam2)
    expected = ElasticNet(alpha=alpha, l1_ratio=ratio, **TIGHT).fit(X, y).coef_
    close(elastic_net(X, y, lam1, lam2), expected)
    close(elastic_net(X, y, lam1, lam2, start=rng.normal(size=X.shape[1])), expected)


def test_elastic_net_without_the_l1_term_is_ridge(data):
    close(elastic_net(*data, 0, 5), Ridge(alpha=5, fit_intercept=False).fit(*data).coef_)


def test_orthonormal_columns_are_thresholded_or_scaled(orthonormal):
    X, y = orthonormal
    close(lasso(X, y, 1), soft(X.T @ y, 0.5), 1e-12)
    close(elastic_net(X, y, 0, 3), X.T @ y / 4, 1e-12)


def test_each_update_changes_one_weight_and_never_raises_the_cost(data):
    X, y = data
    fits = list(coordinate_descent(X, y, 10))
    w = np.array([fit.w for fit in fits])
    close([fit.residual for fit in fits], y - w @ X.T, 1e-10)
    assert (np.count_nonzero(np.diff(w, axis=0), axis=1) <= 1).all()
    assert (np.diff(((y - w @ X.T) ** 2).sum(axis=1) + 10 * np.abs(w).sum(axis=1)) < 1e-10).all()


def test_zero_columns_and_zero_targets_get_zero_weights():
    close(elastic_net([[1, 0], [1, 0]], [3, 3], 4, 0, start=[5, 5]), [2, 0])
    close(lasso([[1, 2], [3, 4]], [0, 0], 1), [0, 0])


def test_the_mp_residual_never_grows_and_is_normal_to_the_last_pick(unit):
    X, y = unit
    fits = list(mp(X, y, 20))
    assert len(fits) == 21
    assert (np.diff([np.linalg.norm(fit.residual) for fit in fits]) <= 1e-10).all()
    close([X[:, fit.column] @ fit.residual for fit in fits[1:]], 0, 1e-10)


def test_mp_is_omp_on_orthonormal_columns(orthonormal):
    greedy, refitted = list(mp(*orthonormal, 20)), list(omp(*orthonormal, 20))
    assert len(greedy) == len(refitted) == 7
    close([fit.w for fit in greedy], [fit.w for fit in refitted], 1e-10)


def test_omp_matches_scikit_learn(unit):
    expected = [orthogonal_mp(*unit, n_nonzero_coefs=k) for k in range(1, 7)]
    close([fit.w for fit in omp(*unit, 6)][1:], expected, 1e-9)


@pytest.mark.parametrize("pursuit", [mp, omp])
def test_pursuit_stops_when_no_column_helps(pursuit):
    twins = [[1, 1], [0, 0]]
    assert [fit.column for fit in pursuit(twins, [2, 1], 5)] == [None, 0]
    assert len(list(pursuit(twins, [0, 0], 5))) == 1


X2, Y2 = [[1, 0.9], [0.9, 1]], [1, 2]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (lasso, (X2, Y2, -1), "penalties"),
        (lasso, (X2, [1, np.nan], 1), "NaN"),
        (elastic_net, (X2, Y2, 1, np.nan), "penalties"),
        (elastic_net, (X2, Y2, 1, 1, [0]), "start"),
        (elastic_net, (X2, Y2, 0, 0, None, 2), "did not converge"),
        (mp, (X2, Y2, 1), "length 1"),
        (omp, (X2, Y2, 1), "length 1"),
        (omp, (np.eye(2), Y2, -1), "picks"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        list(function(*arguments))
