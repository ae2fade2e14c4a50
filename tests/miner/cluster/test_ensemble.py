"""The link-based ensemble."""

import numpy as np
import pandas as pd
import pytest
from made_up_groups import plots
from numpy.testing import assert_allclose, assert_array_equal

from grainsage.miner import LinkEnsemble
from grainsage.miner.cluster import ensemble
from grainsage.miner.cluster._partitions import renumber
from grainsage.miner.cluster.ensemble import Links

EXAMPLE = np.array([[0, 0], [0, 1], [1, 0], [1, 1], [2, 1]])
A, B, C, S, T = range(5)
similarities = pytest.mark.parametrize("similarity", ["wct", "wtq", "csm"])
consensuses = pytest.mark.parametrize("consensus", ["spec", "kmeans", "pam"])


def test_worked_example_of_the_weights():
    weights = Links(EXAMPLE, "wct", 0.9).weights
    assert_allclose(weights[:S, S:], [[1 / 3, 1 / 4], [1 / 3, 1 / 4], [0, 1 / 3]])
    assert_allclose(weights.sum(axis=0), [7 / 12, 7 / 12, 1 / 3, 2 / 3, 5 / 6])


@pytest.mark.parametrize(
    ("similarity", "scores", "sims"),
    [
        ("wct", [7 / 12, 1 / 4, 1 / 4, 1 / 2], [0.9, 0.385714, 0.385714, 0.771429]),
        ("wtq", [27 / 10, 6 / 5, 6 / 5, 24 / 7], [0.70875, 0.315, 0.315, 0.9]),
        ("csm", [4 / 5, 3 / 10, 3 / 10, 6 / 7], [0.84, 0.315, 0.315, 0.9]),
    ],
)
def test_worked_example_of_the_similarities(similarity, scores, sims):
    links, pairs = Links(EXAMPLE, similarity, 0.9), ([A, A, B, S], [B, C, C, T])
    assert_allclose([links.scores[pairs], links.basis[pairs]], [scores, sims], atol=1e-6)


def test_worked_example_of_the_refined_matrix():
    links, (p, q) = Links(EXAMPLE, "wct", 0.9), (0.3857, 0.7714)
    expected = [[1, 0.9, p, 1, q], [1, 0.9, p, q, 1], [0.9, 1, p, 1, q], [0.9, 1, p, q, 1], [p, p, 1, q, 1]]
    assert_allclose(links.refined(np.arange(5)), expected, atol=1e-4)
    assert_allclose(links.singular_values[:3], [1, 0.2542, 0.0754], atol=1e-4)


@similarities
@consensuses
def test_worked_example_of_the_consensus(similarity, consensus):
    model = LinkEnsemble(2, members="columns", similarity=similarity, consensus=consensus)
    assert_array_equal(model.fit_predict(EXAMPLE), [0, 0, 0, 0, 1])


def test_no_decay_gives_the_binary_matrix():
    binary = np.hstack([np.eye(3)[EXAMPLE[:, 0]], np.eye(2)[EXAMPLE[:, 1]]])
    assert_array_equal(Links(EXAMPLE, "csm", 0).refined(np.arange(5)), binary)


@similarities
@consensuses
def test_identical_members_return_their_own_partition(similarity, consensus):
    labels = np.random.default_rng(0).integers(4, size=30)
    model = LinkEnsemble(4, members="columns", similarity=similarity, consensus=consensus)
    assert_array_equal(model.fit_predict(np.column_stack([labels, 9 - labels, labels])), renumber(labels))


@consensuses
@pytest.mark.parametrize("seed", range(3))
def test_own_labels_may_be_renamed_or_blank(consensus, seed):
    random, truth = np.random.default_rng(seed), np.repeat([0, 1, 2], [30, 20, 10])
    labels = pd.DataFrame(
        np.where(random.random((60, 9)) < 0.1, random.integers(3, size=(60, 9)), truth[:, None])
    )
    labels = labels.mask(random.random(labels.shape) < 0.1)
    renamed = labels.apply(lambda column: column.map(dict(enumerate(random.permutation(list("xyz"))))))
    model = LinkEnsemble(3, members="columns", consensus=consensus)
    assert_array_equal([model.fit_predict(labels), model.fit_predict(renamed)], [truth, truth])
    assert_array_equal(model.member_labels_ < 0, labels.isna())


@pytest.mark.parametrize("members", ["kmeans", "subspaces", "subsamples", "mixed"])
def test_each_kind_of_member_has_a_fixed_or_a_random_k(members):
    table, kinds = plots()
    fixed, drawn = (LinkEnsemble(3, members=members, n_members=10, member_k=k).fit(table) for k in (5, None))
    assert set(fixed.member_labels_.max(axis=0)) == {4} and len(set(drawn.member_labels_.max(axis=0))) > 2
    assert_array_equal([fixed.labels_, drawn.labels_], [kinds, kinds])


def test_a_sample_is_told(monkeypatch):
    monkeypatch.setitem(ensemble.CONSENSUS_ROWS, "pam", 30)
    table, kinds = plots()
    model = LinkEnsemble(3, consensus="pam").fit(table)
    assert model.n_sampled_ == 30
    assert_array_equal(model.labels_, kinds)


def test_measurements_passed_off_as_labels_are_refused():
    with pytest.raises(ValueError, match="6000 clusters between them"):
        LinkEnsemble(members="columns").fit(np.arange(6000.0).reshape(-1, 2))
