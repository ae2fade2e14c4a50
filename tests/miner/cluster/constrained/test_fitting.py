"""Fits without constraints, and the choice of k."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, silhouette_score

from grainsage.miner.classing import Constraints, Impossible, Method, State, fit, merge_tree

NAMES = ["kmeans", "ward", "average", "complete", "single"]
each_method = pytest.mark.parametrize("name", NAMES)


def column(*values):
    return np.array(values, dtype=float)[:, None]


@pytest.mark.parametrize("rows", [300, 6000])
@each_method
def test_finds_blobs_and_their_number(name, rows):
    X, truth = make_blobs(rows, centers=20 * np.eye(4), random_state=0)
    classing = fit(X, Method(name))
    assert adjusted_rand_score(truth, classing.labels) == 1
    assert list(classing.scores) == list(range(2, 13))
    assert_array_equal(
        classing.prototype_labels[cdist(X, classing.prototypes).argmin(axis=1)], classing.labels
    )


@pytest.mark.parametrize("metric", ["euclidean", "cityblock"])
@pytest.mark.parametrize("name", NAMES[2:])
def test_linkages_and_scores_are_those_of_scipy_and_scikit_learn(name, metric):
    random = np.random.default_rng(1)
    X = random.normal(size=(80, 3)).repeat(random.integers(1, 6, 80), axis=0)
    classing = fit(X, Method(name, metric, range(5, 6)))
    assert adjusted_rand_score(classing.labels, fcluster(linkage(X, name, metric), 5, "maxclust")) == 1
    assert classing.scores[5] == pytest.approx(silhouette_score(X, classing.labels, metric=metric), abs=1e-6)


@pytest.mark.parametrize(("rows", "decimals"), [(300, 0), (7000, 2)])
@each_method
def test_row_order_does_not_matter(name, rows, decimals):
    random = np.random.default_rng(2)
    X, order = random.normal(size=(rows, 2)).round(decimals), random.permutation(rows)
    first, second = fit(X, Method(name)), fit(X[order], Method(name))
    assert_array_equal(first.labels[order], second.labels)
    assert first.state == second.state
    assert len(np.unique(np.column_stack([X, first.labels]), axis=0)) == len(np.unique(X, axis=0))


@pytest.mark.parametrize("rows", [200, 8000])
def test_kmeans_ends_at_the_nearest_centres(rows):
    X = np.random.default_rng(3).normal(size=(rows, 3))
    classing = fit(X, Method("kmeans"))
    assert_array_equal(cdist(X, classing.prototypes).argmin(axis=1), classing.labels)


def test_a_large_table_keeps_a_few_far_rows_apart():
    X = np.vstack([np.random.default_rng(4).normal(size=(20_000, 2)), [[0, 30], [0, 31]]])
    labels = fit(X, Method("single", ks=range(2, 3))).labels
    assert np.flatnonzero(labels == labels[-1]).tolist() == [20_000, 20_001]


@each_method
def test_differences_at_the_limit_of_precision(name):
    X = 1 + np.arange(6000)[:, None] * 1e-15
    assert set(fit(X, Method(name, ks=range(5, 6))).labels) == set(range(5))


@pytest.mark.parametrize("X", [column(4), column(4, 4, 4), np.empty((3, 0))])
@each_method
def test_one_distinct_row(name, X):
    method = Method(name, ks=range(1, 4))
    classing = fit(X, method)
    assert classing.labels.tolist() == [0] * len(X)
    assert merge_tree(classing).merges == []
    with pytest.raises(Impossible, match="only 1 distinct") as caught:
        fit(X, Method(name))
    assert (caught.value.reason, caught.value.limit) == ("too_few_rows", 1)


@each_method
def test_two_rows(name):
    classing = fit(column(1, 2), Method(name))
    assert (sorted(classing.labels), classing.scores) == ([0, 1], {2: 0})


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="finite"):
        fit(column(1, 2, np.nan), Method("ward"))
    with pytest.raises(ValueError, match="not single"):
        fit(column(1, 2, 3), Method("single"), Constraints(least_size=2))
    with pytest.raises(Impossible, match="only 0 distinct"):
        fit(np.empty((0, 2)), Method("ward"))


def test_the_usual_k_is_kept_unless_clearly_beaten():
    even = np.linspace(0, 1, 200)[:, None]
    assert len(set(fit(even, Method("kmeans", ks=range(3, 8))).labels)) == 3
    assert len(set(fit(even, Method("kmeans", ks=range(3, 8), usual_k=4)).labels)) == 4
    three = np.vstack([even, even + 9, even + 18])
    assert len(set(fit(three, Method("kmeans", ks=range(3, 8), usual_k=4)).labels)) == 3


def test_balance_avoids_one_class_of_nearly_everything():
    X = np.concatenate([np.linspace(0, 1, 48), np.linspace(2, 3, 47), np.linspace(30, 31, 5)])[:, None]
    sizes = [sorted(np.bincount(fit(X, Method("ward", balanced=it)).labels)) for it in (False, True)]
    assert sizes == [[5, 95], [5, 47, 48]]


@each_method
def test_state_is_small_and_survives_json_and_renumbering(name):
    X = np.random.default_rng(5).normal(size=(1000, 2))
    before = fit(X, Method(name, ks=range(3, 4)))
    after = before.renumbered(np.array([1, 2, 0]))
    assert State.model_validate_json(after.state.model_dump_json()) == after.state
    assert 100 <= len(after.state.summaries) <= 200
    assert_array_equal(after.labels, (before.labels + 1) % 3)
    assert_array_equal(after.state.summaries.classes[after.micro], after.labels)
    old, new = (it.prototype_labels[cdist(X, it.prototypes).argmin(axis=1)] for it in (before, after))
    assert_array_equal(new, (old + 1) % 3)
