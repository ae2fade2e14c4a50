"""A self-organising map that grows as a tree, refined by fuzzy c-means."""

from dataclasses import KW_ONLY

import numpy as np
import pandas as pd

from ._estimator import clusterer
from ._geometry import squares
from ._kmeans import nearest_filled
from ._partitions import first_least, numbers_to_try, principal_axis, renumbered
from ._points import Points
from .fcm import FuzzyClusterer

MAX_NODES = 50
STEP = 0.8
ROUNDING = 1e-13
NEIGHBOUR_WEIGHTS = 0.05, 0.02, 0, 0, 0


def grow(points: Points, threshold: float, most: int) -> tuple[np.ndarray, list[int]]:
    """Add nodes while one has more than this share of the squared error. Return them and their parents."""
    norms, parents = points.norms.sum(axis=0), [-1]
    nodes = points.weighted_sum(np.ones(len(points)))[None] / len(points)
    total = norms.sum() - len(points) * squares(nodes).item()
    while len(nodes) < most:
        labels, k = points.nearest(nodes), len(nodes)
        sizes, sums = np.bincount(labels, minlength=k), points.sums(labels, k)
        errors = np.bincount(labels, norms, k) - 2 * (nodes * sums).sum(axis=1) + sizes * squares(nodes)
        worst = first_least(-errors)
        if errors[worst] <= (threshold + ROUNDING) * total:
            break
        axis, heights = principal_axis(points[np.flatnonzero(labels == worst)], sums[worst] / sizes[worst])
        step = STEP * np.sqrt(np.mean(heights**2)) * axis
        nodes = np.vstack([nodes, nodes[worst] + step])
        nodes[worst] -= step
        parents.append(worst)
        nodes = _train(points, nodes, parents)
    return nodes, parents


def _train(points: Points, nodes: np.ndarray, parents: list[int]) -> np.ndarray:
    """Move each node to the mean of its own rows and, with less weight, those of its tree neighbours."""
    k = len(nodes)
    links = np.zeros((k, k))
    links[np.arange(1, k), parents[1:]] = 1
    for weight in NEIGHBOUR_WEIGHTS:
        labels, pull = points.nearest(nodes), np.eye(k) + weight * (links + links.T)
        totals = (pull @ np.bincount(labels, minlength=k))[:, None]
        nodes = np.divide(pull @ points.sums(labels, k), totals, nodes, where=totals > 0)
    return nodes


@clusterer
class DSOMFCM(FuzzyClusterer):
    """A self-organising map that grows as a tree, whose nodes are the starting centres of fuzzy c-means.

    After the abstract of a thesis on clustering by computational intelligence: a tree grows from one root, a
    spread factor sets its growth threshold, new nodes can appear anywhere, and fuzzy c-means refines the
    result. The rest is our own. The node with the greatest squared error divides along its rows' principal
    axis, and five passes of a batch SOM follow. Growth ends when no node has more than (1 - spread)^2 of
    the total error, or at min(50, sqrt(n)) nodes. Nothing is random.

    Parameters
    ----------
    spread : float, default=0.5
        From 0 to 1. It sets the level of detail: more never gives fewer nodes. It is a poor estimate of the
        true number of clusters. With `n_clusters` it is ignored, and the tree grows to that many nodes.
    fuzziness
        See `FuzzyClusterer`, which has the other attributes too.

    Attributes
    ----------
    parents_ : ndarray of shape (n_clusters_,)
        The cluster whose node each one's node grew from, or -1.

    Examples
    --------
    >>> runs = [[x] for start in (0, 20, 50) for x in range(start, start + 8)]
    >>> [DSOMFCM(spread=spread).fit(runs).n_clusters_ for spread in (0.5, 0.8)]
    [2, 3]
    """

    _: KW_ONLY
    spread: float = 0.5

    def _start(self, points: Points, X: np.ndarray, seed: int) -> np.ndarray:
        threshold = 0 if self.n_clusters else (1 - self.spread) ** 2
        nodes, parents = grow(points, threshold, numbers_to_try(points, self.n_clusters, MAX_NODES)[-1])
        self.parents_ = np.array(parents)
        nearest_filled(X, nodes)  # which moves a node that has no rows
        return nodes

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        super()._describe(points, places, old_numbers)
        self.parents_ = renumbered(self.parents_[old_numbers], old_numbers)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        self._check_number("spread", pd.Interval(0, 1, "both"))
