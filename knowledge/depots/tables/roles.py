"""Tells what each column of a spreadsheet is, from its header and its cells."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from ... import spreadsheets
from ...spreadsheets.binding import Binder, Binding, Target, header_words
from ...text.units import unit_factor
from .columns import SINGLE, Role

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
class ColumnClues:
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
        return bool(self.numbers.unit) and unit_factor(self.numbers.unit, "t") is not None

    @property
    def tonnes(self) -> float:
        return float(self.known.sum()) * (unit_factor(self.numbers.unit, "t") or 1)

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


def holds_depots(columns: Sequence[ColumnClues]) -> bool:
    """Whether the table is of depots. A capacity or volume could be of anything, and needs a second sign."""
    volumes = [c for c in columns if c.says("capacity", "business") and not c.says("site") and c.numeric]
    signs = (
        any(column.says("depot") or column.values_are("depot", 0.3) for column in columns),
        any(column.weighed or column.column.name.lower() in ("tonnes", "tons") for column in volumes),
        any(c.is_capacity for c in volumes) and any(c.says("latitude") for c in columns),
        sum(column.says("business") for column in volumes) >= 3,
    )
    return bool(volumes) and any(signs)


def _role(it: ColumnClues, depots: bool) -> Role:
    if it.says("postal") or (it.says("private") and (depots or it.distinct > 0.5)):
        return "other"
    if it.says("latitude") or (depots and it.says("northing")):
        return "latitude"
    if it.says("longitude") or (depots and it.says("easting")):
        return "longitude"
    # An id or name that many rows share is of something else. It may describe depots, but decides nothing.
    shared = "category" if depots and len(it.levels) <= FEW_VALUES else "other"
    if it.says("id"):
        return "id" if it.distinct > 0.5 else shared
    if it.says("serial") and it.distinct > 0.9:
        return "other"
    if it.numeric or (not it.levels and it.says("site", "business", "capacity")):
        return "other" if it.counts_rows else _figure(it) if depots else "figure"
    if it.says("province", "region", "locality"):
        return "locality" if it.says("locality") else "region"
    if it.says("address", "name"):
        return "address" if it.says("address") else "name" if it.distinct > 0.3 else shared
    if it.values_are("county"):
        return "locality"
    if not it.levels or (depots and (it.says("date") or it.values_are("person"))):
        return "other"
    long_numbers = depots and len(it.known) > 0 and not it.numbers.bad
    return "other" if long_numbers or (len(it.levels) > FEW_VALUES and it.distinct > 0.5) else "category"


def _figure(it: ColumnClues) -> Role:
    if it.says("date", "label") or it.numbers_something:
        return "other"
    flag = len(it.known) and np.isin(it.known, (0, 1)).all() and not it.says("capacity") and not it.weighed
    if flag or (it.says("grade") and len(it.levels) <= FEW_VALUES):
        return "category"
    if it.says("site") or it.numbers.unit == "%" or (it.says("capacity") and it.says("part")):
        return "figure"
    if it.says("capacity") and not it.says("business"):
        return "size"
    return "business" if it.says("business") or it.weighed else "figure"


def _merit(it: ColumnClues, role: str) -> tuple[float, ...]:
    """Ranks the columns that could have a role which only one may have."""
    match role:
        case "size":
            return it.says("whole"), it.year, it.tonnes
        case "id" | "name":
            return (it.distinct > (0.9 if role == "id" else 0.6),)
        case _:
            return len(it.levels) > 1, role != "locality" or it.says("locality")


def find_roles(columns: Sequence[ColumnClues], depots: bool, given: Mapping[int, Role]) -> list[Role]:
    """Each column's role. Those `given`, by position, stand."""
    roles: list[Role] = [given.get(at) or _role(it, depots) for at, it in enumerate(columns)]
    free = [at for at in range(len(columns)) if at not in given]
    places = [at for at in free if roles[at] == "region"]
    if len(places) > 1 and "locality" not in roles:  # as with a province and a city
        roles[max(places, key=lambda at: (not columns[at].says("province"), len(columns[at].levels)))] = (
            "locality"
        )
    for role in SINGLE:
        holders = [at for at, held in enumerate(roles) if held == role]
        holders.sort(
            key=lambda at: (at in given, bool(columns[at].levels), *_merit(columns[at], role)), reverse=True
        )
        for at in holders[1:]:
            roles[at] = "business" if role == "size" else "other"
    unnamed = [
        at
        for at in free
        if (roles[at] == "other" or (roles[at] == "category" and at == 0))
        and columns[at].distinct > 0.9
        and not columns[at].numeric
        and not columns[at].says("private", "postal", "date", "position", "address")
        and not columns[at].values_are("person")
    ]
    # A serial number changes from one list to the next, so it is the id only for want of a name.
    wanting: list[tuple[Role, set[Role], list[int]]] = [
        ("id", {"id"}, [at for at in unnamed if columns[at].coded and (at < 3 or "name" not in roles)]),
        ("name", {"name"}, [at for at in unnamed if not columns[at].coded and at < 3]),
        ("id", {"id", "name"}, [at for at in free if roles[at] == "other" and columns[at].says("serial")]),
    ]
    for role, unless, fitting in wanting:
        if fitting and unless.isdisjoint(roles):
            roles[fitting[0]] = role
    return roles
