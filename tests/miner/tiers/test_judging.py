"""Outliers, stability and clarity."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.stats import zscore
from sklearn.datasets import load_iris, load_wine

from grainsage.miner.classing import Constraints, Method, clarity, fit, outliers, stability

N = 300
NO_GROUPS = {
    "bell": lambda r: r.normal(size=(N, 1)),
    "bells": lambda r: r.normal(size=(N, 5)),
    "line": lambda r: r.random((N, 1)),
    "box": lambda r: r.random((N, 2)),
    "skewed": lambda r: r.gamma(3, size=(N, 1)),
    "correlated": lambda r: r.normal(size=(N, 1)) + 0.4 * r.normal(size=(N, 4)),
    "rounded": lambda r: r.normal(0, 1.5, (N, 1)).round(),
    "rounded logs": lambda r: np.log(np.ceil(r.lognormal(1.5, 0.8, (N, 1)))),
    "categories": lambda r: np.hstack(
        [r.normal(size=(N, 2)), *(np.eye(c)[r.integers(c, size=N)] for c in (3, 4))]
    ),
}
GROUPS = {
    "one column": lambda r: r.normal(size=(N, 1)) + 6 * r.integers(3, size=(N, 1)),
    "uneven": lambda r: r.normal(size=(N, 1)) + 6 * (r.random((N, 1)) < 0.2),
    "blobs": lambda r: r.normal(size=(N, 4)) + 5 * np.eye(4)[r.integers(4, size=N)],
    "iris": lambda _: load_iris().data,
    "wine": lambda _: load_wine().data,
}


@pytest.mark.parametrize("name", ["kmeans", "ward"])
@pytest.mark.parametrize("table", NO_GROUPS | GROUPS)
def test_clarity(table, name):
    X = zscore((NO_GROUPS | GROUPS)[table](np.random.default_rng(0)))
    classing = fit(X, Method(name))
    found = clarity(X, classing, Method(name))
    assert found.clear == (table in GROUPS)
    assert found.silhouette == pytest.approx(max(classing.scores.values()))


def test_one_class_is_stable_and_not_clear():
    X, method = np.ones((4, 2)), Method("kmeans", ks=range(1, 2))
    assert not clarity(X, fit(X, method), method).clear
    assert stability(X, fit(X, method), method).tolist() == [1]


def test_a_real_group_is_stable_and_slices_of_a_cloud_are_not():
    random, method = np.random.default_rng(0), Method("ward", ks=range(4, 5))
    X = np.vstack([random.normal(30, 0.1, (30, 4)), random.normal(size=(200, 4))])
    classing = fit(X, method)
    scores = stability(X, classing, method)
    assert scores[classing.labels[0]] == 1
    assert np.delete(scores, classing.labels[0]).max() < 0.7
    assert_array_equal(stability(X[::-1], fit(X[::-1], method), method), scores)


def test_resamples_obey_the_constraints():
    X, method = np.r_[np.linspace(0, 1, 58), 50, 51][:, None], Method("kmeans", ks=range(2, 3))
    constraints = Constraints(least_size=24)
    classing = fit(X, method, constraints)
    assert stability(X, classing, method, constraints).min() > 0.9
    assert stability(X, classing, method).min() < 0.5


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        ([[*np.linspace(-1, 1, 40), 9], np.linspace(20, 40, 40)], [9]),
        ([[0] * 40 + [0.1], [5] * 40 + [9]], [9]),  # ties: a small step is not an outlier
        ([np.linspace(0, 1, 20), np.linspace(1, 2, 20), [2.1]], []),
        ([np.linspace(0, 1, 20), np.linspace(1, 2, 20), [50, 51]], [50, 51]),
        ([[0], [1], [50]], []),
        ([[3, 3, 3]], []),
    ],
)
def test_outliers(classes, expected, metric):
    values = np.concatenate(classes).astype(float)
    labels = np.repeat(range(len(classes)), [len(each) for each in classes])
    assert values[outliers(values[:, None], labels, metric)].tolist() == expected
