"""The working space, in which a mixed table is clustered by plain squared distance.

A row becomes [scaled numbers, sqrt(gamma / 2) * category indicators], so that one mismatch costs gamma.
A blank number becomes the column's median; a blank or unseen category becomes the column's frequencies.
Constant and all-blank columns are left out.
"""

import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from .columns import categorical_positions, read_categories, read_numbers

BLOCK_ROWS = 8192
IDENTIFIER_LEVELS = 20  # with no more values than this, a column never looks like an identifier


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
    def _blocks(self) -> list["Points"]:
        return [self[start : start + BLOCK_ROWS] for start in range(0, len(self), BLOCK_ROWS)]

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
        for block in self._blocks:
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
        for block in self._blocks:
            seen = np.unique(np.vstack([seen, np.hstack([block.numbers, block.codes])]), axis=0)
            if len(seen) >= limit:
                return limit
        return len(seen)


@dataclass(frozen=True)
class NumericColumn:
    position: int
    median: float
    mean: float
    scale: float


@dataclass(frozen=True, eq=False)
class CategoricalColumn:
    position: int
    levels: list[Hashable]
    frequencies: np.ndarray


@dataclass(frozen=True, eq=False)
class Space:
    """The map between a table's columns and the working space."""

    names: list[Hashable]
    numeric: list[NumericColumn]
    categorical: list[CategoricalColumn]
    constants: dict[int, Hashable]
    gamma: float

    @classmethod
    def fit(
        cls,
        table: pd.DataFrame,
        categorical: Iterable[str | int] | None = None,
        scaling: str = "z",
        gamma: float = 4.0,
    ) -> Self:
        """Learn the scales and category frequencies of a table."""
        if scaling not in ("z", "range"):
            raise ValueError(f"scaling must be 'z' or 'range', not {scaling!r}.")
        if not isinstance(gamma, int | float | np.integer | np.floating) or not 0 < gamma < np.inf:
            raise ValueError(f"gamma must be a finite number above 0, not {gamma!r}.")
        positions = categorical_positions(table, categorical)
        numbers, categories, constants, deviations = [], [], {}, []
        for position, (name, column) in enumerate(table.items()):
            if position in positions:
                codes, levels = read_categories(column)
                if len(levels) < 2:
                    constants[position] = levels[0] if levels else np.nan
                    continue
                counts = np.bincount(codes[codes >= 0])
                _warn_if_identifier(name, counts)
                categories.append(CategoricalColumn(position, levels, counts / counts.sum()))
            else:
                values = read_numbers(column)
                known = values[~np.isnan(values)]
                if not len(known) or known.min() == known.max():
                    constants[position] = known[0] if len(known) else np.nan
                    continue
                median, span = np.median(known), np.ptp(known)
                values = np.where(np.isnan(values), median, values)
                numbers.append((position, median, values.mean(), span))
                deviations.append(np.std(values / span))
        if scaling == "range" and deviations:
            deviations = [np.sqrt(np.mean(np.square(deviations)))] * len(deviations)
        numeric = [
            NumericColumn(position, median, mean, span * deviation)
            for (position, median, mean, span), deviation in zip(numbers, deviations, strict=True)
        ]
        return cls(list(table.columns), numeric, categories, constants, float(gamma))

    def encode(self, table: pd.DataFrame) -> Points:
        """Place the rows of a table, which has the columns of the fitted one, in the space."""
        numbers = np.empty((len(table), len(self.numeric)))
        for i, column in enumerate(self.numeric):
            values = read_numbers(table.iloc[:, column.position])
            numbers[:, i] = (np.where(np.isnan(values), column.median, values) - column.mean) / column.scale
        codes = np.empty((len(table), len(self.categorical)), dtype=np.int32)
        bases, first = [], 0
        for i, column in enumerate(self.categorical):
            blank = len(column.levels)  # each column's last code is for blank and unseen values
            known = {level: code for code, level in enumerate(column.levels)}
            found, levels = read_categories(table.iloc[:, column.position])
            codes[:, i] = first + np.array([*(known.get(level, blank) for level in levels), blank])[found]
            bases.append(sparse.vstack([sparse.eye_array(blank), sparse.coo_array(column.frequencies[None])]))
            first += blank + 1
        basis = sparse.csr_array(sparse.block_diag(bases) if bases else (0, 0))
        return Points(numbers, codes, basis * np.sqrt(self.gamma / 2))

    def decode(self, centres: np.ndarray) -> pd.DataFrame:
        """Return centres in the table's own terms: the mean of each number and the commonest category."""
        columns = {position: [value] * len(centres) for position, value in self.constants.items()}
        for i, column in enumerate(self.numeric):
            columns[column.position] = list(centres[:, i] * column.scale + column.mean)
        first = len(self.numeric)
        for column in self.categorical:
            shares = centres[:, first : first + len(column.levels)]
            commonest = (shares >= shares.max(axis=1, keepdims=True) * (1 - 1e-9)).argmax(axis=1)
            columns[column.position] = [column.levels[code] for code in commonest]
            first += len(column.levels)
        return pd.DataFrame(dict(sorted(columns.items()))).set_axis(self.names, axis="columns")

    def groups(self, points: Points, index: int) -> np.ndarray:
        """Group the rows by their value in one of `categorical`. Blanks go with the commonest value."""
        column = self.categorical[index]
        codes = points.codes[:, index] - sum(len(earlier.levels) + 1 for earlier in self.categorical[:index])
        return np.where(codes == len(column.levels), column.frequencies.argmax(), codes)


def _warn_if_identifier(name: Hashable, counts: np.ndarray) -> None:
    if len(counts) > max(IDENTIFIER_LEVELS, counts.sum() / 2):
        warnings.warn(
            f"Column {name!r} looks like an identifier: it has {len(counts)} values in {counts.sum()} rows. "
            "Leave it out or, if it holds numbers, convert it.",
            stacklevel=4,
        )
