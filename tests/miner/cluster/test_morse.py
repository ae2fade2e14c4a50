"""Discrete-Morse density clustering."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from made_up_groups import RUN_LABELS, RUNS, rings
from numpy.testing import assert_array_equal
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from grainsage.miner import Morse
from grainsage.miner.cluster import morse
from grainsage.miner.cluster._landscape import Landscape
from grainsage.miner.cluster._neighbours import Neighbours


def test_worked_example_of_a_path():
    path = sparse.csr_array(np.eye(7, k=1) + np.eye(7, k=-1))
    landscape = Landscape.of(np.array([1, 5, 2, 4, 3, 3.5, 0]), path)
    assert_array_equal(landscape.labels(3), [0, 0, 0, 1, 1, 2, 2])
    assert_array_equal(landscape.persistences, [np.inf, 2, 0.5])
    assert_array_equal(landscape.labels(np.sum(landscape.persistences > 1)), [0, 0, 0, 1, 1, 1, 1])


def test_worked_example_of_the_three_runs():
    assert_array_equal(Morse().fit_predict(RUNS), RUN_LABELS)


def test_a_cancelled_peak_joins_the_basin_across_its_saddle_not_the_highest():
    path = sparse.csr_array(np.eye(5, k=1) + np.eye(5, k=-1))
    assert_array_equal(Landscape.of(np.array([9, 3, 8, 2, 2.5]), path).labels(2), [0, 0, 1, 1, 1])


@pytest.mark.parametrize("seed", range(4))
def test_peaks_less_saddles_count_the_pieces_and_partitions_are_nested(seed):
    X = np.random.default_rng(seed).normal(size=(300, 2)) + 50 * (np.arange(300)[:, None] % (seed + 1))
    pieces = connected_components(Neighbours.of(X, 7).graph(np.ones((300, 7))), directed=False)[0]
    fits = [Morse(persistence=tau, scaling="none").fit_quietly(X) for tau in (0, 0.1, 0.3, 1, 9)]
    assert (
        np.isinf(fits[0].peaks_["persistence"]).sum() == pieces == fits[-1].n_clusters_ < fits[0].n_clusters_
    )
    for finer, coarser in pairwise(fits):
        assert pd.Series(coarser.labels_).groupby(finer.labels_).nunique().max() == 1


@pytest.mark.parametrize("k", [2, 6])
def test_resizing_is_told(k):
    with pytest.warns(UserWarning, match="merged or split"):
        assert Morse(k).fit(RUNS).n_clusters_ == k


def test_repeated_rows_count_towards_the_density():
    X = np.repeat(np.arange(40.0), np.where(abs(np.arange(40) - 19.5) > 8, 20, 1))[:, None]
    assert Morse().fit(X).n_clusters_ == 2 and Morse().fit(np.unique(X)[:, None]).n_clusters_ == 1


def test_rings_are_found_on_a_sample_and_that_is_told(monkeypatch):
    monkeypatch.setattr(morse, "MAX_ROWS", 900)
    table, ring = rings(3000)
    model = Morse(2).fit(table)
    assert_array_equal(model.labels_, ring)
    assert model.n_sampled_ == 900
