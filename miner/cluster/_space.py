"""Read a caller's table into the working space, where numbers and categories share one squared distance."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse
from sklearn.utils import check_array

from ._geometry import far_fences
from ._points import Points

# An object column counts by what it holds: one pd.NA is enough to give numbers the object dtype.
_NUMERIC_KINDS = {"integer", "floating", "mixed-integer-float", "decimal", "complex", "empty"}


def as_table(X: Any) -> pd.DataFrame:
    """Return a data frame, array or list of rows as a data frame that is not empty."""
    if isinstance(X, pd.DataFrame):
        if X.empty:
            raise ValueError(f"The table needs at least one row and one column, but has shape {X.shape}.")
        return X
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)  # or NumPy turns the numbers of a mixed row into text
    return pd.DataFrame(check_array(X, dtype=None, ensure_all_finite=False))  # pyright: ignore[reportArgumentType]


def categorical_positions(table: pd.DataFrame, categorical: Iterable[str | int] | None) -> set[int]:
    """Return the positions of the columns given by name or position; by default, of all but numbers."""
    if categorical is None:
        return {i for i, (_, column) in enumerate(table.items()) if infer_dtype(column) not in _NUMERIC_KINDS}
    if isinstance(categorical, str) or not isinstance(categorical, Iterable):
        raise ValueError(f"categorical must be a list of column names or positions, not {categorical!r}.")
    names = list(table.columns)
    positions = set()
    for key in categorical:
        if isinstance(key, str) and key in names:
            positions.add(names.index(key))
        elif isinstance(key, int | np.integer) and not isinstance(key, bool) and 0 <= key < len(names):
            positions.add(int(key))
        else:
            raise ValueError(
                f"categorical holds {key!r}, which is neither a position from 0 to {len(names) - 1} "
                f"nor one of the columns {names}."
            )
    return positions


def read_numbers(column: pd.Series) -> np.ndarray:
    """Return a column as finite floats, with NaN for blanks."""
    if column.dtype.kind == "c":
        raise ValueError(f"Column {column.name!r} holds complex numbers, which cannot be clustered.")
    if column.dtype.kind not in "biuf":
        column = column.astype(object)
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"Column {column.name!r} should hold numbers ({error}). Correct it, or list it in `categorical`."
        ) from error
    infinite = np.flatnonzero(np.isinf(values))
    if len(infinite):
        raise ValueError(
            f"Column {column.name!r} holds {values[infinite[0]]} in row {column.index[infinite[0]]}. "
            "Replace infinities with numbers or blanks."
        )
    return values


def read_categories(column: pd.Series) -> tuple[np.ndarray, list[Hashable]]:
    """Return a column's codes (-1 for a blank) and its values, in order of first appearance."""
    try:
        codes, values = pd.factorize(column)
    except TypeError as error:
        raise TypeError(
            f"Column {column.name!r}: each cell of the argument must be a string or a number ({error})."
        ) from error
    return codes, values.tolist()


SCALINGS = "z", "range", "none"
IDENTIFIER_LEVELS = 20  # with no more values than this, a column never looks like an identifier


@dataclass(frozen=True)
class NumericColumn:
    position: int
    median: float
    mean: float
    scale: float
    fences: tuple[float, float]


@dataclass(frozen=True, eq=False)
class CategoricalColumn:
    position: int
    levels: list[Hashable]
    frequencies: np.ndarray
    weight: float
    n_values: int  # in the table; those beyond `levels` count as blanks
    n_filled: int


def identifies(n_values: int, n_filled: int) -> bool:
    """Whether a column has too many different values for a category."""
    return n_values > max(IDENTIFIER_LEVELS, n_filled / 2)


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
        weights: Mapping[Hashable, float] | None = None,
        most_values: int | None = None,
        fenced: bool = False,
    ) -> Self:
        """Learn the scales and category frequencies of a table. The order of its rows changes no digit.

        With `fenced`, a number beyond `far_fences` counts as lying on them.
        """
        positions, weights = categorical_positions(table, categorical), weights or {}
        if unknown := [name for name in weights if name not in table.columns]:
            raise ValueError(f"weights names {unknown[0]!r}, which is none of the columns {list(table)}.")
        numbers, categories, constants, deviations = [], [], {}, []
        for position, (name, column) in enumerate(table.items()):
            if position in positions:
                codes, levels = read_categories(column)
                if len(levels) < 2:
                    constants[position] = levels[0] if levels else np.nan
                    continue
                counts = np.bincount(codes[codes >= 0])
                kept = np.lexsort((np.array(list(map(str, levels))), -counts))[:most_values]
                shares, weight = counts[kept] / counts[kept].sum(), weights.get(name, 1)
                categories.append(
                    CategoricalColumn(
                        position, [levels[at] for at in kept], shares, weight, len(levels), counts.sum()
                    )
                )
            else:
                values = np.sort(read_numbers(column))
                known = values[~np.isnan(values)]
                if not len(known) or known.min() == known.max():
                    constants[position] = known[0] if len(known) else np.nan
                    continue
                median, fences = np.median(known), (fenced and far_fences(known)) or (-np.inf, np.inf)
                values = np.where(np.isnan(values), median, values).clip(*fences)
                numbers.append((position, median, values.mean(), span := np.ptp(values), fences))
                deviations.append(1 / span if scaling == "none" else np.std(values / span))
        if scaling == "range" and deviations:
            deviations = [np.sqrt(np.mean(np.square(deviations)))] * len(deviations)
        numeric = [
            NumericColumn(
                position, median, mean, span * deviation / weights.get(table.columns[position], 1), fences
            )
            for (position, median, mean, span, fences), deviation in zip(numbers, deviations, strict=True)
        ]
        return cls(list(table.columns), numeric, categories, constants, float(gamma))

    def encode(self, table: pd.DataFrame) -> Points:
        """Place the rows of a table, which has the columns of the fitted one, in the space."""
        numbers = np.empty((len(table), len(self.numeric)))
        for i, column in enumerate(self.numeric):
            values = read_numbers(table.iloc[:, column.position]).clip(*column.fences)
            numbers[:, i] = (np.where(np.isnan(values), column.median, values) - column.mean) / column.scale
        codes = np.empty((len(table), len(self.categorical)), dtype=np.int32)
        bases, first = [], 0
        for i, column in enumerate(self.categorical):
            blank = len(column.levels)  # each column's last code is for blank and unseen values
            known = {level: code for code, level in enumerate(column.levels)}
            found, levels = read_categories(table.iloc[:, column.position])
            codes[:, i] = first + np.array([*(known.get(level, blank) for level in levels), blank])[found]
            basis = sparse.vstack([sparse.eye_array(blank), sparse.coo_array(column.frequencies[None])])
            bases.append(basis * column.weight)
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

    def values(self, points: Points, index: int) -> np.ndarray:
        """Return each row's value in one of `categorical`: 0 for the commonest, and -1 for a blank."""
        codes = points.codes[:, index] - sum(len(earlier.levels) + 1 for earlier in self.categorical[:index])
        return np.where(codes == len(self.categorical[index].levels), -1, codes)

    def groups(self, points: Points, index: int) -> np.ndarray:
        """Group the rows by their value in one of `categorical`. Blanks go with the commonest value."""
        return np.maximum(self.values(points, index), 0)
