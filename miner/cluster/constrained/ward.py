"""Ward's method for points that each stand for many rows, which SciPy's `linkage` does not offer."""

import numpy as np
from scipy.spatial.distance import cdist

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
