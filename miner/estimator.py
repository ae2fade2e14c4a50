"""What the scikit-learn estimators share: reading a table into the working space."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from .columns import as_table
from .space import Points, Space


class TableClusterer(ClusterMixin, BaseEstimator):
    """The base of the estimators that take tables of numbers, categories and blanks."""

    n_clusters: int | None
    categorical: Sequence[str | int] | None
    scaling: str
    gamma: float
    _space: Space

    def _learn_space(self, X: Any) -> tuple[Space, Points]:
        """Check the parameters and the table to be fitted, and return its space and its rows there."""
        self._check_parameters()
        table = self._read(X, reset=True)
        space = Space.fit(table, self.categorical, self.scaling, self.gamma)
        points = space.encode(table)
        if self.n_clusters and (distinct := points.count_distinct(self.n_clusters)) < self.n_clusters:
            raise ValueError(
                f"n_clusters={self.n_clusters} is more than the {distinct} distinct rows "
                f"among n_samples={len(points)}."
            )
        return space, points

    def _encode(self, X: Any) -> Points:
        check_is_fitted(self, "labels_")
        return self._space.encode(self._read(X, reset=False))

    def _read(self, X: Any, reset: bool) -> pd.DataFrame:
        """Return X as a table, and record (on reset) or check the names and number of its columns."""
        table: Any = as_table(X)
        validate_data(self, table, skip_check_array=True, reset=reset)
        return table

    def _check_parameters(self) -> None:
        if self.n_clusters is not None and not is_count(self.n_clusters):
            raise ValueError(f"n_clusters must be None or an integer of at least 1, not {self.n_clusters!r}.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def is_count(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool) and int(value) >= 1
