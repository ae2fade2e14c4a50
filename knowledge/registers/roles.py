"""Tells what each column of a spreadsheet is, from its header and its cells."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from .. import spreadsheets
from .columns import SINGLE, Role, plain_words

#: A text column with more values than this, most of them different, names its rows.
_MOST_LEVELS = 20
#: The rule language takes no larger number, and no measure is that large.
_LARGEST = 1e15


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    text = files("grainsage.data").joinpath("depots", "headers.toml").read_text(encoding="utf-8")
    return {word: re.compile("|".join(patterns)) for word, patterns in tomllib.loads(text).items()}


@dataclass(frozen=True, eq=False)
class Evidence:
    """What is seen of one column."""

    column: spreadsheets.Column

    @cached_property
    def _words(self) -> str:
        return plain_words(self.column.name)

    def says(self, *words: str) -> bool:
        return any(_patterns()[word].search(self._words) for word in words)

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
        """A few cells that are no numbers are mistakes, to be named; many make it a column of categories."""
        good, bad = len(self.known), len(self.numbers.bad)
        if not good or np.abs(self.known).max() >= _LARGEST:
            return False
        varied = len(np.unique(self.known)) > 8
        return not bad or (good >= bad and self.measured) or good >= (4 if varied else 19) * bad

    @property
    def weighed(self) -> bool:
        return bool(self.numbers.unit) and spreadsheets.unit_factor(self.numbers.unit, "t") is not None

    @property
    def is_capacity(self) -> bool:
        """Nothing can work with none of it, so a zero is a blank. A depot may well have no dryer."""
        return self.says("capacity") and not self.says("drying", "site")

    @property
    def counts_rows(self) -> bool:
        """It runs through 1 to n, or from 0, in any order, and does not claim to measure anything."""
        known = np.sort(self.known)
        counting = len(known) > _MOST_LEVELS and known[0] in (0, 1) and bool((np.diff(known) == 1).all())
        return counting and not self.measured

    @property
    def measured(self) -> bool:
        return bool(self.column.unit) or self.says("site", "business", "capacity")

    @property
    def coded(self) -> bool:
        """Its values look like ids: they hold digits, and no spaces or Chinese."""
        return 2 * sum(bool(re.fullmatch(r"[!-~]*\d[!-~]*", v)) for v in self.levels) > len(self.levels)


def holds_depots(columns: Sequence[Evidence]) -> bool:
    """A capacity or volume alone could be of anything, so a second sign is needed."""
    volumes = [c for c in columns if c.says("capacity", "business") and not c.says("site") and c.numeric]
    signs = (
        any(column.says("depot") for column in columns),
        any(column.weighed for column in volumes),
        any(c.is_capacity for c in volumes) and any(c.says("latitude", "position") for c in columns),
        sum(column.says("business") for column in volumes) >= 3,
    )
    return bool(volumes) and any(signs)


def _role(it: Evidence, depots: bool) -> Role:
    if it.says("postal") or (it.says("private") and (depots or it.distinct > 0.5)):
        return "other"
    if it.says("latitude") or (depots and it.says("northing")):
        return "latitude"
    if it.says("longitude") or (depots and it.says("easting")):
        return "longitude"
    # An id or name that many rows share is of something else. It may describe depots, but decides nothing.
    shared = "category" if depots and len(it.levels) <= _MOST_LEVELS else "other"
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
    if not it.levels or (depots and it.says("date")):
        return "other"
    return "other" if len(it.levels) > _MOST_LEVELS and it.distinct > 0.5 else "category"


def _figure(it: Evidence) -> Role:
    if it.says("date", "height"):
        return "other"
    if len(it.known) and np.isin(it.known, (0, 1)).all() and not it.weighed:
        return "category"
    if it.says("site") or it.numbers.unit == "%":
        return "figure"
    if it.says("capacity") and not it.says("business"):
        return "size"
    return "business" if it.says("business") or it.weighed else "figure"


def find_roles(columns: Sequence[Evidence], depots: bool, given: Mapping[int, Role]) -> list[Role]:
    """Each column's role. Those `given`, by position, stand."""
    roles: list[Role] = [given.get(at) or _role(it, depots) for at, it in enumerate(columns)]
    free = [at for at in range(len(columns)) if at not in given]

    def keep_one(role: Role, rest: Role) -> None:
        def merit(at: int) -> tuple[bool, ...]:
            it = columns[at]
            telling = {
                "id": it.distinct > 0.9,
                "name": it.distinct > 0.6,
                "size": it.says("total"),
                "region": len(it.levels) > 1,
            }
            return at in given, bool(it.levels), telling.get(role, True)

        holders = [at for at, held in enumerate(roles) if held == role]
        for at in sorted(holders, key=merit, reverse=True)[1:]:
            roles[at] = rest

    keep_one("region", "other" if "locality" in roles else "locality")
    for role in SINGLE:
        keep_one(role, "business" if role == "size" else "other")
    unnamed = [
        at
        for at in free
        if roles[at] in ("other", "category")
        and columns[at].distinct > 0.9
        and not columns[at].numeric
        and not columns[at].says("private", "postal", "date", "position", "address")
        and (roles[at] == "other" or at == 0)
    ]
    for role, fitting in (
        ("id", [at for at in unnamed if columns[at].coded]),
        ("name", [at for at in unnamed if not columns[at].coded and at < 3]),
    ):
        if role not in roles and fitting:
            roles[fitting[0]] = role  # pyright: ignore[reportArgumentType, reportCallIssue]
    # A serial number changes from one list to the next, so it is the id only for want of a name.
    serials = [at for at in free if roles[at] == "other" and columns[at].says("serial")]
    if serials and not {"id", "name"} & {*roles}:
        roles[serials[0]] = "id"
    return roles
