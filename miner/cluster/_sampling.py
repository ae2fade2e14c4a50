"""Cluster a sample of the distinct rows, and give every other row the cluster of the nearest sampled one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from sklearn.neighbors import NearestNeighbors

from ._estimator import TableClusterer
from ._geometry import spread
from ._partitions import renumbered
from ._points import Points

#: Neighbours are quick to find, and their graph to factorise, only in a few dimensions.
MAX_LOW_DIMENSIONAL_ROWS = 20_000
MAX_WIDE_ROWS = 4_000


@dataclass(frozen=True, eq=False)
class Sample:
    """Distinct rows, with how often each was drawn."""

    rows: np.ndarray
    points: Points
    counts: np.ndarray
    of_row: np.ndarray | None  # each row's place in X, if every row is there

    @classmethod
    def of(cls, points: Points, seed: int, k: int | None, size: int | None = None) -> Self:
        """Take all the distinct rows if there are at most `size`. Otherwise draw that many rows, and top
        them up so that at least k are distinct."""
        size = size or (MAX_LOW_DIMENSIONAL_ROWS if points.low_dimensional else MAX_WIDE_ROWS)
        of_row = points.kinds()
        first, counts = np.unique(of_row, return_index=True, return_counts=True)[1:]
        if len(first) <= size:
            return cls(first, points[first], counts, of_row)
        drawn, counts = np.unique(of_row[spread(len(points), size, seed)], return_counts=True)
        if len(drawn) < (k or 0):
            drawn, counts = np.unique(
                [*drawn.repeat(counts), *spread(len(first), k or 0, seed)], return_counts=True
            )
        return cls(first[drawn], points[first[drawn]], counts, None)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def X(self) -> np.ndarray:
        return self.points.dense()

    def nearest(self, points: Points) -> np.ndarray:
        """Return the place of the sampled row that is nearest to each row."""
        if len(self) == 1:
            return np.zeros(len(points), dtype=np.intp)
        search = NearestNeighbors(n_neighbors=1).fit(self.X)
        return np.concatenate([search.kneighbors(block.dense())[1][:, 0] for block in points.blocks])


class SampleClusterer(TableClusterer):
    """The base of the estimators whose clusters need not lie round their centres."""

    def _extend(self, sample: Sample, labels: np.ndarray, points: Points) -> np.ndarray:
        """Return the labels of all rows, given those of the sample."""
        self._sample, self._sample_labels = sample, labels
        if sample.of_row is not None:
            return labels[sample.of_row]
        self.n_sampled_ = int(sample.counts.sum())
        return labels[sample.nearest(points)]

    def _remember(self, points: Points, labels: np.ndarray, seed: int) -> None:
        """Keep some of the rows, which all have their labels, for `predict`."""
        self._sample = Sample.of(points, seed, None)
        self._sample_labels = labels[self._sample.rows]

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        self._sample_labels = renumbered(self._sample_labels, old_numbers)

    def _nearest(self, points: Points) -> np.ndarray:
        return self._sample_labels[self._sample.nearest(points)]
