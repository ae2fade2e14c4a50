"""c-means for tables of numbers and categories."""

import math
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .estimator import TableClusterer, is_count
from .partitions import Silhouette, first_least, means, renumber, resize
from .space import Points, Space

MAX_STARTS = 40
MAX_SWEPT_CLUSTERS = 12
MAX_CHOSEN_CLUSTERS = 35
TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Run:
    """The outcome of one start."""

    labels: np.ndarray
    cost: float
    n_iter: int
    column: Hashable | None


def starts(space: Space, points: Points) -> Iterator[tuple[Hashable | None, np.ndarray]]:
    """Yield each categorical column's name and groups; without such a column, None and one group."""
    if not space.categorical:
        yield None, np.zeros(len(points), dtype=np.intp)
    for index, column in enumerate(space.categorical[:MAX_STARTS]):
        yield space.names[column.position], space.groups(points, index)


def iterations(points: Points, labels: np.ndarray, max_iter: int) -> Iterator[tuple[np.ndarray, float]]:
    """Yield the partition and its weighted cost after each iteration, until the cost stops changing."""
    sizes = np.bincount(labels)
    k = len(sizes)
    sums = points.sums(labels, k)
    totals = points.norms.sum(axis=1)
    cost = _cost_parts(totals, sums, sizes, points.n_numbers)
    for _ in range(max_iter):
        before, cost_before = labels, cost
        centres = sums / sizes[:, None]
        labels = points.nearest(centres)
        sizes = np.bincount(labels, minlength=k)
        if not sizes.all():
            labels = refill(points, labels, centres)
            sizes = np.bincount(labels)
        # Few rows move after the first iterations, so updating the sums beats adding them up again.
        rows = np.flatnonzero(labels != before)
        moved = points[rows]
        sums += moved.sums(labels[rows], k) - moved.sums(before[rows], k)
        cost = _cost_parts(totals, sums, sizes, points.n_numbers)
        yield labels, float(cost.sum())
        if (abs(cost - cost_before) <= TOLERANCE * cost_before).all():
            return


def refill(points: Points, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Give each empty cluster the worst-fitting row of a cluster that has at least two rows."""
    labels = labels.copy()
    sizes = np.bincount(labels, minlength=len(centres))
    misfits = np.empty(len(points))
    for cluster in np.flatnonzero(sizes):
        rows = np.flatnonzero(labels == cluster)
        misfits[rows] = points[rows].squared_distances(centres[cluster])
    for empty in np.flatnonzero(sizes == 0):
        row = first_least(np.where(sizes[labels] > 1, -misfits, np.inf))
        sizes[labels[row]] -= 1
        labels[row], sizes[empty] = empty, 1
    return labels


def _cost_parts(totals: np.ndarray, sums: np.ndarray, sizes: np.ndarray, n_numbers: int) -> np.ndarray:
    """Return (J_num, gamma J_cat): the rows' squared lengths, less the share that their centres explain."""
    explained = (sums**2 / sizes[:, None]).sum(axis=0)
    return np.maximum(totals - [explained[:n_numbers].sum(), explained[n_numbers:].sum()], 0)


def run(points: Points, column: Hashable | None, start: np.ndarray, max_iter: int) -> Run:
    """Iterate from one start to the end."""
    n_iter, (labels, cost) = deque(enumerate(iterations(points, start, max_iter), 1), maxlen=1).pop()
    return Run(labels.astype(np.int32), cost, n_iter, column)


def cheapest_run(space: Space, points: Points, k: int, max_iter: int) -> Run:
    """Run every start with k clusters, and return the one with the least cost."""
    runs = [run(points, name, resize(points, groups, k), max_iter) for name, groups in starts(space, points)]
    return runs[first_least([each.cost for each in runs])]


def candidate_runs(space: Space, points: Points, k_search: str, max_iter: int) -> list[Run]:
    """Return the runs among which the silhouette chooses when no number of clusters is given."""
    kmax = points.count_distinct(min(MAX_CHOSEN_CLUSTERS, math.isqrt(len(points))))
    if k_search == "categories":
        usable = ((name, groups) for name, groups in starts(space, points) if 1 <= groups.max() < kmax)
        if runs := [run(points, name, renumber(groups), max_iter) for name, groups in usable]:
            return runs
    ks = range(min(2, kmax), min(MAX_SWEPT_CLUSTERS, kmax) + 1)
    return [cheapest_run(space, points, k, max_iter) for k in ks]


class CMeans(TableClusterer):
    """c-means for tables of numbers and categories. It is a hard clustering, not fuzzy c-means.

    After the description in the abstract of a thesis on cluster ensembles for maize variety selection.
    Three ideas come from there: the categorical attributes give the starts and the number of clusters; the
    distance from a row to a centre is a vector that covers both kinds of attribute; and a run stops when
    the sum J of these vectors no longer changes. The abstract has no formulas, so the rest is our own:

    - Each categorical column (the first 40) gives one start: the rows grouped by its values, then merged
      or split to k groups. With no such column, the start is split from one group.
    - A centre holds the mean v of the scaled numbers z and, for each categorical column, the mean f of the
      indicator vectors h. The distance is (D_cat, D_num) = (sum of |h - f|^2 / 2, |z - v|^2).
    - A row joins the centre with the least ``gamma * D_cat + D_num``. An emptied cluster takes the
      worst-fitting row. The start that ends with the least ``gamma * J_cat + J_num`` wins.

    A blank number counts as its column's median, and a blank or unseen category as its column's
    frequencies. Constant columns are ignored. Ties go to the lowest index.

    Parameters
    ----------
    n_clusters : int or None, default=None
        The number of clusters. None chooses it by silhouette.
    categorical : list of str or int, default=None
        Names or positions of all the categorical columns. None takes every column that does not hold
        numbers, and those of bool or category dtype.
    scaling : {"z", "range"}, default="z"
        Divide numbers by their standard deviation, or by their range and then by one common factor.
        Either way their mean variance is 1.
    gamma : float, default=4.0
        What one categorical mismatch adds to the squared distance between two rows.
    k_search : {"sweep", "categories"}, default="sweep"
        What the silhouette chooses from when `n_clusters` is None, with kmax = min(35, sqrt(n)). "sweep"
        (our own) tries k from 2 to min(12, kmax). "categories" (nearer the thesis) runs each column with
        one cluster for each value, and sweeps if no column has from 2 to kmax values.
    max_iter : int, default=100
        The most iterations for one start.
    random_state : int, RandomState or None, default=0
        Draws the 1,500 rows on which silhouettes are computed. Nothing else is random.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Each row's cluster, numbered by first appearance.
    n_clusters_ : int
        The number of clusters found.
    cluster_centers_ : DataFrame of shape (n_clusters_, n_features)
        The mean of each number in its own units, and the commonest value of each category.
    categorical_cost_, numeric_cost_, cost_ : float
        J_cat, J_num and ``gamma * J_cat + J_num``.
    start_column_ : str, int or None
        The column that gave the winning start, or None without a categorical column.
    n_iter_ : int
        The iterations that the winning start took.

    Examples
    --------
    >>> rows = [[0, "a"], [1, "a"], [2, "b"], [8, "b"], [9, "b"], [10, "b"]]
    >>> CMeans(2).fit_predict(rows).tolist()
    [0, 0, 1, 1, 1, 1]
    >>> CMeans(2, gamma=1).fit_predict(rows).tolist()
    [0, 0, 0, 1, 1, 1]
    """

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        categorical: Sequence[str | int] | None = None,
        scaling: str = "z",
        gamma: float = 4.0,
        k_search: str = "sweep",
        max_iter: int = 100,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.categorical = categorical
        self.scaling = scaling
        self.gamma = gamma
        self.k_search = k_search
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of a data frame, array or list of rows. `y` is ignored."""
        space, points = self._learn_space(X)
        labels, best = self._cluster(space, points)
        self.labels_ = renumber(labels)
        self.n_iter_, self.start_column_ = best.n_iter, best.column
        self._describe_clusters(space, points)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return the cluster whose centre is nearest to each row."""
        return self._encode(X).nearest(self._centres)

    def _cluster(self, space: Space, points: Points) -> tuple[np.ndarray, Run]:
        """Return the final partition and the run to report."""
        if self.n_clusters is None:
            best = self._choose_by_silhouette(space, points)
        else:
            best = cheapest_run(space, points, self.n_clusters, self.max_iter)
        return best.labels, best

    def _choose_by_silhouette(self, space: Space, points: Points) -> Run:
        silhouette = Silhouette(points, self.random_state)
        runs = candidate_runs(space, points, self.k_search, self.max_iter)
        return runs[first_least([-silhouette(each.labels) for each in runs])]

    def _describe_clusters(self, space: Space, points: Points) -> None:
        sizes = np.bincount(self.labels_)
        self._space, self._centres = space, means(points, self.labels_)
        self.n_clusters_ = len(sizes)
        self.cluster_centers_ = space.decode(self._centres)
        sums = self._centres * sizes[:, None]
        numeric, weighted = _cost_parts(points.norms.sum(axis=1), sums, sizes, points.n_numbers).tolist()
        self.numeric_cost_, self.categorical_cost_ = numeric, weighted / space.gamma
        self.cost_ = numeric + weighted

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if not is_count(self.max_iter):
            raise ValueError(f"max_iter must be an integer of at least 1, not {self.max_iter!r}.")
        if self.k_search not in ("sweep", "categories"):
            raise ValueError(f"k_search must be 'sweep' or 'categories', not {self.k_search!r}.")
