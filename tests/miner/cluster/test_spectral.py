"""The spectral pair, their embedding and their searches for medoids."""

from itertools import combinations

import numpy as np
import pytest
from made_up_groups import RUN_LABELS, RUNS, rings
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.csgraph import laplacian

from grainsage.miner import GAISC, ISCCLARANS
from grainsage.miner.cluster import _sampling
from grainsage.miner.cluster._embedding import Embedding
from grainsage.miner.cluster._medoids import clarans, cost, genetic_search, pam
from grainsage.miner.cluster._neighbours import Neighbours

both = pytest.mark.parametrize("estimator", [ISCCLARANS, GAISC])


@both
def test_worked_example(estimator):
    model = estimator().fit(RUNS)
    assert_allclose(model.eigenvalues_[:4], [0, 0, 0, 0.9071], atol=1e-4)
    assert_array_equal(model.labels_, RUN_LABELS)
    assert model.cost_ == pytest.approx(0, abs=1e-9)


@both
def test_rings_are_found_on_a_sample_and_that_is_told(estimator, monkeypatch):
    monkeypatch.setattr(_sampling, "MAX_LOW_DIMENSIONAL_ROWS", 900)
    table, ring = rings(3000)
    model = estimator(2).fit(table)
    assert_array_equal(model.labels_, ring)
    assert model.n_sampled_ == 900


def test_more_pieces_than_clusters_draw_a_warning():
    with pytest.warns(UserWarning, match="more separate pieces"):
        assert ISCCLARANS(2).fit(RUNS).n_clusters_ == 2


def test_the_sparse_solvers_agree_with_a_dense_one_on_a_graph_in_pieces():
    X = np.random.default_rng(0).normal(size=(1000, 2)) + 100 * (np.arange(1000)[:, None] // 480)
    graph = Neighbours.of(X, 7).affinities(7)
    found = Embedding.of(graph, 9)
    assert found.n_pieces == 3
    assert_allclose(found.values, np.linalg.eigvalsh(laplacian(graph.toarray(), normed=True))[:9], atol=1e-9)
    linked = graph.toarray() + 0.02 * graph.sum() / 1000**2
    normalised = linked / np.sqrt(np.outer(linked.sum(axis=0), linked.sum(axis=0)))
    expected = 1 - np.linalg.eigvalsh(normalised)[::-1][:9]
    assert_allclose(Embedding.regularised(graph, 9, 0.02).values, expected, atol=1e-7)


@pytest.mark.parametrize("seed", range(4))
def test_the_searches_end_where_no_swap_gains_and_near_the_best(seed):
    Y = np.random.default_rng(seed).normal(size=(20, 2))
    best = min(cost(Y, np.array(rows)) for rows in combinations(range(20), 3))
    bred, history = genetic_search(Y, 3, seed)
    assert history == sorted(history, reverse=True) and cost(Y, bred) <= history[-1] + 1e-9
    assert all(cost(Y, found) <= 1.1 * best for found in (bred, clarans(Y, 3, seed)))
    medoids = pam(Y, 3, seed)
    swapped = (np.where(np.arange(3) == at, row, medoids) for at in range(3) for row in range(20))
    assert min(cost(Y, each) for each in swapped) == pytest.approx(cost(Y, medoids))
