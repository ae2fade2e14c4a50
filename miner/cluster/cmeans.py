"""c-means for tables of numbers and categories."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ._estimator import TableClusterer, clusterer
from ._parallel import each
from ._partitions import MAX_SWEPT_CLUSTERS, Silhouette, first_least, numbers_to_try, renumber, resize
from ._points import Points
from ._space import Space

MAX_STARTS = 40
TOLERANCE = 1e-9

Start = tuple[Hashable | None, np.ndarray]


@dataclass(frozen=True, eq=False)
class Run:
    """The outcome of one start."""

    labels: np.ndarray
    cost: float
    n_iter: int
    column: Hashable | None


def starts(space: Space, points: Points) -> Iterator[Start]:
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


Runner = Callable[[Points, Hashable | None, np.ndarray, int], Run]


def all_runs(space: Space, points: Points, k: int, max_iter: int, runner: Runner = run) -> list[Run]:
    """Run every start with k clusters."""
    named = list(starts(space, points))
    return each(_run_start, (points, named, k, max_iter, runner), range(len(named)))


def _run_start(job: tuple[Points, list[Start], int, int, Runner], index: int) -> Run:
    points, named, k, max_iter, runner = job
    name, groups = named[index]
    return runner(points, name, resize(points, groups, k), max_iter)


def cheapest_run(job: tuple[Space, Points, int], k: int) -> Run:
    """Return the start that ends with the least cost. The job is the space, the rows and `max_iter`."""
    space, points, max_iter = job
    runs = all_runs(space, points, k, max_iter)
    return runs[first_least([one.cost for one in runs])]


def candidate_runs(space: Space, points: Points, k_search: str, max_iter: int) -> list[Run]:
    """Return the runs among which the silhouette chooses when no number of clusters is given."""
    if k_search == "categories":
        kmax = numbers_to_try(points, None)[-1]
        usable = ((name, groups) for name, groups in starts(space, points) if 1 <= groups.max() < kmax)
        if runs := [run(points, name, renumber(groups), max_iter) for name, groups in usable]:
            return runs
    return each(cheapest_run, (space, points, max_iter), numbers_to_try(points, None, MAX_SWEPT_CLUSTERS))


@clusterer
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

    Parameters
    ----------
    n_clusters, categorical, scaling, gamma, weights, random_state
        See `TableClusterer`. The seed only draws the 1,500 rows on which silhouettes choose k.
    k_search : {"sweep", "categories"}, default="sweep"
        What the silhouette chooses from when `n_clusters` is None, with kmax = min(35, sqrt(n)). "sweep"
        (our own) tries k from 2 to min(12, kmax). "categories" (nearer the thesis) runs each column with
        one cluster for each value, and sweeps if no column has from 2 to kmax values.
    max_iter : int, default=100
        The most iterations for one start.

    Attributes
    ----------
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

    _: KW_ONLY
    k_search: str = "sweep"
    max_iter: int = 100

    _most_values = None

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        if self.n_clusters:
            best = cheapest_run((space, points, self.max_iter), self.n_clusters)
        else:
            best = self._choose_by_silhouette(space, points, seed)
        self.n_iter_, self.start_column_ = best.n_iter, best.column
        return best.labels

    def _choose_by_silhouette(self, space: Space, points: Points, seed: int) -> Run:
        silhouette = Silhouette(points, seed)
        runs = candidate_runs(space, points, self.k_search, self.max_iter)
        scores = [silhouette(one.labels) for one in runs]
        ranked = sorted(zip(scores, (int(one.labels.max()) + 1 for one in runs), strict=True))
        self.silhouettes_ = dict(sorted({k: score for score, k in ranked}.items()))
        return runs[first_least(np.negative(scores))]

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        sizes = np.bincount(self.labels_)
        parts = _cost_parts(points.norms.sum(axis=1), self._centres * sizes[:, None], sizes, points.n_numbers)
        numeric, weighted = parts.tolist()
        self.numeric_cost_, self.categorical_cost_ = numeric, weighted / self.gamma
        self.cost_ = numeric + weighted

    def _check_parameters(self) -> None:
        super()._check_parameters()
        self._check_count("max_iter")
        self._check_choice("k_search", ("sweep", "categories"))
