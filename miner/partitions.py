"""Number, resize and score partitions. A partition is an array with each row's group, counted from 0."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import silhouette_score
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.utils import check_random_state
from sklearn.utils.random import sample_without_replacement

from .space import Points

TIE = 1e-9
POWER_ITERATIONS = 10
SILHOUETTE_ROWS = 1500
# Merging holds a centre for each group and a cost for each pair, so it takes only so many groups.
MAX_MERGED_GROUPS = 300
MAX_CENTRE_CELLS = 10_000_000


def first_least(values: np.ndarray | Sequence[float]) -> int:
    """Return the lowest flat index of the least value, counting differences of rounding as ties."""
    values = np.asarray(values)
    least = values.min()
    return int(np.argmax(values <= least + TIE * max(1, abs(least))))


def renumber(labels: np.ndarray) -> np.ndarray:
    """Number the groups 0, 1, ... in order of first appearance."""
    return pd.factorize(labels)[0]


def means(points: Points, labels: np.ndarray) -> np.ndarray:
    """Return the centre of each group. No group may be empty."""
    sizes = np.bincount(labels)
    return points.sums(labels, len(sizes)) / sizes[:, None]


def resize(points: Points, labels: np.ndarray, k: int) -> np.ndarray:
    """Merge or split the groups of a partition until there are k, which is at most the number of rows."""
    limit = max(k, min(MAX_MERGED_GROUPS, MAX_CENTRE_CELLS // max(1, points.n_dimensions)))
    labels = _pool_smallest(renumber(labels), limit)
    if labels.max() + 1 > k:
        return renumber(_merge(points, labels, k))
    return renumber(_split(points, labels, k))


def _pool_smallest(labels: np.ndarray, limit: int) -> np.ndarray:
    """Put the smallest groups together, so that no more than `limit` are left."""
    if labels.max() < limit:
        return labels
    ranks = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))
    return renumber(np.minimum(ranks, limit - 1)[labels])


def _merge(points: Points, labels: np.ndarray, k: int) -> np.ndarray:
    """Merge the pair of groups with the least Ward cost until k are left."""
    sizes = np.bincount(labels).astype(float)
    costs = euclidean_distances(means(points, labels), squared=True)
    costs *= np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
    np.fill_diagonal(costs, np.inf)
    owners = np.arange(len(sizes))
    for _ in range(len(sizes) - k):
        a, b = sorted(divmod(first_least(costs), len(sizes)))
        # The Lance-Williams formula gives the costs of the merged group.
        merged = (sizes + sizes[a]) * costs[a] + (sizes + sizes[b]) * costs[b] - sizes * costs[a, b]
        costs[a] = costs[:, a] = merged / (sizes + sizes[a] + sizes[b])
        costs[b] = costs[:, b] = np.inf
        sizes[a] += sizes[b]
        owners[owners == b] = a
    return owners[labels]


def _split(points: Points, labels: np.ndarray, k: int) -> np.ndarray:
    """Cut the group with the largest sum of squares in two until there are k."""
    labels = labels.copy()
    sizes = np.bincount(labels, minlength=k)
    sums = points.sums(labels, k)
    norms = points.norms.sum(axis=0)
    for new in range(labels.max() + 1, k):
        squares = np.bincount(labels, norms) - (sums[:new] ** 2).sum(axis=1) / sizes[:new]
        widest = first_least(np.where(sizes[:new] > 1, -squares, np.inf))
        rows = np.flatnonzero(labels == widest)
        group = points[rows]
        leaving = _beyond_mean(group, sums[widest] / sizes[widest])
        labels[rows[leaving]] = new
        sizes[new], sums[new] = leaving.sum(), group.weighted_sum(leaving.astype(float))
        sizes[widest] -= sizes[new]
        sums[widest] -= sums[new]
    return labels


def _beyond_mean(group: Points, mean: np.ndarray) -> np.ndarray:
    """Mark the rows beyond the mean along the first principal axis: at least one row, and never all."""
    farthest = np.arange(len(group)) == first_least(-group.squared_distances(mean))
    heights = farthest.astype(float)
    for _ in range(1 + POWER_ITERATIONS):  # the first pass only turns the farthest row into an axis
        axis = group.weighted_sum(heights) - heights.sum() * mean
        axis /= np.linalg.norm(axis) or 1
        heights = group.dot(axis) - mean @ axis
    beyond = heights > TIE
    return beyond if 0 < beyond.sum() < len(group) else farthest


class Silhouette:
    """Scores partitions by their mean silhouette on one fixed sample of the rows."""

    def __init__(self, points: Points, random_state: int | np.random.RandomState | None) -> None:
        size = min(len(points), SILHOUETTE_ROWS)
        random = check_random_state(random_state)
        self.rows = np.sort(sample_without_replacement(len(points), size, random_state=random))
        self.distances = points[self.rows].pairwise_distances()

    def __call__(self, labels: np.ndarray) -> float:
        """Return the score. A row alone in its group scores 0, and so does a sample within one group."""
        labels = labels[self.rows]
        if not 1 < len(np.unique(labels)) < len(labels):
            return 0.0
        return float(silhouette_score(self.distances, labels, metric="precomputed"))
