"""What a column's header and cells say about it."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from ... import spreadsheets
from ...spreadsheets.binding import Binder, Binding, Target, header_words

#: A text column with more values than this, most of them different, names its rows.
FEW_VALUES = 20
#: The rule language takes no larger number, and no measure is that large.
_LARGEST = 1e15
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    text = files("grainsage.data").joinpath("depots", "headers.toml").read_text(encoding="utf-8")
    return {word: re.compile("|".join(patterns)) for word, patterns in tomllib.loads(text).items()}


@cache
def _binder() -> Binder[str]:
    patterns = _patterns().items()
    return Binder(Target(word, pattern=each) for word, each in patterns if not word.endswith("_values"))


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a column's header and cells say about it."""

    column: spreadsheets.Column

    @cached_property
    def binding(self) -> Binding[str]:
        return _binder().bind(self.column)

    @property
    def _full_name(self) -> str:
        """The name with the tiers above it, where those were read."""
        column = self.column
        return column.name if self.binding.unread_group else f"{column.group} {column.name}".strip()

    @property
    def label(self) -> str:
        return self._full_name if self.says("site", "business", "capacity") else self.column.name

    def says(self, *words: str) -> bool:
        """Whether the header matches the patterns for any of these words."""
        return any(word in self.binding.candidates for word in words)

    def values_are(self, kind: str, share: float = 0.8) -> bool:
        found = sum(bool(_patterns()[f"{kind}_values"].search(value)) for value in self.levels)
        return len(self.levels) > 2 and found >= share * len(self.levels)

    @cached_property
    def texts(self) -> list[str | None]:
        return spreadsheets.texts(self.column)

    @cached_property
    def numbers(self) -> spreadsheets.Numbers:
        return spreadsheets.numbers(self.column)

    @cached_property
    def known(self) -> np.ndarray:
        return self.numbers.values[~np.isnan(self.numbers.values)]

    @cached_property
    def levels(self) -> set[str]:
        return set(filter(None, self.texts))

    @cached_property
    def distinct(self) -> float:
        """The share of filled cells that differ."""
        return len(self.levels) / max(1, len(self.texts) - self.texts.count(None))

    @cached_property
    def numeric(self) -> bool:
        """Whether it holds numbers. A few cells that are none are mistakes; many make it categories."""
        good, bad = len(self.known), len(self.numbers.bad)
        if not good or np.abs(self.known).max() >= _LARGEST:
            return False
        varied = len(np.unique(self.known)) > 8
        return not bad or (good >= bad and self.measured) or good >= (4 if varied else 19) * bad

    @property
    def weighed(self) -> bool:
        return bool(self.numbers.unit) and spreadsheets.unit_factor(self.numbers.unit, "t") is not None

    @property
    def tonnes(self) -> float:
        return float(self.known.sum()) * (spreadsheets.unit_factor(self.numbers.unit, "t") or 1)

    @property
    def is_capacity(self) -> bool:
        """Whether it is a capacity, in which a zero is a blank. A dryer's is not: a depot may have none."""
        return self.says("capacity") and not self.says("drying", "site", "part")

    @property
    def counts_rows(self) -> bool:
        """Whether it runs through 1 to n, or from 0, in any order, and does not claim to measure anything."""
        known = np.sort(self.known)
        counting = len(known) > FEW_VALUES and known[0] in (0, 1) and bool((np.diff(known) == 1).all())
        return counting and not self.measured

    @property
    def numbers_something(self) -> bool:
        """Whether it holds years, or whole numbers all of the same six or more digits, as phones are."""
        known = self.known
        if self.measured or not len(known) or (known % 1).any():
            return False
        width = len(f"{known.max():.0f}")
        return bool(
            1900 <= known.min() <= known.max() <= 2100 or (width >= 6 and known.min() >= 10 ** (width - 1))
        )

    @property
    def year(self) -> int:
        """The latest year in the header, or 0."""
        return max(map(int, _YEAR.findall(header_words(self._full_name))), default=0)

    @property
    def measured(self) -> bool:
        return bool(self.column.unit) or self.says("site", "business", "capacity")

    @property
    def coded(self) -> bool:
        """Whether its values look like ids: they hold digits, and no spaces or Chinese."""
        return 2 * sum(bool(re.fullmatch(r"[!-~]*\d[!-~]*", v)) for v in self.levels) > len(self.levels)
