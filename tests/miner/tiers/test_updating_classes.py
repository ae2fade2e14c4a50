"""The incremental update."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from grainsage.miner.classing import Classing, Constraints, Drift, Method, State, fit, update

both = pytest.mark.parametrize("name", ["kmeans", "ward"])
each_method = pytest.mark.parametrize("name", ["kmeans", "ward", "average", "complete", "single"])


def given(name, k):
    return Method(name, ks=range(k, k + 1))


def loss(X, labels):
    return sum(X[labels == c].var(axis=0).sum() * np.sum(labels == c) for c in set(labels))


def changed(X, deleted=(), added=()):
    """Return the rows after a change, and `kept`."""
    kept = np.delete(np.arange(len(X)), list(deleted))
    return np.vstack([X[kept], *added]), np.r_[kept, [-1] * len(added)].astype(int)


def blobs():
    return make_blobs(300, centers=[[0, 0], [20, 0], [0, 30]], shuffle=False, random_state=0)[0]


@each_method
def test_an_empty_update_moves_nothing(name):
    X, method = np.random.default_rng(0).normal(size=(500, 3)), given(name, 4)
    before = fit(X, method)
    after = update(before, X, X[::-1], np.arange(500)[::-1], method)
    assert_array_equal(after.labels[::-1], before.labels)
    assert (after.state, after.scores) == (before.state, {})


@each_method
def test_separated_groups_end_as_in_a_refit_and_keep_their_numbers(name):
    X, method = blobs(), given(name, 3)
    fitted = fit(X, method).renumbered(np.array([2, 0, 1]))
    stored = Classing(
        fitted.labels.astype(np.int8),
        fitted.micro.astype(np.int16),
        State.model_validate_json(fitted.state.model_dump_json()),
    )
    rows, kept = changed(X, range(0, 300, 20), X[::15] + 0.5)
    after = update(stored, X, rows, kept, method)
    assert adjusted_rand_score(after.labels, fit(rows, method).labels) == 1
    assert_array_equal(after.labels[:285], fitted.labels[kept[:285]])
    assert after.state.changes == 20


def test_adding_and_deleting_restores_the_summaries():
    X, method = blobs(), given("ward", 3)
    before = fit(X, method)
    rows, kept = changed(X, added=[X[0] + 0.01, [-4, -4], [-4, -4.01]])
    grown = update(before, X, rows, kept, method)
    assert len(grown.state.summaries) == 101
    after = update(grown, rows, X, np.arange(300), method)
    assert_array_equal(after.micro, before.micro)
    assert_allclose(after.state.summaries.sums, before.state.summaries.sums)


@both
def test_many_updates_stay_near_a_refit_and_move_few_rows(name):
    random, method = np.random.default_rng(1), given(name, 5)
    X = random.normal(size=(10_000, 8)) + random.normal(size=(10_000, 1))
    classing, sizes = fit(X, method), []
    for _ in range(45):
        added = 1.3 * random.normal(size=(100, 8)) + random.normal(size=(100, 1))
        rows, kept = changed(X, random.choice(10_000, 100, replace=False), added)
        after = update(classing, X, rows, kept, method)
        assert np.mean(after.labels[:9900] != classing.labels[kept[:9900]]) < 0.01
        X, classing = rows, after
        sizes.append(len(after.state.summaries))
    assert max(sizes) <= 400 and min(np.diff(sizes)) < -150
    assert loss(X, classing.labels) < 1.05 * loss(X, fit(X, method).labels)
    summaries, members = classing.state.summaries, np.eye(sizes[-1])[classing.micro].T
    assert_array_equal(summaries.counts, members.sum(axis=1))
    assert_allclose(summaries.sums, members @ X, atol=1e-9)
    assert_allclose(summaries.squares, members @ (X**2).sum(axis=1))
    if name == "kmeans":
        assert_array_equal(cdist(X, classing.prototypes).argmin(axis=1), classing.labels)


def test_a_copy_of_a_row_joins_its_class():
    X, method = np.random.default_rng(2).normal(size=(1000, 4)).round(1), given("ward", 5)
    before = fit(X, method)
    after = update(before, X, *changed(X, added=X[:300]), method)
    assert_array_equal(after.labels[1000:], after.labels[:300])


@both
def test_a_new_far_group_gets_a_class(name):
    X, method = blobs(), given(name, 3)
    before = fit(X, method)
    after = update(before, X, *changed(X, added=X[:50] + 200), method)
    assert adjusted_rand_score(after.labels, np.repeat([0, 1, 2], [200, 100, 50])) == 1
    assert after.labels[250] == before.labels[250]


@both
def test_constraints_hold_after_an_update(name):
    X, method = blobs(), given(name, 3)
    before = fit(X, method, Constraints([[0, 100]], [[1, 2]], 88))
    labels = update(
        before, X, *changed(X, range(280, 300)), method, Constraints([[0, 100]], [[1, 2]], 88)
    ).labels
    assert labels[0] == labels[100] and labels[1] != labels[2]
    assert np.bincount(labels).min() == 88


@pytest.mark.parametrize(
    ("name", "change", "constraints", "reason"),
    [
        ("kmeans", {"deleted": range(49, 200)}, Constraints(), "many_changes"),
        ("ward", {"deleted": range(100)}, Constraints(), "class_emptied"),
        ("average", {"added": [[200, 200]] * 30}, Constraints(), "worse_fit"),
        ("ward", {"deleted": [0]}, Constraints(least_size=100), "constraints"),
        ("kmeans", {}, Constraints(apart=[[0, 1, 2, 3]]), "constraints"),
    ],
)
def test_drift(name, change, constraints, reason):
    X, method = blobs(), given(name, 3)
    with pytest.raises(Drift) as caught:
        update(fit(X, method), X, *changed(X, **change), method, constraints)
    assert caught.value.reason == reason


@pytest.mark.parametrize("kept", [[0, 0, 2], [0, 1, 3], [0, 1]])
def test_a_repeated_or_unknown_row_is_an_error(kept):
    X, method = np.eye(3), given("ward", 2)
    with pytest.raises(ValueError, match="at most once"):
        update(fit(X, method), X, X, np.array(kept), method)
