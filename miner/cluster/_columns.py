"""Read a caller's table, and tell its numbers from its categories."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from sklearn.utils import check_array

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
