"""What the scikit-learn estimators share: their parameters, the steps round a fit, and stability.

Stability is Hennig's clusterwise Jaccard measure: how well each cluster survives a fit on other rows.
"""

import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from numbers import Real
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from ...knowledge.depots.methods import Note
from ...knowledge.wording import say
from ._parallel import each
from ._partitions import means, overlaps
from ._points import Points
from ._space import SCALINGS, Space, as_table, identifies

SAMPLE_SHARE = 2 / 3
MAX_SAMPLE_ROWS = 1000

#: Clusters some of the rows into as many clusters as before, or returns None if they cannot be.
Refit = Callable[[np.ndarray], np.ndarray | None]


def sample_share(n: int) -> float:
    return min(SAMPLE_SHARE, MAX_SAMPLE_ROWS / n)


def stability(labels: np.ndarray, order: np.ndarray, refit: Refit, resamples: int, seed: int) -> np.ndarray:
    """Return for each cluster its mean Jaccard overlap with the most similar one of a resample's fit.

    `order` sorts the rows, so that the draws do not depend on how they came.
    """
    labels = labels.astype(np.intp)
    k, share, random = int(labels.max()) + 1, sample_share(len(labels)), np.random.default_rng(seed)
    members = sorted((np.flatnonzero(labels[order] == c) for c in range(k)), key=lambda places: places[0])
    draws = [
        order[
            np.concatenate([random.choice(m, int(np.ceil(share * len(m))), replace=False) for m in members])
        ]
        for _ in range(resamples)
    ]
    jaccards = []
    for rows, found in zip(draws, each(_resampled_labels, (refit, draws), range(resamples)), strict=True):
        if found is not None:
            shared = overlaps(labels[rows], found, k)
            jaccards.append(
                (shared / (shared.sum(axis=0) + shared.sum(axis=1)[:, None] - shared)).max(axis=1)
            )
    return np.mean(jaccards, axis=0) if jaccards else np.zeros(k)


def _resampled_labels(job: tuple[Refit, list[np.ndarray]], number: int) -> np.ndarray | None:
    refit, draws = job
    return refit(draws[number])


RESAMPLES = 10

Class = TypeVar("Class", bound=type)


@dataclass_transform(eq_default=False)
def clusterer(cls: Class) -> Class:
    """Make the constructor that scikit-learn expects from the class's fields."""
    return dataclass(repr=False, eq=False)(cls)


class TooManyClusters(ValueError):
    def __init__(self, wanted: int, distinct: int, rows: int) -> None:
        super().__init__(wanted, distinct, rows)
        self.distinct = distinct

    def __str__(self) -> str:
        return "n_clusters={} is more than the {} distinct rows among n_samples={}.".format(*self.args)


@clusterer
class TableClusterer(ClusterMixin, BaseEstimator):
    """The base of the estimators, which all take tables of numbers, categories and blanks.

    A blank number counts as its column's median, and a blank or unseen category as its column's frequencies.
    Constant columns are ignored. The rows are sorted first, so their order does not matter.

    Parameters
    ----------
    n_clusters : int or None, default=None
        The number of clusters. None leaves it to the method.
    categorical : list of str or int, default=None
        Names or positions of all the categorical columns. None takes every column that does not hold
        numbers, and those of bool or category dtype.
    scaling : {"z", "range", "none"}, default="z"
        Divide numbers by their standard deviation; by their range and then by one common factor that makes
        their mean variance 1; or by nothing.
    gamma : float, default=4.0
        What one categorical mismatch adds to the squared distance between two rows.
    weights : dict, default=None
        For some columns, by name, a factor for the distances along them.
    random_state : int, RandomState or None, default=0
        The source of all that is random.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Each row's cluster, numbered by first appearance.
    n_clusters_ : int
        The number of clusters found.
    cluster_centers_ : DataFrame of shape (n_clusters_, n_features)
        The mean of each number in its own units, and the commonest value of each category.
    silhouettes_ : dict
        The silhouette of each number of clusters, if that is what chose it.
    n_sampled_ : int or None
        The number of rows that the clusters were found on, if those were a sample.
    notes_ : list of str
        The names of the things to know about this fit. Each also draws a warning.
    """

    n_clusters: int | None = None
    _: KW_ONLY
    categorical: Sequence[str | int] | None = None
    scaling: str = "z"
    gamma: float = 4.0
    weights: Mapping[Hashable, float] | None = None
    random_state: int | np.random.RandomState | None = 0

    #: A method that holds a column for each value of a category counts the rarer values as blanks.
    _most_values: ClassVar[int | None] = 50
    _scalings: ClassVar[tuple[str, ...]] = SCALINGS

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster the rows of a data frame, array or list of rows. `y` is ignored."""
        self.fit_quietly(X)
        for column in self._space.categorical:
            if identifies(column.n_values, column.n_filled):
                warnings.warn(
                    f"Column {self._space.names[column.position]!r} looks like an identifier: it has "
                    f"{column.n_values} values in {column.n_filled} rows. "
                    "Leave it out or, if it holds numbers, convert it.",
                    stacklevel=2,
                )
        for note in self.notes_:
            warnings.warn(say(f"note_{note}").en, stacklevel=2)
        return self

    def fit_quietly(self, X: Any) -> Self:
        """As `fit`, without its warnings."""
        self._check_parameters()
        table = self._read(X, reset=True)
        self._space = space = self._learn_space(table)
        points = space.encode(table)
        points = points[order := points.order()]
        if self.n_clusters and (distinct := points.count_distinct(self.n_clusters)) < self.n_clusters:
            raise TooManyClusters(self.n_clusters, distinct, len(points))
        self.silhouettes_: dict[int, float] = {}
        self.n_sampled_: int | None = None
        self.notes_: list[Note] = []
        self._seed = seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        self.labels_, old_numbers = pd.factorize(self._cluster(space, points, seed)[places].astype(np.intp))
        self._sorted_labels = self.labels_[order]
        self.n_clusters_, self._centres = len(old_numbers), means(points, self._sorted_labels)
        self.cluster_centers_ = space.decode(self._centres)
        if self.n_clusters_ < (self.n_clusters or 0):
            self.notes_.append("fewer")
        self._describe(points, places, old_numbers)
        return self

    def stability(self, X: Any, resamples: int = RESAMPLES) -> np.ndarray:
        """Return how well each cluster survives when two thirds of the fitted table X, or 1,000 of its rows,
        are clustered again into as many: its mean Jaccard overlap with its best match. From 0.75 up it is
        stable, and below 0.6 it is not to be trusted."""
        order, table = self._encode(X).order(), as_table(X)
        if len(table) != len(self.labels_):
            raise ValueError(f"X has {len(table)} rows, but the fitted table had {len(self.labels_)}.")
        labels = np.empty_like(self.labels_)
        labels[order] = self._sorted_labels
        again = replace(self, n_clusters=self.n_clusters_, random_state=self._seed)
        return stability(labels, order, partial(_refit, again, table), resamples, self._seed)

    def predict(self, X: Any) -> np.ndarray:
        """Return the cluster that each row is nearest to."""
        return self._nearest(self._encode(X))

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        """Return the cluster of each of the sorted rows, under any numbers."""
        raise NotImplementedError

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        """Finish the attributes. `places` has each row's place among the sorted `points`, and `old_numbers`
        has the number that `_cluster` gave each cluster."""

    def _nearest(self, points: Points) -> np.ndarray:
        return points.nearest(self._centres)

    def _learn_space(self, table: pd.DataFrame) -> Space:
        return Space.fit(table, self.categorical, self.scaling, self.gamma, self.weights, self._most_values)

    def _encode(self, X: Any) -> Points:
        check_is_fitted(self, "labels_")
        return self._space.encode(self._read(X, reset=False))

    def _read(self, X: Any, reset: bool) -> pd.DataFrame:
        """Return X as a table, and record (on reset) or check the names and number of its columns."""
        table: Any = as_table(X)
        validate_data(self, table, skip_check_array=True, reset=reset)
        return table

    def _check_parameters(self) -> None:
        self._check_count("n_clusters", optional=True)
        self._check_choice("scaling", self._scalings)
        self._check_number("gamma", pd.Interval(0, np.inf, "neither"))
        weights = self.weights or {}
        if not isinstance(weights, Mapping) or not all(
            isinstance(weight, Real) and 0 < float(weight) < np.inf for weight in weights.values()
        ):
            raise ValueError(f"weights must map column names to finite numbers above 0, not {weights!r}.")

    def _check_count(self, name: str, *, optional: bool = False) -> None:
        value = getattr(self, name)
        whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
        if not (whole and value >= 1) and not (optional and value is None):
            raise ValueError(
                f"{name} must be {'None or ' * optional}an integer of at least 1, not {value!r}."
            )

    def _check_choice(self, name: str, choices: Sequence[str]) -> None:
        if (value := getattr(self, name)) not in choices:
            raise ValueError(f"{name} must be one of {tuple(choices)}, not {value!r}.")

    def _check_number(self, name: str, allowed: pd.Interval) -> None:
        if not isinstance(value := getattr(self, name), Real) or float(value) not in allowed:
            raise ValueError(f"{name} must be a number in {allowed}, not {value!r}.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _refit(estimator: TableClusterer, table: pd.DataFrame, rows: np.ndarray) -> np.ndarray | None:
    try:
        return replace(estimator).fit_quietly(table.iloc[rows]).labels_
    except TooManyClusters:
        return None
