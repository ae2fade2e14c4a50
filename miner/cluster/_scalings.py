"""Several scalings of one table. No one of them suits every table, so each has a vote."""

from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.stats import yeojohnson, yeojohnson_normmax

from ._geometry import rounding_step
from ._mixture import Rows
from ._points import Points

Scaling = Literal["given", "range", "unskewed"]
#: A mixture in more dimensions has too many parameters for the rows of a small group.
COMPONENTS = 10
MOST_POWER = 10
#: The most columns of a narrow table; the rows with each value of a count, and its step in deviations.
NARROW, REPEATS, COARSE = 5, 10, 0.2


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


def unrounded(sample: Points, seed: int) -> Points | None:
    """Spread each count or grade of a narrow table over its step, or each value would pass for a group.

    Returns None if there is nothing to spread. A column of two values is a category in all but name.
    """
    if sample.n_numbers + sample.codes.shape[1] > NARROW:
        return None
    numbers, random = sample.numbers.copy(), np.random.default_rng(seed)
    for column in numbers.T:
        step = rounding_step(column)
        if 2 < len(np.unique(column)) <= len(column) / REPEATS and step > COARSE * column.std():
            column += random.uniform(-step / 2, step / 2, len(column))
    return None if np.array_equal(numbers, sample.numbers) else replace(sample, numbers=numbers)
