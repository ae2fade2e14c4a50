"""Several scalings of one table. No one of them suits every table, so each has a vote."""

from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.stats import yeojohnson, yeojohnson_normmax

from ..points import Points
from .mixture import Rows

Scaling = Literal["given", "range", "unskewed"]
#: A mixture in more dimensions has too many parameters for the rows of a small group.
COMPONENTS = 10
MOST_POWER = 10


class View:
    """A scaling, learnt from a sample. The numbers come out with a mean variance of 1."""

    def __init__(self, sample: Points, scaling: Scaling, gamma: float) -> None:
        numbers, self.length = sample.numbers, np.sqrt(gamma / 2)
        varies = np.ptp(numbers, axis=0) > 0
        self.powers = {
            int(at): np.clip(yeojohnson_normmax(numbers[:, at]), -MOST_POWER, MOST_POWER).round(4)
            for at in np.flatnonzero(varies & (scaling == "unskewed"))
        }
        numbers = self._bent(numbers)
        spreads = {"given": 1, "range": np.ptp(numbers, axis=0), "unskewed": numbers.std(axis=0)}[scaling]
        self.centre, self.scales = numbers.mean(axis=0), np.where(varies, spreads, 1.0)
        if varies.any():
            self.scales *= np.sqrt(np.mean((numbers / self.scales).var(axis=0)[varies]))
        numbers = (numbers - self.centre) / self.scales
        self.axes = np.linalg.eigh(numbers.T @ numbers)[1][:, -COMPONENTS:]

    def _bent(self, numbers: np.ndarray) -> np.ndarray:
        bent = numbers.copy()
        for at, power in self.powers.items():
            bent[:, at] = yeojohnson(numbers[:, at], power)
        return bent

    def points(self, points: Points) -> Points:
        return replace(points, numbers=(self._bent(points.numbers) - self.centre) / self.scales)

    def rows(self, points: Points) -> Rows:
        """Return the leading principal components of the numbers, with the categories."""
        numbers, indicators = np.hsplit(self.points(points).dense(), [points.n_numbers])
        return Rows(numbers @ self.axes, indicators / self.length)
