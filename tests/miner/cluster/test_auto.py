"""The automatic choice. Its accuracy on public sets is measured by tests/benchmarks/accuracy.py."""

import numpy as np
import pandas as pd
import pytest
from made_up_groups import plots, rings
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from grainsage.miner import AutoCluster
from grainsage.miner.cluster import _mixture, auto
from grainsage.miner.cluster._partitions import agreement


@pytest.mark.parametrize("k", [2, None])
@pytest.mark.parametrize("units", [[1, 1], [1, 1000]])
def test_rings_are_found_in_any_units(k, units):
    table, ring = rings()
    model = AutoCluster(k).fit(table * units)
    assert_array_equal(model.labels_, ring)
    assert model.choice_ in ("spectral", "morse")
    assert_array_equal(model.predict(rings(seed=1)[0] * units), ring)


def test_twenty_touching_blobs_are_counted():
    X, truth = make_blobs(1200, centers=[[5 * (at % 5), 5 * (at // 5)] for at in range(20)], random_state=0)
    model = AutoCluster().fit(X)
    assert model.n_clusters_ == max(model.evidence_, key=model.evidence_.get) == 20
    assert adjusted_rand_score(truth, model.labels_) > 0.9


def test_groups_that_differ_across_a_common_trend_are_found():
    random, truth = np.random.default_rng(0), np.arange(300) % 2
    X = random.normal(size=(300, 1)) * 3 + random.normal(size=(300, 6)) * 0.4 + np.outer(truth, [2, -2] * 3)
    assert adjusted_rand_score(truth, AutoCluster(2).fit_predict(X)) > 0.9


def test_a_coarsely_rounded_column_makes_no_shapes():
    random, truth = np.random.default_rng(0), np.arange(600) % 2
    table = pd.DataFrame(
        {"tonnes": random.normal(8 * truth), "sheds": random.integers(3, size=600) + 3 * truth}
    )
    model = AutoCluster().fit(table)
    assert (model.choice_, adjusted_rand_score(truth, model.labels_)) == ("consensus", 1)


@pytest.mark.parametrize("k", [3, None])
def test_categories_that_have_to_do_with_nothing_make_no_groups(k):
    random, truth = np.random.default_rng(1), np.arange(240) % 3
    table = pd.DataFrame(random.normal(size=(240, 3)) + 7 * np.eye(3)[truth]).add_prefix("x")
    table = table.assign(owner=random.choice(list("abc"), 240), road=random.choice(list("ab"), 240))
    assert_array_equal(AutoCluster(k).fit_predict(table), truth)


@pytest.mark.parametrize("slip", [200, 99999, -1e9])
def test_one_mistyped_value_changes_no_other_row(slip):
    X, truth = make_blobs(180, centers=[[10, 10], [20, 10], [15, 20]], random_state=0)
    X[0, 0] = slip
    assert adjusted_rand_score(truth[1:], AutoCluster().fit_predict(X)[1:]) == 1


def test_a_lone_category_gives_its_values():
    assert AutoCluster().fit([["sand"], ["clay"], ["black"]] * 20).n_clusters_ == 3


def test_rows_outside_the_sample_are_placed_and_that_is_told(monkeypatch):
    monkeypatch.setattr(auto, "VOTING_ROWS", 150)
    monkeypatch.setattr(auto, "SHAPE_ROWS", 900)
    for (table, truth), sampled in ((plots(900), 150), (rings(3000), 900)):
        model = AutoCluster().fit(table)
        assert_array_equal(model.labels_, truth)
        assert model.n_sampled_ == sampled


def test_slices_of_noise_are_not_stable():
    X = np.random.default_rng(0).normal(size=(150, 6))
    assert AutoCluster(4).fit(X).stability(X, 3).mean() < 0.7


def test_without_its_prior_the_mixture_is_scikit_learns(monkeypatch):
    monkeypatch.setattr(_mixture, "SHAPE_PRIOR", 0)
    monkeypatch.setattr(_mixture, "TOLERANCE", 1e-12)
    X, truth = make_blobs(300, centers=[[0, 0], [3, 1]], cluster_std=[0.6, 1.2], random_state=0)
    rows = _mixture.Rows(X, X[:, :0])
    for kind in ("full", "tied"):
        ours = _mixture.Mixture.fit(rows, truth, 1e-9, 999, tied=kind == "tied")
        peer = GaussianMixture(2, covariance_type=kind, tol=1e-12, max_iter=999, means_init=ours.means).fit(X)
        assert_allclose(ours.posteriors(rows)[0].T, peer.predict_proba(X), atol=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_agreement_is_the_adjusted_rand_index(seed):
    first, second = np.random.default_rng(seed).integers([[seed + 1], [seed % 3 + 1]], size=(2, 30))
    assert agreement(first, second) == pytest.approx(adjusted_rand_score(first, second))
