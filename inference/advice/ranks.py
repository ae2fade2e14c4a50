"""The places of the varieties that pass, in which near-equals share one."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from ..engine.vector_expressions import Floats


class Ranks(Mapping[int, int]):
    """Each passing row's place, best first. Rows near the best of their group share its place."""

    def __init__(
        self, rows: NDArray[np.intp], tiers: NDArray[np.int32], scores: Floats, within: float
    ) -> None:
        """`rows` is the ranking; `tiers` and `scores` are the whole catalogue's."""
        self._rows = rows
        #: Where each group starts in the ranking, and then where the last one ends.
        self._bounds = _bounds(tiers[rows], scores[rows], within)
        self._places = np.zeros(len(scores), dtype=np.intp)
        self._places[rows] = np.repeat(self._bounds[:-1] + 1, np.diff(self._bounds))

    def __getitem__(self, row: int) -> int:
        if 0 <= row < len(self._places) and (place := self._places.item(row)):
            return place
        raise KeyError(row)

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows.tolist())

    def __len__(self) -> int:
        return len(self._rows)

    def last_of(self, place: int) -> int:
        """How many rows have this place or a better one."""
        return self._bounds.item(self._bounds.searchsorted(place))


def _bounds(tiers: NDArray[np.int32], scores: Floats, within: float) -> NDArray[np.intp]:
    """A step down from the row before starts a group; a slope with no such step is cut where it has sunk."""
    starts = np.ones(len(scores) + 1, dtype=bool)
    starts[1:-1] = (tiers[1:] != tiers[:-1]) | (scores[:-1] - scores[1:] > within)
    steps = np.flatnonzero(starts)
    slopes = scores[steps[:-1]] - scores[steps[1:] - 1] > within
    for leader, end in zip(steps[:-1][slopes].tolist(), steps[1:][slopes].tolist(), strict=True):
        while leader < end:
            starts[leader] = True
            leader = bisect_right(scores.data, within, leader + 1, end, key=scores.item(leader).__sub__)
    return np.flatnonzero(starts)
