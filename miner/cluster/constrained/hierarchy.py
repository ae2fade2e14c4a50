"""Build and cut a hierarchy. Merges are rows (left, right, height), numbered as in SciPy.

Ward's method is our own here, as SciPy's `linkage` does not take points that stand for many rows.
"""

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, pdist

from .._geometry import means, nearest, offsets, spread, squares
from .method import Method

BLOCK_ROWS = 256


def ward(points: np.ndarray, weights: np.ndarray, classes: np.ndarray | None = None) -> np.ndarray:
    """Return the merges as rows (left, right, height), numbered and scaled as in SciPy.

    With `classes`, every merge inside a class comes before the first merge between two classes.
    Each round merges all pairs of mutual nearest neighbours. A merged group is never nearer to a third
    than the nearer of its parts, so this gives the same tree as merging the cheapest pair each time.
    """
    m = len(points)
    points, weights, nodes = points.astype(float), weights.astype(float), np.arange(m)
    classes = np.zeros(m, dtype=np.intp) if classes is None else classes
    neighbours, costs, stale = np.zeros(m, dtype=np.intp), np.zeros(m), np.arange(m)
    children, heights, ranks = np.zeros((2 * m - 1, 2), np.intp), np.zeros(2 * m - 1), np.zeros(2 * m - 1)
    made, inside = m, 2 * m - 1
    while len(nodes) > 1:
        for start in range(0, len(stale), BLOCK_ROWS):
            rows = stale[start : start + BLOCK_ROWS]
            neighbours[rows], costs[rows] = _cheapest(points, weights, classes, rows)
        places = np.arange(len(nodes))
        if costs.min() == np.inf:
            classes, stale, inside = np.zeros_like(classes), places, made
            continue
        left = np.flatnonzero((neighbours[neighbours] == places) & (places < neighbours) & (costs < np.inf))
        if not len(left):  # equal costs can make the neighbours a ring
            left = np.array([costs.argmin()])
        right, new = neighbours[left], np.arange(made, made + len(left))
        children[new, 0], children[new, 1] = nodes[left], nodes[right]
        heights[new] = np.sqrt(2 * costs[left])
        ranks[new] = np.maximum(heights[new], ranks[children[new]].max(axis=1))
        weights[left] += weights[right]
        points[left] += (points[right] - points[left]) * (weights[right] / weights[left])[:, None]
        nodes[left], made = new, made + len(left)
        merged, alive = np.zeros(len(nodes), dtype=bool), np.ones(len(nodes), dtype=bool)
        merged[left], merged[right], alive[right] = True, True, False
        stale = np.flatnonzero((merged | merged[neighbours])[alive])
        neighbours = (np.cumsum(alive) - 1)[neighbours[alive]]
        points, weights, classes, nodes, costs = (a[alive] for a in (points, weights, classes, nodes, costs))
    order = np.lexsort((ranks, np.arange(2 * m - 1) >= inside))
    return np.column_stack([np.sort(np.argsort(order)[children[order[m:]]]), heights[order[m:]]])


def _cheapest(
    points: np.ndarray, weights: np.ndarray, classes: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return for some points the one in the same class that costs least to merge with, and that cost."""
    costs = cdist(points[rows], points, "sqeuclidean")
    costs /= 1 / weights[rows, None] + 1 / weights
    if classes.any():
        costs[classes[rows, None] != classes] = np.inf
    own = np.arange(len(rows))
    costs[own, rows] = np.inf
    best = costs.argmin(axis=1)
    return best, costs[own, best]


MAX_LEAVES = 5000
SPREAD_SEEDS = 1000
FAR_SEEDS = 200


class Hierarchy:
    """The merges of weighted points. Above MAX_LEAVES points, each leaf sums up a group of close ones."""

    def __init__(self, points: np.ndarray, weights: np.ndarray, method: Method, greatest_k: int) -> None:
        self.leaf_of_point, self.leaves, self.weights = np.arange(len(points)), points, weights
        if len(points) > max(MAX_LEAVES, 4 * greatest_k):
            self.leaf_of_point = _gather(points, max(SPREAD_SEEDS, 2 * greatest_k), method.seed)
            self.leaves = means(points, self.leaf_of_point, weights)
            self.weights = np.bincount(self.leaf_of_point, weights)
        self.merges = _link(self.leaves, self.weights, method)

    def linkage_matrix(self, leaf_of_row: np.ndarray) -> np.ndarray:
        """Return SciPy's linkage matrix for the rows. Those that share a leaf are joined at height 0."""
        n, nodes, merges = len(leaf_of_row), {}, []
        for row, leaf in enumerate(leaf_of_row.tolist()):
            if leaf in nodes:
                merges.append((nodes[leaf], row, 0.0))
            nodes[leaf] = n + len(merges) - 1 if leaf in nodes else row
        for left, right, height in self.merges.tolist():
            merges.append((nodes[int(left)], nodes[int(right)], height))
            nodes[len(nodes)] = n + len(merges) - 1
        sizes = [1] * n
        for left, right, _ in merges:
            sizes.append(sizes[left] + sizes[right])
        matrix = np.column_stack([np.reshape(merges, (-1, 3)), sizes[n:]])
        matrix[:, :2].sort()
        return matrix


def _gather(points: np.ndarray, n_seeds: int, seed: int) -> np.ndarray:
    """Group the points around a sample of them and around those that lie farthest from that sample."""
    seeds = spread(len(points), n_seeds, seed)
    groups = nearest(points, points[seeds])
    far = np.argsort(-squares(offsets(points, points[seeds], groups)), kind="stable")[: len(points) // 10]
    seeds = np.concatenate([seeds, far[np.unique(np.geomspace(1, len(far), FAR_SEEDS).astype(int)) - 1]])
    groups[far] = nearest(points[far], points[seeds])
    groups[seeds] = np.arange(len(seeds))  # even if rounding hides the distances between them
    return np.unique(groups, return_inverse=True)[1]


def _link(points: np.ndarray, weights: np.ndarray, method: Method) -> np.ndarray:
    if len(points) == 1 or (method.least_squares and weights.max() > 1):
        return ward(points, weights)
    if method.least_squares:
        return linkage(pdist(points), "ward")[:, :3]
    copies = np.ones(len(points), dtype=np.intp)
    if method.name == "average":  # SciPy takes no weights, so a point is repeated in proportion to its own
        share = 1 if weights.sum() <= MAX_LEAVES else max(MAX_LEAVES - len(points), 1) / weights.sum()
        copies = np.ceil(weights * share).astype(np.intp)
    merges = linkage(pdist(points.repeat(copies, axis=0), method.metric), method.name)
    groups, merges = top(merges[:, :3], len(points))
    return renamed(merges, np.argsort(groups[np.cumsum(copies) - 1]))


def top(merges: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Undo the last k - 1 merges. Return each leaf's group, and those merges with the groups as leaves."""
    m = len(merges) + 1
    end = 2 * m - k
    roots = np.arange(end)
    roots[merges[: m - k, :2].astype(np.intp)] = np.arange(m, end)[:, None]
    for _ in range(m.bit_length()):
        roots = roots[roots]
    nodes = np.concatenate([np.cumsum(roots == np.arange(end)) - 1, np.arange(k, 2 * k - 1)])
    last = merges[m - k :].copy()
    last[:, :2] = nodes[last[:, :2].astype(np.intp)]
    return nodes[roots[:m]], last


def cut(merges: np.ndarray, k: int) -> np.ndarray:
    """Return each leaf's group when k groups are left."""
    return top(merges, k)[0]


def renamed(merges: np.ndarray, new_of_old: np.ndarray) -> np.ndarray:
    """Return the same merges with the leaves numbered differently."""
    nodes = np.concatenate([new_of_old, np.arange(len(new_of_old), 2 * len(new_of_old))])
    return np.column_stack([nodes[merges[:, :2].astype(np.intp)], merges[:, 2:]])
