"""What a user may demand of the classes, and the units of rows that those demands bind together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from .._geometry import distinct, means

Reason = Literal[
    "too_few_rows", "together_and_apart", "too_many_apart", "least_size", "too_few_groups", "not_found"
]
MESSAGES: dict[Reason, str] = {
    "too_few_rows": "There are only {limit} distinct rows.",
    "together_and_apart": "Rows {rows} must be both together and apart.",
    "too_many_apart": "Keeping rows {rows} apart takes {limit} classes.",
    "least_size": "The least size of a class can be at most {limit}.",
    "too_few_groups": "Keeping rows together leaves only {limit} groups.",
    "not_found": "The search for classes that meet the constraints gave up.",
}


class Impossible(ValueError):
    """No classes meet the demands. `rows` are those to blame, and `limit` is the figure for the reason."""

    def __init__(self, reason: Reason, rows: Sequence[int] = (), limit: int = 0) -> None:
        super().__init__(reason, rows, limit)
        self.reason: Reason = reason
        self.rows, self.limit = tuple(int(row) for row in rows), int(limit)

    def __str__(self) -> str:
        return MESSAGES[self.reason].format(rows=list(self.rows), limit=self.limit)


@dataclass(frozen=True)
class Constraints:
    together: Sequence[Sequence[int]] = ()  # the rows of each group share a class
    apart: Sequence[Sequence[int]] = ()  # no two rows of a group share a class
    least_size: int = 1

    def __bool__(self) -> bool:
        return bool(len(self.together) or len(self.apart) or self.least_size > 1)

    @property
    def rows(self) -> np.ndarray:
        """The rows that are named, in order."""
        return np.unique([row for group in (*self.together, *self.apart) for row in group]).astype(np.intp)

    def check(self, greatest_k: int) -> None:
        """Refuse a group that is plainly too large to keep apart, before any search."""
        largest = max((sorted(set(group)) for group in self.apart), key=len, default=[])
        if len(largest) > greatest_k:
            raise Impossible("too_many_apart", largest, len(largest))

    def hold(self, labels: np.ndarray, k: int) -> bool:
        """Say whether a partition into k classes meets the constraints."""
        return (
            np.bincount(labels, minlength=k).min() >= self.least_size
            and all(len({labels[row] for row in group}) <= 1 for group in self.together)
            and all(len({labels[row] for row in group}) == len(set(group)) for group in self.apart)
        )

    def among(self, rows: np.ndarray, least_size: int) -> "Constraints":
        """Return the constraints that remain for some of the rows, numbered by their place in `rows`."""
        places = {row: place for place, row in enumerate(rows.tolist())}
        together, apart = (
            [[places[row] for row in group if row in places] for group in groups]
            for groups in (self.together, self.apart)
        )
        return Constraints(together, apart, least_size)


UNCONSTRAINED = Constraints()


Graph = dict[int, set[int]]


@dataclass(frozen=True, eq=False)
class Units:
    """Sets of rows that are always put into a class together.

    Units in an order that does not depend on that of the rows. The bound ones come first.
    """

    points: np.ndarray
    weights: np.ndarray
    of_row: np.ndarray
    n_bound: int  # the units that constraints name
    apart: Graph
    least_size: int

    @classmethod
    def of(cls, points: np.ndarray, point_of_row: np.ndarray, constraints: Constraints) -> "Units":
        """Make the units from what `distinct` returns."""
        named = constraints.rows
        named = named[np.argsort(point_of_row[named], kind="stable")]
        sets = DisjointSet(named.tolist())
        for group in constraints.together:
            for row in group:
                sets.merge(group[0], row)
        numbers: dict[int, int] = {}
        bound = np.array([numbers.setdefault(sets[row], len(numbers)) for row in named.tolist()], np.intp)
        used = np.bincount(np.delete(point_of_row, named), minlength=len(points)) > 0
        of_row = (len(numbers) + np.cumsum(used) - 1)[point_of_row]
        of_row[named] = bound
        apart: Graph = {}
        for group in constraints.apart:
            for pair in combinations(sorted(set(group)), 2):
                a, b = of_row[list(pair)].tolist()
                if a == b:
                    raise Impossible("together_and_apart", pair)
                apart.setdefault(a, set()).add(b)
                apart.setdefault(b, set()).add(a)
        if len(named):
            points = np.vstack([means(points[point_of_row[named]], bound), points[used]])
        return cls(
            points, np.bincount(of_row).astype(float), of_row, len(numbers), apart, constraints.least_size
        )

    @classmethod
    def of_rows(cls, X: np.ndarray, constraints: Constraints) -> "Units":
        return cls.of(*distinct(X), constraints)

    @cached_property
    def order(self) -> np.ndarray:
        """The rows, sorted by unit."""
        return np.argsort(self.of_row, kind="stable")

    @cached_property
    def split(self) -> "Units":
        """The same units, except that identical rows are separate ones."""
        sorted_units = self.of_row[self.order]
        starts = (np.diff(sorted_units, prepend=-1) > 0) | (sorted_units >= self.n_bound)
        of_row = np.empty_like(self.of_row)
        of_row[self.order] = np.cumsum(starts) - 1
        weights = np.bincount(of_row).astype(float)
        return replace(self, points=self.points[sorted_units[starts]], weights=weights, of_row=of_row)

    def labels(self, row_labels: np.ndarray) -> np.ndarray:
        """Return each unit's class. Rows that are bound together but have several take the commonest."""
        labels = np.empty(len(self.points), dtype=np.intp)
        labels[self.of_row] = row_labels
        if self.n_bound:
            votes, bound = np.zeros((self.n_bound, int(row_labels.max()) + 1)), self.of_row < self.n_bound
            np.add.at(votes, (self.of_row[bound], row_labels[bound]), 1)
            labels[: self.n_bound] = votes.argmax(axis=1)
        return labels


def components(graph: Graph, among: set[int]) -> list[list[int]]:
    """Return the connected parts of the graph that is left on some of its vertices."""
    sets = DisjointSet(sorted(among))
    for a in among:
        for b in graph[a] & among:
            sets.merge(a, b)
    return [sorted(part) for part in sets.subsets()]
