import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import silhouette_score

from grainsage.miner.cluster._partitions import (
    MAX_MERGED_GROUPS,
    SILHOUETTE_ROWS,
    Silhouette,
    first_least,
    renumber,
    resize,
)
from grainsage.miner.cluster._space import Space


def points_of(values):
    table = pd.DataFrame(values)
    return Space.fit(table).encode(table)


def test_groups_are_numbered_by_first_appearance():
    assert_array_equal(renumber(np.array([7, 2, 7, 0, 2])), [0, 1, 0, 2, 1])


def test_a_tie_goes_to_the_lowest_index_despite_rounding():
    assert first_least([1, 0.1 + 0.2, 0.3]) == 1
    assert first_least([1, 0.3001, 0.3]) == 2


@pytest.mark.parametrize("seed", range(5))
def test_merging_single_rows_is_ward_clustering(seed):
    points = points_of(np.random.default_rng(seed).normal(size=(40, 3)))
    expected = AgglomerativeClustering(4).fit_predict(points.numbers)
    assert_array_equal(resize(points, np.arange(40), 4), renumber(expected))


def test_merging_weighs_groups_by_size():
    # The groups at 0 and 2 are the nearest pair, but moving the lone row at 5 costs less.
    labels = np.array([0] * 10 + [1] * 10 + [2])
    assert_array_equal(resize(points_of(np.array([0, 2, 5])[labels]), labels, 2), [0] * 10 + [1] * 11)


def test_the_smallest_of_too_many_groups_are_pooled_before_merging():
    n = MAX_MERGED_GROUPS + 50
    labels = resize(points_of(np.arange(n)), np.arange(n), MAX_MERGED_GROUPS)
    assert_array_equal(labels, np.minimum(np.arange(n), MAX_MERGED_GROUPS - 1))


def test_the_widest_group_is_cut_at_its_mean():
    points = points_of([0, 1, 2, 10, 11, 20, 40])
    assert_array_equal(resize(points, np.array([0, 0, 0, 1, 1, 1, 1]), 3), [0, 0, 0, 1, 1, 1, 2])


@pytest.mark.parametrize("seed", range(5))
def test_a_cut_crosses_the_first_principal_axis(seed):
    random = np.random.default_rng(seed)
    points = points_of(random.normal(size=(60, 1)) + 0.4 * random.normal(size=(60, 4)))
    axis = np.linalg.svd(points.numbers)[2][0]
    assert_array_equal(resize(points, np.zeros(60, dtype=int), 2), renumber(points.numbers @ axis > 0))


@pytest.mark.parametrize("k", range(1, 7))
def test_resizing_gives_k_groups_even_among_duplicates(k):
    labels = resize(points_of([0, 0, 0, 1, 1, 5]), np.array([4, 4, 9, 9, 2, 2]), k)
    assert set(labels) == set(range(k))


def test_the_silhouette_of_a_small_table_is_exact():
    points = points_of(np.random.default_rng(0).normal(size=(50, 2)))
    labels = np.append(np.arange(49) % 3, 3)
    assert Silhouette(points, 0)(labels) == pytest.approx(silhouette_score(points.numbers, labels))


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2]])
def test_one_group_and_all_singletons_score_0(labels):
    assert Silhouette(points_of([1, 2, 4]), 0)(np.array(labels)) == 0


def test_the_silhouette_of_a_large_table_uses_a_seeded_sample():
    points = points_of(np.arange(5000))
    first, again, other = (Silhouette(points, seed) for seed in (0, 0, 1))
    labels = np.arange(5000) // 2500
    assert first.distances.shape == (SILHOUETTE_ROWS, SILHOUETTE_ROWS)
    assert first(labels) == again(labels) != other(labels)
