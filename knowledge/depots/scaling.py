"""The frozen map from a project's indicators to the space in which it is clustered.

It is stored with the project, so that the chat can place a new row without the miner. The estimators
have their own (`miner/cluster/_space.py`): learnt anew at each fit, sparse, and with no logarithms or
estimated blanks.
"""

from typing import Literal

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from .tables.columns import Record


class Axis(Record):
    """How one figure is scaled. A number becomes (f(x) - centre) / spread * weight."""

    id: str
    weight: float
    centre: float
    spread: float
    #: f is asinh(x / knee): linear below the knee, and a logarithm above. With None, f is x itself.
    knee: float | None = None
    #: These three are before the weight: what stands in for a blank, and where extreme values are capped.
    blank: float = 0
    low: float | None = None
    high: float | None = None

    def scaled(self, values: np.ndarray) -> np.ndarray:
        return ((np.arcsinh(values / self.knee) if self.knee else values) - self.centre) / self.spread


class Category(Record):
    """How one category is encoded.

    One dimension for each value. A blank or unseen value counts as the column's shares.
    """

    id: str
    weight: float
    shares: dict[str, float]
    #: The length of each dimension before the weight, which sets the cost of a mismatch.
    length: float


class Scaling(Record):
    axes: list[Axis]
    categories: list[Category]
    metric: Literal["euclidean", "cityblock"]
    #: Of the scaled numbers. If given, a blank is estimated from the row's other numbers.
    covariance: list[list[float]] | None = None

    @property
    def weights(self) -> dict[str, float]:
        return {part.id: part.weight for part in (*self.axes, *self.categories)}

    def encode(self, rows: pd.DataFrame) -> np.ndarray:
        """Places rows in the scaled space.

        Numbers first, then categories; extreme values are not yet capped.
        """
        numbers = np.empty((len(self.axes), len(rows)))
        for at, axis in enumerate(self.axes):
            numbers[at] = axis.scaled(rows[axis.id].to_numpy(float))
        self._fill(numbers.T)
        parts = [np.multiply(numbers.T, [axis.weight for axis in self.axes], order="C")]
        for category in self.categories:
            shares = list(category.shares.values())
            codes = pd.Index(list(category.shares), dtype=object).get_indexer(pd.Index(rows[category.id]))
            parts.append(np.vstack([np.eye(len(shares)), shares])[codes] * category.length * category.weight)
        return np.hstack(parts) if self.categories else parts[0]

    def _fill(self, numbers: np.ndarray) -> None:
        blanks, usual = np.isnan(numbers), np.array([axis.blank for axis in self.axes])
        if self.covariance is None:
            np.copyto(numbers, usual, where=blanks)
            return
        covariance, rows = np.array(self.covariance), np.flatnonzero(blanks.any(axis=1))
        patterns = pd.DataFrame(np.packbits(blanks[rows], axis=1))
        for group in patterns.groupby(list(patterns)).indices.values() if len(rows) else ():
            blank = blanks[rows[group[0]]]
            slopes = np.linalg.solve(covariance[np.ix_(~blank, ~blank)], covariance[np.ix_(~blank, blank)])
            known = numbers[np.ix_(rows[group], ~blank)] - usual[~blank]
            numbers[np.ix_(rows[group], blank)] = usual[blank] + known @ slopes

    def capped(self, points: np.ndarray) -> np.ndarray:
        low, high = np.full((2, points.shape[1]), [[-np.inf], [np.inf]])
        for at, axis in enumerate(self.axes):
            if axis.low is not None and axis.high is not None:
                low[at], high[at] = axis.low * axis.weight, axis.high * axis.weight
        return np.clip(points, low, high)

    def nearest(self, rows: pd.DataFrame, prototypes: list[list[float]]) -> np.ndarray:
        return cdist(self.capped(self.encode(rows)), np.array(prototypes), self.metric).argmin(axis=1)
