"""Count-weighted Ward, cuts, and the tree that is drawn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from sklearn.metrics import adjusted_rand_score

from grainsage.miner.classing import Constraints, Method, fit, merge_tree, update
from grainsage.miner.cluster.constrained.hierarchy import cut, ward

NAMES = ["kmeans", "ward", "average", "complete", "single"]


@pytest.mark.parametrize("seed", range(5))
def test_weighted_ward_is_scipys_on_repeated_rows(seed):
    random = np.random.default_rng(seed)
    points, counts = random.normal(size=(300, seed + 1)), random.integers(1, 5, 300)
    ours, theirs = ward(points, counts), linkage(points.repeat(counts, axis=0), "ward")
    assert_allclose(ours[:, 2], theirs[-299:, 2])
    assert adjusted_rand_score(cut(ours, 6).repeat(counts), fcluster(theirs, 6, "maxclust")) == 1


def test_ward_copes_with_equal_costs():
    merges = ward(np.indices((9, 9)).reshape(2, -1).T, np.ones(81))
    assert is_valid_linkage(np.column_stack([merges, np.full(80, 2)]))
    assert (merges[:, 2] ** 2).sum() / 2 == pytest.approx(1080)  # the grid's sum of squares


def test_ward_finishes_each_class_first():
    merges = ward(np.array([[0.0], [1], [5], [7]]), np.ones(4), np.array([0, 1, 0, 1]))
    assert merges.tolist() == [[0, 2, 5], [1, 3, 6], [4, 5, pytest.approx(1.5 * 2**0.5)]]


def test_tree_of_four_rows():
    X, method = np.array([[0.0], [1], [5], [7]]), Method("ward", ks=range(2, 3))
    tree = merge_tree(fit(X, method))
    assert tree.merges[-1] == (4, 5)
    assert_allclose([tree.floor, *tree.losses], np.array([0, 0.5, 2.5, 32.75]) / 32.75)


def test_tree_keeps_the_order_of_its_linkage():
    X = np.array([[0.0], [2], [4.1], [7], [100]])
    for name, second in [("single", {0, 1, 2}), ("complete", {2, 3})]:
        method = Method(name, ks=range(2, 3))
        tree = merge_tree(fit(X, method))
        rows = [{row} for row in np.argsort(tree.leaf_of_row)]
        for left, right in tree.merges:
            rows.append(rows[left] | rows[right])
        assert rows[6] == second


@pytest.mark.parametrize("leaves", [2, 30])
@pytest.mark.parametrize("name", NAMES)
def test_the_top_of_the_tree_is_the_classes(name, leaves):
    X, method = np.random.default_rng(0).normal(size=(400, 2)), Method(name, ks=range(4, 5))
    constraints = Constraints([[0, 1, 2]], [[3, 4, 5]], 70) if method.least_squares else Constraints()
    fitted, more = fit(X, method, constraints), np.vstack([X, X[:4] + 0.01])
    updated = update(fitted, X, more, np.r_[:400, [-1] * 4], method, constraints)
    for rows, classing in [(X, fitted.renumbered(np.array([2, 0, 3, 1]))), (more, updated)]:
        tree = merge_tree(classing, leaves)
        assert len(tree.merges) + 1 == len(set(tree.leaf_of_row)) == max(leaves, 4)
        assert adjusted_rand_score(cut(np.array(tree.merges), 4)[tree.leaf_of_row], classing.labels) == 1
        losses = [tree.floor, *tree.losses]
        assert losses == sorted(losses) and losses[-1] == 1
        within = sum(
            rows[classing.labels == c].var(axis=0).sum() * (classing.labels == c).mean() for c in range(4)
        )
        assert losses[-4] == pytest.approx(within / rows.var(axis=0).sum())
