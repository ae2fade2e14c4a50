"""What a user may demand of the classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

Reason = Literal[
    "too_few_rows", "together_and_apart", "too_many_apart", "least_size", "too_few_groups", "not_found"
]
MESSAGES: dict[Reason, str] = {
    "too_few_rows": "There are only {limit} distinct rows.",
    "together_and_apart": "Rows {rows} must be both together and apart.",
    "too_many_apart": "Keeping rows {rows} apart takes {limit} classes.",
    "least_size": "The least size of a class can be at most {limit}.",
    "too_few_groups": "Keeping rows together leaves only {limit} groups.",
    "not_found": "The search for classes that meet the constraints gave up.",
}


class Impossible(ValueError):
    """No classes meet the demands. `rows` are those to blame, and `limit` is the figure for the reason."""

    def __init__(self, reason: Reason, rows: Sequence[int] = (), limit: int = 0) -> None:
        super().__init__(reason, rows, limit)
        self.reason: Reason = reason
        self.rows, self.limit = tuple(int(row) for row in rows), int(limit)

    def __str__(self) -> str:
        return MESSAGES[self.reason].format(rows=list(self.rows), limit=self.limit)


@dataclass(frozen=True)
class Constraints:
    together: Sequence[Sequence[int]] = ()  # the rows of each group share a class
    apart: Sequence[Sequence[int]] = ()  # no two rows of a group share a class
    least_size: int = 1

    def __bool__(self) -> bool:
        return bool(len(self.together) or len(self.apart) or self.least_size > 1)

    @property
    def rows(self) -> np.ndarray:
        """The rows that are named, in order."""
        return np.unique([row for group in (*self.together, *self.apart) for row in group]).astype(np.intp)

    def check(self, greatest_k: int) -> None:
        """Refuse a group that is plainly too large to keep apart, before any search."""
        largest = max((sorted(set(group)) for group in self.apart), key=len, default=[])
        if len(largest) > greatest_k:
            raise Impossible("too_many_apart", largest, len(largest))

    def hold(self, labels: np.ndarray, k: int) -> bool:
        """Say whether a partition into k classes meets the constraints."""
        return (
            np.bincount(labels, minlength=k).min() >= self.least_size
            and all(len({labels[row] for row in group}) <= 1 for group in self.together)
            and all(len({labels[row] for row in group}) == len(set(group)) for group in self.apart)
        )

    def among(self, rows: np.ndarray, least_size: int) -> "Constraints":
        """Return the constraints that remain for some of the rows, numbered by their place in `rows`."""
        places = {row: place for place, row in enumerate(rows.tolist())}
        together, apart = (
            [[places[row] for row in group if row in places] for group in groups]
            for groups in (self.together, self.apart)
        )
        return Constraints(together, apart, least_size)


UNCONSTRAINED = Constraints()
