"""c-means, and the conventions that CAVM shares with it."""

import doctest
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from paths import PUBLIC_DATA
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from grainsage.miner import CAVM, CMeans
from grainsage.miner.cluster import cmeans
from grainsage.miner.cluster._partitions import means, renumber, resize
from grainsage.miner.cluster._space import Space

MIXED_SETS = PUBLIC_DATA / "clustering" / "mixed"
EXAMPLE = pd.DataFrame({"x": [0, 1, 2, 8, 9, 10], "kind": list("aabbbb")})
both = pytest.mark.parametrize("estimator", [CMeans, CAVM])
seeds = pytest.mark.parametrize("seed", range(5))


def mixed_table(seed, n=150):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(n, 3)), columns=["x", "y", "z"])
    for name, levels in {"a": "pq", "b": "pqr", "c": "pqrst", "d": "pqrstuvw"}.items():
        table[name] = random.choice(list(levels), n)
    return table.mask(random.random(table.shape) < 0.05)


def encoded(table):
    points = Space.fit(table).encode(table)
    return points, np.column_stack([points.dot(axis) for axis in np.eye(points.n_dimensions)])


def four_blobs():
    truth = np.arange(100) % 4
    numbers = np.eye(4)[truth] + np.random.default_rng(0).normal(scale=0.05, size=(100, 4))
    return pd.DataFrame(numbers).add_prefix("x").assign(half=truth < 2), truth


@pytest.mark.parametrize(
    ("gamma", "labels", "cost"), [(4, [0, 0, 1, 1, 1, 1], (0, 2.355)), (1, [0, 0, 0, 1, 1, 1], (2 / 3, 0.24))]
)
def test_worked_example(gamma, labels, cost):
    model = CMeans(2, gamma=gamma).fit(EXAMPLE)
    assert_array_equal(model.labels_, labels)
    assert (model.categorical_cost_, model.numeric_cost_) == pytest.approx(cost, abs=1e-9)
    assert model.cost_ == pytest.approx(gamma * cost[0] + cost[1])
    assert (model.start_column_, model.n_clusters_) == ("kind", 2)


def test_docstring_examples():
    failed, attempted = doctest.testmod(cmeans)
    assert attempted and not failed


def test_centres_are_in_the_original_units():
    expected = pd.DataFrame({"x": [0.5, 7.25], "kind": ["a", "b"]})
    pd.testing.assert_frame_equal(CMeans(2).fit(EXAMPLE).cluster_centers_, expected)


@seeds
def test_the_cost_is_the_sum_of_squares_and_never_rises(seed):
    points, dense = encoded(mixed_table(seed))
    steps = list(cmeans.iterations(points, np.arange(len(points)) % 5, 100))
    costs = [cost for _, cost in steps]
    assert 2 < len(steps) < 100
    assert (np.diff(costs) <= 1e-9).all()
    assert_allclose(costs, [((dense - means(points, labels)[labels]) ** 2).sum() for labels, _ in steps])


@seeds
def test_an_iteration_is_a_kmeans_iteration_in_the_working_space(seed):
    points, dense = encoded(mixed_table(seed))
    start = np.arange(len(points)) % 4
    for done, (labels, _) in enumerate(cmeans.iterations(points, start, 4), 1):
        peer = KMeans(4, init=means(points, start), max_iter=done, tol=0).fit(dense)
        assert_allclose(means(points, labels), peer.cluster_centers_, atol=1e-9)


def test_an_emptied_cluster_takes_the_worst_fitting_row():
    points, _ = encoded(pd.DataFrame({"x": [0, 1, 10, 13]}))
    labels, _ = next(cmeans.iterations(points, np.array([2, 0, 1, 2]), 1))
    assert_array_equal(labels, [0, 0, 1, 2])


def test_a_row_alone_in_its_cluster_is_not_taken():
    points, dense = encoded(pd.DataFrame({"x": [0, 1, 50]}))
    assert_array_equal(cmeans.refill(points, np.array([0, 0, 1]), dense[[0, 0, 0]]), [0, 2, 1])


@seeds
def test_the_cheapest_start_wins(seed):
    table = mixed_table(seed)
    space = Space.fit(table)
    points = space.encode(table)
    starts = cmeans.starts(space, points)
    costs = {name: cmeans.run(points, name, resize(points, groups, 3), 100).cost for name, groups in starts}
    model = CMeans(3).fit(table)
    assert list(costs) == ["a", "b", "c", "d"]
    assert model.cost_ == pytest.approx(min(costs.values())) == costs[model.start_column_]
    assert_array_equal(model.predict(table), model.labels_)


def test_only_40_columns_give_starts():
    table = pd.DataFrame(np.eye(45, dtype=bool))
    space = Space.fit(table)
    assert [name for name, _ in cmeans.starts(space, space.encode(table))] == list(range(40))


@both
def test_max_iter_stops_a_run(estimator):
    assert estimator(4, max_iter=2).fit(mixed_table(0)).n_iter_ == 2


@both
def test_the_silhouette_chooses_k(estimator):
    table, truth = four_blobs()
    assert_array_equal(estimator().fit_predict(table), truth)


@both
def test_categories_can_give_k(estimator):
    table, truth = four_blobs()
    model = estimator(k_search="categories")
    assert model.fit(table).n_clusters_ == 2
    assert model.fit(table.assign(blob=truth.astype(str))).n_clusters_ == 4
    assert model.fit(table.drop(columns="half")).n_clusters_ == 4
    assert model.start_column_ is None


@both
@seeds
def test_renaming_categories_changes_nothing(estimator, seed):
    table = mixed_table(seed)
    renamed = table.replace({"p": "黑土", "q": "z", "r": "a"})
    assert_array_equal(estimator(4).fit_predict(renamed), estimator(4).fit_predict(table))


@both
@seeds
def test_reordering_rows_only_renumbers_the_clusters(estimator, seed):
    table = mixed_table(seed)
    order = np.random.default_rng(seed).permutation(len(table))
    expected = renumber(estimator(4).fit_predict(table)[order])
    assert_array_equal(estimator(4).fit_predict(table.iloc[order]), expected)


@both
def test_the_form_of_the_table_changes_nothing(estimator):
    table = mixed_table(0)
    expected = estimator(3).fit_predict(table)
    boxed = table.astype(object).where(table.notna(), None)
    categories = table.astype(dict.fromkeys("abcd", "category"))
    for form in (table.convert_dtypes(), categories, boxed, boxed.to_numpy(), boxed.to_numpy().tolist()):
        assert_array_equal(estimator(3).fit_predict(form), expected)
    codes = table.assign(**{name: categories[name].cat.codes.replace(-1, np.nan) for name in "abcd"})
    assert_array_equal(estimator(3, categorical=["a", "b", 5, 6]).fit_predict(codes), expected)


@both
def test_pipeline_clone_and_pickle(estimator):
    table = mixed_table(0)
    model = estimator(3, categorical=list("abcd"), scaling="range")
    pipeline = make_pipeline(FunctionTransformer(), clone(model)).fit(table)
    assert_array_equal(pickle.loads(pickle.dumps(pipeline)).predict(table), model.fit(table).predict(table))


@both
def test_predict_takes_blanks_and_unseen_categories(estimator):
    new = pd.DataFrame({"x": [-5, 12, pd.NA, 0], "kind": ["new", None, "b", "a"]})
    assert_array_equal(estimator(2).fit(EXAMPLE).predict(new), [0, 1, 1, 0])


@both
@pytest.mark.parametrize(
    ("options", "table", "message"),
    [
        ({}, pd.DataFrame({"x": [1, -np.inf]}), "'x' holds -inf in row 1"),
        ({}, pd.DataFrame({"x": [1j, 2]}), "'x' holds complex numbers"),
        ({}, EXAMPLE[:0], r"shape \(0, 2\)"),
        ({}, np.empty((0, 2)), r"shape=\(0, 2\)"),
        ({"n_clusters": 3}, [[1, "a"], [2, "b"]] * 3, "n_clusters=3 is more than the 2 distinct rows"),
        ({"n_clusters": 0}, EXAMPLE, "n_clusters .* not 0"),
        ({"n_clusters": 2.5}, EXAMPLE, "n_clusters .* not 2.5"),
        ({"max_iter": 0}, EXAMPLE, "max_iter .* not 0"),
        ({"gamma": 0}, EXAMPLE, "gamma .* not 0"),
        ({"gamma": np.nan}, EXAMPLE, "gamma .* not nan"),
        ({"scaling": "log"}, EXAMPLE, "scaling .* not 'log'"),
        ({"k_search": "all"}, EXAMPLE, "k_search .* not 'all'"),
    ],
)
def test_errors_give_the_wrong_value(estimator, options, table, message):
    with pytest.raises(ValueError, match=message):
        estimator(**options).fit(table)


def test_predict_refuses_an_infinity():
    with pytest.raises(ValueError, match="'x' holds inf in row 0"):
        CMeans(2).fit(EXAMPLE).predict(EXAMPLE.assign(x=np.inf))


def test_an_identifier_column_does_not_make_memory_quadratic():
    n = 20_000  # an n-by-n matrix would take 3.2 GB
    table = pd.DataFrame({"plot": np.arange(n).astype(str), "x": np.arange(n) % 2}).replace({"0": None})
    tracemalloc.start()
    try:
        with pytest.warns(UserWarning, match="identifier"):
            model = CMeans(2).fit(table)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert_array_equal(model.labels_, table["x"])
    assert peak < 300e6


@pytest.mark.skipif(not MIXED_SETS.is_dir(), reason="the labelled sets in ../shared/testdata are absent")
@pytest.mark.parametrize(("estimator", "floor"), [(CMeans, 0.41), (CAVM, 0.39)])
def test_accuracy_on_public_mixed_sets(estimator, floor):
    scores = []
    for path in sorted(MIXED_SETS.glob("*.csv")):
        table = pd.read_csv(path).sample(frac=1, random_state=0)
        truth = table.pop("label")
        scores.append(adjusted_rand_score(truth, estimator(truth.nunique()).fit_predict(table)))
    assert np.mean(scores) > floor


@both
def test_two_kinds_of_row_are_two_clusters(estimator):
    rows = [[1, "a"], [2, "b"]] * 10
    model = estimator().fit(rows)
    assert_array_equal(model.labels_, [0, 1] * 10)
    assert_array_equal(model.predict(rows), [0, 1] * 10)
    assert model.cluster_centers_.shape == (2, 2)
