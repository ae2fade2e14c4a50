"""Find the classes of a table afresh."""

from collections.abc import Iterator

import numpy as np

from .._geometry import distinct, means, offsets, spread, squares
from .._kmeans import MAX_ROUNDS, lloyd, nearest_filled
from .._partitions import SILHOUETTE_ROWS, first_least, silhouette
from .assignment import repair, settle
from .constraints import UNCONSTRAINED, Constraints, Impossible, Units
from .hierarchy import Hierarchy, cut, top
from .method import Method, distances, merit
from .micro_clusters import Classing, MicroClusters, State, Summaries, budget

RADIUS_QUANTILE = 0.95
MAX_SEARCHED_APART = 20


def fit(X: np.ndarray, method: Method, constraints: Constraints = UNCONSTRAINED) -> Classing:
    """Put the rows into classes, or raise Impossible. The order of the rows does not matter."""
    return Fit(X, method, constraints).classing()


class Fit:
    """One hierarchy of the rows, from which classes are made for any k."""

    def __init__(self, X: np.ndarray, method: Method, constraints: Constraints = UNCONSTRAINED) -> None:
        self.X, self.method, self.constraints = np.asarray(X, dtype=float), method, constraints
        if not np.isfinite(self.X).all():
            raise ValueError("X must hold only finite numbers.")
        if constraints and not method.least_squares:
            raise ValueError(f"Constraints need kmeans or ward, not {method.name}.")
        points, point_of_row = distinct(self.X)
        if not any(1 <= k <= len(points) for k in method.ks):
            raise Impossible("too_few_rows", limit=len(points))
        constraints.check(max(MAX_SEARCHED_APART, *method.ks))
        self.units = units = Units.of(points, point_of_row, constraints)
        self.ks = sorted(k for k in method.ks if 1 <= k <= min(len(points), len(units.points)))
        if not self.ks:
            raise Impossible("too_few_groups", limit=len(units.points))
        self.order = units.order  # lexicographic, so that sums do not depend on the order of the rows
        if units.n_bound:
            self.order = self.order[np.argsort(point_of_row[self.order], kind="stable")]
        self.hierarchy = Hierarchy(units.points, units.weights, method, self.ks[-1])
        self.leaf_of_row = self.hierarchy.leaf_of_point[units.of_row]

    def draft(self, k: int) -> np.ndarray:
        """Return each row's class. For k-means on a large table this is short of the last iterations."""
        hierarchy, units = self.hierarchy, self.units
        groups = cut(hierarchy.merges, k)
        if self.method.name == "kmeans":
            groups, centres = lloyd(hierarchy.leaves, hierarchy.weights, groups)
            labels = nearest_filled(units.points, centres)[units.of_row]
        else:
            labels, centres = groups[self.leaf_of_row], means(hierarchy.leaves, groups, hierarchy.weights)
        if not self.constraints or self.constraints.hold(labels, k):
            return labels
        if self.method.name == "kmeans":
            return settle(units, centres, labels, MAX_ROUNDS if hierarchy.leaves is units.points else 1)[0]
        return repair(units, centres, labels)

    def classing(self) -> Classing:
        rows = self.order[spread(len(self.X), SILHOUETTE_ROWS, self.method.seed)]
        between = distances(self.X[rows], self.method.metric)
        drafts = dict(self._drafts())
        scores = {k: silhouette(between, labels[rows]) for k, labels in drafts.items()}
        merits = [-merit(scores[k], np.bincount(labels), self.method) for k, labels in drafts.items()]
        labels, centres = list(drafts.values())[first_least(merits)].astype(np.intp), None
        if self.method.name == "kmeans":
            labels, centres = self._converged(labels)
        summed = None if self.hierarchy.leaves is self.units.points else len(self.hierarchy.leaves)
        return Classing(labels, *self._summarised(labels, centres), scores, summed)

    def adopting(self, labels: np.ndarray, scores: dict[int, float]) -> Classing:
        """Return classes that another method found, with micro-clusters from this hierarchy."""
        return Classing(labels, *self._summarised(labels, None), scores)

    def _drafts(self) -> Iterator[tuple[int, np.ndarray]]:
        failures = []
        for k in self.ks:
            try:
                yield k, self.draft(k).astype(np.min_scalar_type(k))
            except Impossible as failure:
                failures.append(failure)
        if len(failures) == len(self.ks):
            raise max(
                failures, key=lambda it: (it.reason == "not_found", it.reason == "least_size", it.limit)
            )

    def _converged(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        units = self.units
        if self.constraints:
            return settle(units, means(self.X[self.order], labels[self.order]), labels, MAX_ROUNDS)
        labels, centres = lloyd(units.points, units.weights, units.labels(labels))
        return labels[units.of_row], centres

    def _summarised(self, labels: np.ndarray, centres: np.ndarray | None) -> tuple[np.ndarray, State]:
        """Cut the hierarchy into micro-clusters, and divide those that lie in more than one class."""
        k, X = int(labels.max()) + 1, self.X.take(self.order, axis=0)
        groups, merges = top(self.hierarchy.merges, min(budget(k), len(self.hierarchy.leaves)))
        cells = groups[self.leaf_of_row] * k + labels
        summaries = Summaries.empty(np.tile(np.arange(k), len(merges) + 1), X.shape[1]).plus(
            X, cells[self.order]
        )
        summaries, numbers = summaries.compacted(2 * budget(k), 2 * budget(k))
        micro = numbers[cells]
        radius = np.quantile(squares(offsets(X, summaries.means, micro[self.order])), RADIUS_QUANTILE) ** 0.5
        return micro, State(
            micro_clusters=MicroClusters.of(summaries),
            radius=radius,
            fitted_rows=len(X),
            usual_slack=summaries.slack(),
            centres=None if centres is None else centres.tolist(),
            merges=None if self.method.least_squares else merges[:, :2].astype(int).tolist(),
        )
