"""Rows kept together or apart, and a least class size."""

from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.spatial.distance import cdist

from grainsage.miner.classing import Constraints, Impossible, Method, fit
from grainsage.miner.cluster.constrained import assignment

both = pytest.mark.parametrize("name", ["kmeans", "ward"])
LINE = np.array([0.0, 1, 2, 3, 10, 11, 12, 13, 40])[:, None]
RING = [[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]]


def classes(X, name, k, constraints):
    labels = fit(X, Method(name, ks=range(k, k + 1)), constraints).labels
    return sorted(np.flatnonzero(labels == c).tolist() for c in range(k))


@both
@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        (Constraints(), [[0, 1, 2, 3], [4, 5, 6, 7], [8]]),
        (Constraints(together=[[0, 1, 4]]), [[0, 1, 2, 3, 4], [5, 6, 7], [8]]),
        (Constraints(apart=[[0, 3]]), [[0, 1, 2], [3, 4, 5, 6, 7], [8]]),
        (Constraints(least_size=2), [[0, 1, 2, 3], [4, 5, 6], [7, 8]]),
        (Constraints(least_size=3), [[0, 1, 2], [3, 4, 5], [6, 7, 8]]),
    ],
)
def test_the_cheapest_rows_move(name, constraints, expected):
    assert classes(LINE, name, 3, constraints) == expected


@both
@pytest.mark.parametrize(
    ("k", "constraints", "expected"),
    [
        (2, Constraints([[0, 1], [1, 2]], [[0, 2]]), ("together_and_apart", (0, 2), 0)),
        (2, Constraints(apart=RING), ("too_many_apart", (0, 1, 2, 3, 4), 3)),
        (2, Constraints(apart=[[0, 1, 2], [4, 5, 6, 7]]), ("too_many_apart", (4, 5, 6, 7), 4)),
        (2, Constraints(least_size=5), ("least_size", (), 4)),
        (2, Constraints([range(7)], least_size=4), ("least_size", (), 2)),
        (2, Constraints(apart=[[0, row] for row in range(1, 9)], least_size=2), ("least_size", (), 1)),
        (3, Constraints([range(8)]), ("too_few_groups", (), 2)),
    ],
)
def test_impossible_says_why(name, k, constraints, expected):
    with pytest.raises(Impossible) as caught:
        classes(LINE, name, k, constraints)
    assert (caught.value.reason, caught.value.rows, caught.value.limit) == expected


def test_a_huge_group_to_keep_apart_is_refused_at_once():
    with pytest.raises(Impossible, match="takes 5000 classes"):
        fit(np.arange(5000.0)[:, None], Method("ward"), Constraints(apart=[range(5000)]))


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(assignment, "MAX_RETREATS", 1)
    with pytest.raises(Impossible, match="gave up"):
        classes(LINE, "ward", 2, Constraints(apart=RING))


@both
def test_numbers_of_classes_that_are_ruled_out_are_skipped(name):
    assert list(fit(LINE, Method(name), Constraints(apart=RING, least_size=2)).scores) == [3, 4]


@both
def test_identical_rows_are_parted_only_if_they_must_be(name):
    X = np.array([0.0] * 5 + [1] * 3 + [9])[:, None]
    assert classes(X, name, 2, Constraints(least_size=2)) == [[0, 1, 2, 3, 4], [5, 6, 7, 8]]
    assert sorted(map(len, classes(X, name, 3, Constraints(least_size=3)))) == [3, 3, 3]


@both
def test_impossible_exactly_when_no_partition_exists(name):
    partitions = {k: np.array(list(product(range(k), repeat=7))) for k in (2, 3)}
    outcomes = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        k, least = int(random.integers(2, 4)), int(random.integers(1, 4))
        pairs = random.permutation(list(combinations(range(7), 2))).tolist()
        constraints = Constraints(pairs[: random.integers(3)], pairs[3 : random.integers(3, 12)], least)
        every = partitions[k]
        allowed = np.all([(every == c).sum(axis=1) >= least for c in range(k)], axis=0)
        for same, groups in [(True, constraints.together), (False, constraints.apart)]:
            for a, b in groups:
                allowed &= (every[:, a] == every[:, b]) == same
        outcomes.append(allowed.any())
        try:
            labels = fit(random.normal(size=(7, 2)), Method(name, ks=range(k, k + 1)), constraints).labels
        except Impossible:
            assert not allowed.any()
        else:
            assert (every[allowed] == labels).all(axis=1).any()
    assert 40 < sum(outcomes) < 110


@both
def test_a_least_size_leaves_tiers_as_intervals(name):
    X = np.sort(np.random.default_rng(0).lognormal(size=(20_000, 1)), axis=0)
    labels = fit(X, Method(name, ks=range(5, 6)), Constraints(least_size=3000)).labels
    assert np.bincount(labels).min() == 3000
    assert np.count_nonzero(np.diff(labels)) == 4


@both
def test_row_order_does_not_matter(name):
    random = np.random.default_rng(1)
    X, order = random.normal(size=(200, 2)), random.permutation(200)
    constraints, method = Constraints([[7, 8, 9]], RING, 45), Method(name, ks=range(3, 5))
    shuffled = fit(X[order], method, constraints.among(order, 45))
    assert_array_equal(fit(X, method, constraints).labels[order], shuffled.labels)


def test_free_rows_end_at_their_nearest_centre():
    X = np.random.default_rng(2).normal(size=(300, 2))
    classing = fit(X, Method("kmeans"), Constraints([[5, 6, 7]], RING))
    assert_array_equal(cdist(X, classing.prototypes).argmin(axis=1)[8:], classing.labels[8:])
