"""Fuzzy c-means, its validity indices, and the growing tree that can start it."""

import numpy as np
import pytest
from made_up_groups import RUN_LABELS, RUNS, plots
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs

from grainsage.miner import DSOMFCM, FuzzyCMeans
from grainsage.miner.cluster import _fuzzy, fcm
from grainsage.miner.cluster.fcm import Disks, partition_entropy, xie_beni


def test_worked_example_of_centres_and_indices():
    X, U = np.array([[0.0], [1], [4], [5]]), np.array([[0.9, 0.8, 0.2, 0.1], [0.1, 0.2, 0.8, 0.9]])
    sums = _fuzzy.weighted_sums(_fuzzy.lifted(X), U, 2)
    centres = sums[:, :1] / sums[:, 1:]
    assert_allclose(centres[:, 0], [0.5667, 4.4333], atol=1e-4)
    assert_allclose([partition_entropy(U), xie_beni(X, U, centres, 2)], [0.4127, 0.0351], atol=1e-4)
    assert xie_beni(X, U, np.ones((2, 1)), 2) == np.inf and partition_entropy(np.eye(3)) == 0


def test_worked_example_of_the_disks():
    rows = [
        [0.6, 0.4, 0, 0, 0],
        [0.4, 0.6, 0, 0, 0],
        [0, 0, 0.7, 0.3, 0],
        [0, 0, 0.3, 0.7, 0],
        [0, 0, 0, 0, 1],
    ]
    disks = Disks.of(np.transpose(rows))
    assert_allclose([disks.centres, disks.radii], [[1, 1, 0.52, 0.16], [0, 0, 0.48, 0]], atol=1e-9)
    assert_allclose(disks.room, [0, 0, 0.36], atol=1e-9)
    assert disks.k == 3 and not disks.collapsed


@pytest.mark.parametrize("k", [2, 5, 7])
def test_the_disks_count_separate_blobs(k):
    corners = [[10 * (at % 3), 10 * (at // 3)] for at in range(k)]
    model = FuzzyCMeans(scaling="none").fit(make_blobs(40 * k, centers=corners, random_state=k)[0])
    assert model.n_clusters_ == model.disks_["room"][1:].idxmax() == model.indices_["xie_beni"].idxmin() == k


def test_the_fit_is_a_fixed_point_of_the_textbook_formulas():
    X = np.random.default_rng(0).normal(size=(200, 3))
    model = FuzzyCMeans(3, fuzziness=1.5, scaling="none").fit(X)
    U, centres = model.memberships_, model.cluster_centers_.to_numpy()
    shares = np.linalg.norm(X[:, None] - centres, axis=2) ** (-2 / 0.5)
    assert_allclose(U, shares / shares.sum(axis=1, keepdims=True), atol=1e-9)
    assert_allclose(centres, (U**1.5).T @ X / (U**1.5).sum(axis=0)[:, None], atol=1e-3)
    assert_array_equal(model.labels_, U.argmax(axis=1))
    assert_allclose(model.predict_proba(X).max(axis=1), model.confidence_)


def test_wide_tables_are_less_fuzzy():
    assert [_fuzzy.usual_fuzziness(d) for d in (4, 8, 100)] == [2, 1.5, 1.15]


def test_a_collapse_is_told():
    X = np.random.default_rng(0).normal(size=(900, 400))
    assert Disks.of(_fuzzy.memberships(X, _fuzzy.refine(X, _fuzzy.start(X, 4, 0), 2)[0], 2)).collapsed
    with pytest.warns(UserWarning, match="no separate groups"), pytest.MonkeyPatch.context() as patch:
        patch.setattr("grainsage.miner.cluster.fcm.FUZZINESSES", (2.0,))
        FuzzyCMeans().fit(X[:100, :30])


def test_choosing_k_on_a_sample_is_told(monkeypatch):
    monkeypatch.setattr(fcm, "CHOOSING_ROWS", 60)
    table, kinds = plots(300)
    model = FuzzyCMeans().fit(table)
    assert model.n_sampled_ == 60 and FuzzyCMeans(3).fit(table).n_sampled_ is None
    assert_array_equal(model.labels_, kinds)


def test_worked_example_of_the_spread_factor():
    assert_array_equal(DSOMFCM(spread=0.5).fit_predict(RUNS), RUN_LABELS // 2)
    model = DSOMFCM(spread=0.8).fit(RUNS)
    assert_array_equal(model.labels_, RUN_LABELS)
    assert np.count_nonzero(model.parents_ == -1) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_larger_spread_never_gives_fewer_nodes(seed):
    X = np.random.default_rng(seed).lognormal(size=(100, 3))
    counts = [DSOMFCM(spread=spread).fit(X).n_clusters_ for spread in np.linspace(0, 1, 9)]
    assert counts == sorted(counts) and (counts[0], counts[-1]) == (1, 10)


@pytest.mark.parametrize("options", [{"fuzziness": 1}, {"spread": 1.5}, {"spread": "wide"}])
def test_bad_parameters_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        DSOMFCM(**options).fit(RUNS)
