"""The two votes. The conventions shared with CMeans are tested in test_cmeans.py."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from grainsage.miner import CAVM, CMeans
from grainsage.miner.cluster._partitions import renumber
from grainsage.miner.cluster._space import Space
from grainsage.miner.cluster.cavm import better_half, joint_vote, voted_run
from grainsage.miner.cluster.cmeans import Run, iterations


def partitions(*texts):
    return [np.array([int(digit) for digit in text]) for text in texts]


def noise(seed, n_categorical):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.choice(list("pqr"), (120, n_categorical))).add_prefix("c")
    return table.assign(x=random.normal(size=120), y=random.normal(size=120))


def test_worked_example():
    labels, confidence = joint_vote(partitions("000011", "111000", "000111"))
    assert_array_equal(labels, [0, 0, 0, 1, 1, 1])
    assert_allclose(confidence, [1, 1, 1, 2 / 3, 1, 1])


@pytest.mark.parametrize("seed", range(5))
def test_renaming_a_members_labels_changes_nothing(seed):
    members = np.random.default_rng(seed).integers(3, size=(4, 12))
    expected = joint_vote(members)
    for index in range(len(members)):
        for names in permutations(range(3)):
            renamed = members.copy()
            renamed[index] = np.array(names)[members[index]]
            assert_array_equal(joint_vote(renamed), expected)


@pytest.mark.parametrize("texts", [("000011", "000111"), ("000111", "000011")])
def test_a_tie_goes_to_the_reference(texts):
    members = partitions(*texts)
    labels, confidence = joint_vote(members)
    assert_array_equal(labels, members[0])
    assert confidence[3] == 0.5


def test_the_vote_can_empty_a_cluster():
    labels, _ = joint_vote(partitions("00011112", "20001111", "00021111", "00001111"))
    assert_array_equal(labels, [0, 0, 0, 0, 1, 1, 1, 1])


def test_the_better_half_is_rounded_up_and_keeps_the_order_of_ties():
    runs = [Run(np.zeros(1), cost, 1, column) for column, cost in enumerate([5, 0.1 + 0.2, 9, 0.3, 0.2])]
    assert [each.column for each in better_half(runs)] == [4, 1, 3]


@pytest.mark.parametrize("max_iter", [2, 4, 100])
def test_the_first_vote_takes_the_most_frequent_label_and_the_later_in_a_tie(max_iter):
    table = noise(0, 0)
    points, start = Space.fit(table).encode(table), np.arange(120) % 4
    history = np.array([labels for labels, _ in iterations(points, start, max_iter)])
    expected = [
        max(range(4), key=lambda label: ((row == label).sum(), np.flatnonzero(row == label).sum()))
        for row in history.T
    ]
    assert (history[0] != history[-1]).any()
    assert_array_equal(voted_run(points, None, start, max_iter).labels, expected)


def test_with_one_start_the_first_vote_is_the_result():
    table = noise(0, 1)
    space = Space.fit(table, gamma=0.5)
    points = space.encode(table)
    model = CAVM(3, gamma=0.5).fit(table)
    assert_array_equal(model.labels_, renumber(voted_run(points, "c0", space.groups(points, 0), 100).labels))
    assert_array_equal(model.confidence_, np.ones(120))


@pytest.mark.parametrize("seed", range(3))
def test_confidence_is_a_share_of_the_better_half(seed):
    table = noise(seed, 9)
    model = CAVM(3).fit(table)
    assert {0.6, 1.0} <= set(model.confidence_) <= {0.4, 0.6, 0.8, 1.0}
    assert model.start_column_ == CMeans(3).fit(table).start_column_


def test_the_actual_number_of_clusters_is_reported():
    with pytest.warns(UserWarning, match="fewer classes"):
        model = CAVM(12).fit(noise(51, 9)[:30])
    assert model.n_clusters_ < 12
    assert set(model.labels_) == set(range(model.n_clusters_)) == set(model.cluster_centers_.index)
