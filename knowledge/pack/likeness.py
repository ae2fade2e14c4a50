"""How alike two varieties are, on the traits and spreads that the miner chose."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..language.types import Type, Value

#: The mean squared distance between two random values of a standardised trait. A blank costs this much,
#: so that a variety is never called similar for want of figures; so does a differing category.
UNRELATED = 2.0


def as_trait(type_: Type, column: Sequence[Value]) -> list[Value]:
    """The column as it is compared: the options of an ordered scale count as their ranks."""
    ranks = type_.scale.ranks if type_.kind == "choice" and type_.scale and type_.scale.ordered else None
    return [value if ranks is None or value is None else float(ranks[value]) for value in column]


class Likeness:
    """Measures how alike varieties are.

    Traits are columns of numbers or of categories, with None for a blank.
    """

    def __init__(self, traits: Mapping[str, Sequence[Value]], spreads: Mapping[str, float]) -> None:
        self._numbers: list[NDArray[np.float64]] = []
        self._categories: list[NDArray[np.float64]] = []
        for name, column in traits.items():
            if any(isinstance(value, str | tuple) for value in column):
                codes = {value: code for code, value in enumerate(dict.fromkeys(column)) if value is not None}
                self._categories.append(np.array([codes.get(value) for value in column], dtype=float))
            else:
                self._numbers.append(np.array(column, dtype=float) / spreads[name])

    def distances(self, row: int, others: NDArray[np.intp]) -> NDArray[np.float64]:
        total = np.zeros(len(others))
        for column in self._numbers:
            gaps = (column[others] - column[row]) ** 2
            total += np.where(np.isnan(gaps), UNRELATED, gaps)
        for column in self._categories:
            total += UNRELATED * (column[others] != column[row])
        return total.round(9)

    def recorded(self, row: int) -> bool:
        """Whether at least half of the variety's traits are known, so that "nearest" means something."""
        blanks = [np.isnan(column[row]) for column in self._numbers + self._categories]
        return bool(blanks) and 2 * sum(blanks) <= len(blanks)
