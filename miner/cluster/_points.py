"""Rows in the working space, and the arithmetic on them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ._geometry import distinct

BLOCK_ROWS = 8192


@dataclass(frozen=True, eq=False)
class Points:
    """Rows in the working space, with the categories kept as integer codes.

    A row stands for its `numbers` followed by the sum of the rows of `basis` that its `codes` name.
    Only `dense` builds that n-by-d matrix, so a column with many values costs no more than one with two.
    """

    numbers: np.ndarray
    codes: np.ndarray
    basis: sparse.csr_array

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice | np.ndarray) -> "Points":
        if isinstance(rows, slice):
            return Points(self.numbers[rows], self.codes[rows], self.basis)
        return Points(self.numbers.take(rows, axis=0), self.codes.take(rows, axis=0), self.basis)

    @property
    def n_numbers(self) -> int:
        return self.numbers.shape[1]

    @property
    def low_dimensional(self) -> bool:
        """Whether the rows are points of a line, a plane or a room, where groups have shapes."""
        return self.n_numbers <= 3 and not self.codes.size

    @property
    def n_codes(self) -> int:
        return len(self.basis.indptr) - 1

    @property
    def n_dimensions(self) -> int:
        return self.n_numbers + self.n_codes - self.codes.shape[1]  # a blank has a code but no dimension

    @cached_property
    def norms(self) -> np.ndarray:
        """Each row's squared length, as a numeric and a categorical part: shape (2, n)."""
        lengths = self.basis.power(2).sum(axis=1)
        return np.array([np.einsum("ij,ij->i", self.numbers, self.numbers), self._indicators @ lengths])

    @cached_property
    def _indicators(self) -> sparse.csr_array:
        n, q = self.codes.shape
        row_starts = np.arange(n + 1, dtype=np.int32 if n * q < 2**31 else np.int64) * q
        return sparse.csr_array((np.ones(n * q), self.codes.ravel(), row_starts), (n, self.n_codes))

    @cached_property
    def blocks(self) -> list["Points"]:
        return [self[start : start + BLOCK_ROWS] for start in range(0, len(self), BLOCK_ROWS)]

    def kinds(self) -> np.ndarray:
        """Return each row's place among the distinct rows, when those are sorted."""
        return distinct(np.hstack([self.numbers, self.codes]))[1]

    def order(self) -> np.ndarray:
        """Return the indexes that sort the rows."""
        return np.argsort(self.kinds(), kind="stable")

    def dense(self) -> np.ndarray:
        """Return the n-by-d matrix, for the methods that cannot do without it."""
        return np.hstack([self.numbers, self._indicators @ self.basis.toarray()])

    def dot(self, vector: np.ndarray) -> np.ndarray:
        """Return each row's dot product with one vector of the space."""
        p = self.n_numbers
        return self.numbers @ vector[:p] + self._indicators @ (self.basis @ vector[p:])

    def weighted_sum(self, weights: np.ndarray) -> np.ndarray:
        """Return the sum of the rows, each times its weight."""
        return np.concatenate([weights @ self.numbers, weights @ self._indicators @ self.basis])

    def sums(self, labels: np.ndarray, k: int) -> np.ndarray:
        """Return the sum of the rows of each of k groups: shape (k, d)."""
        n, levels = len(self), self.n_codes
        members = sparse.csc_array((np.ones(n), labels, np.arange(n + 1)), (k, n))
        counts = np.bincount(
            (self.codes + levels * labels[:, None].astype(np.intp)).ravel(), minlength=k * levels
        )
        return np.hstack([members @ self.numbers, counts.reshape(k, levels) @ self.basis])

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of each row's nearest centre, working in blocks. Ties go to the lowest."""
        p = self.n_numbers
        slopes = np.ascontiguousarray(-2 * centres[:, :p].T)
        lookup = self.basis @ (-2 * centres[:, p:].T)
        # The small handicap settles ties that rounding would settle differently on each machine.
        offsets = (centres**2).sum(axis=1) + 1e-11 * np.arange(len(centres))
        labels = []
        for block in self.blocks:
            scores = block._indicators @ lookup
            scores += block.numbers @ slopes
            scores += offsets
            labels.append(scores.argmin(axis=1))
        return np.concatenate(labels)

    def squared_distances(self, centre: np.ndarray) -> np.ndarray:
        """Return each row's squared distance to one centre."""
        return np.maximum(self.norms.sum(axis=0) - 2 * self.dot(centre) + centre @ centre, 0)

    def pairwise_distances(self) -> np.ndarray:
        """Return the distances between all rows. For small samples only."""
        used = np.unique(self.codes)
        indicators, basis = self._indicators[:, used], self.basis[used]
        products = self.numbers @ self.numbers.T + indicators @ (indicators @ (basis @ basis.T)).T.toarray()
        lengths = products.diagonal()
        return np.sqrt(np.maximum(lengths[:, None] + lengths - 2 * products, 0))

    def count_distinct(self, limit: int) -> int:
        """Return the number of distinct rows, or `limit` if there are more."""
        seen = np.empty((0, self.n_numbers + self.codes.shape[1]))
        for block in self.blocks:
            seen = np.unique(np.vstack([seen, np.hstack([block.numbers, block.codes])]), axis=0)
            if len(seen) >= limit:
                return limit
        return len(seen)
