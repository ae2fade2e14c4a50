"""Number, resize and score partitions. A partition is an array with each row's group, counted from 0."""

from collections.abc import Sequence
from math import isqrt

import numpy as np
import pandas as pd
from sklearn.metrics.pairwise import euclidean_distances

from ._geometry import spread, sums
from ._points import Points

TIE = 1e-9
POWER_ITERATIONS = 10
SILHOUETTE_ROWS = 1500
MAX_CHOSEN_CLUSTERS = 35
MAX_SWEPT_CLUSTERS = 12  # where each k takes a whole fit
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


def renumbered(labels: np.ndarray, old_numbers: np.ndarray) -> np.ndarray:
    """Give each group its place in `old_numbers` as its number; -1 if it is not there."""
    return pd.Index(old_numbers).get_indexer(pd.Index(labels))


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
    totals = points.sums(labels, k)
    norms = points.norms.sum(axis=0)
    for new in range(labels.max() + 1, k):
        squares = np.bincount(labels, norms) - (totals[:new] ** 2).sum(axis=1) / sizes[:new]
        widest = first_least(np.where(sizes[:new] > 1, -squares, np.inf))
        rows = np.flatnonzero(labels == widest)
        group = points[rows]
        leaving = _beyond_mean(group, totals[widest] / sizes[widest])
        labels[rows[leaving]] = new
        sizes[new], totals[new] = leaving.sum(), group.weighted_sum(leaving.astype(float))
        sizes[widest] -= sizes[new]
        totals[widest] -= totals[new]
    return labels


def principal_axis(group: Points, mean: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the unit vector along which the rows spread most, and each row's place on it."""
    heights = (np.arange(len(group)) == first_least(-group.squared_distances(mean))).astype(float)
    axis = np.zeros_like(mean)
    for _ in range(1 + POWER_ITERATIONS):  # the first pass only turns the farthest row into an axis
        axis = group.weighted_sum(heights) - heights.sum() * mean
        axis /= np.linalg.norm(axis) or 1
        heights = group.dot(axis) - mean @ axis
    return axis, heights


def _beyond_mean(group: Points, mean: np.ndarray) -> np.ndarray:
    """Mark the rows beyond the mean along the first principal axis: at least one row, and never all."""
    beyond = principal_axis(group, mean)[1] > TIE
    return beyond if 0 < beyond.sum() < len(group) else np.arange(len(group)) == 0


def overlaps(first: np.ndarray, second: np.ndarray, k: int) -> np.ndarray:
    """Return how many rows each of k groups of one partition shares with each of the other's."""
    return np.bincount(first.astype(np.intp) * k + second, minlength=k * k).reshape(k, k)


def agreement(first: np.ndarray, second: np.ndarray) -> float:
    """Return the adjusted Rand index, as scikit-learn does but without its slow checks."""
    shared = overlaps(first, second, int(max(first.max(), second.max())) + 1).astype(float)
    both, one, other, pairs = (
        np.sum(n * (n - 1)) for n in (shared, shared.sum(0), shared.sum(1), shared.sum())
    )
    chance = one * other / max(pairs, 1)
    return float((both - chance) / most) if (most := (one + other) / 2 - chance) else 1.0


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """Return the mean silhouette, as scikit-learn does but without its slow checks. One class scores 0."""
    sizes = np.bincount(labels := np.unique(labels, return_inverse=True)[1])
    if len(sizes) < 2:
        return 0.0
    own = labels, np.arange(len(labels))
    averages = sums(distances, labels, len(sizes)) / sizes[:, None]
    inside = averages[own] * (sizes / np.maximum(sizes - 1, 1))[labels]
    averages[own] = np.inf
    outside = averages.min(axis=0)
    scores = (outside - inside) / np.maximum(np.maximum(inside, outside), np.finfo(float).tiny)
    return float(np.mean(scores * (sizes[labels] > 1)))


class Silhouette:
    """Scores partitions by their mean silhouette on one fixed sample of the rows."""

    def __init__(self, points: Points, seed: int) -> None:
        self.rows = spread(len(points), SILHOUETTE_ROWS, seed)
        self.distances = points[self.rows].pairwise_distances()

    def __call__(self, labels: np.ndarray) -> float:
        """Return the score. A row alone in its group scores 0, and so does a sample within one group."""
        return silhouette(self.distances, labels[self.rows])


def numbers_to_try(points: Points, k: int | None, most: int = MAX_CHOSEN_CLUSTERS) -> range:
    """Return k alone or, if it is None, 2 to the square root of the rows. Under four rows, that is 1."""
    most = k or points.count_distinct(min(most, isqrt(len(points))))
    return range(k or min(2, most), most + 1)
