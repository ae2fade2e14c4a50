"""A depot table: one row for each depot or other thing, and what each of its columns is."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, model_validator

from ...errors import Refusal
from ...text.name_index import NameIndex
from ...text.spelling import fold
from ...wording import Text, listed, say, verbatim

#: `size` is the storage capacity, `business` a volume handled, and `figure` any other number.
Role = Literal[
    "id", "name", "region", "locality", "address", "latitude", "longitude",
    "size", "business", "figure", "category", "other",
]  # fmt: skip
Subject = Literal["depots", "varieties", "rows"]

FIGURES: tuple[Role, ...] = ("size", "business", "figure")
NUMBERS: tuple[Role, ...] = (*FIGURES, "latitude", "longitude")
#: Roles that at most one column has.
SINGLE: tuple[Role, ...] = ("id", "name", "region", "locality", "address", "latitude", "longitude", "size")

#: Words of the rule language, of a project's members, and of its chat.
_TAKEN = {
    "variety", "site", "true", "false", "yes", "no", "unknown",
    "id", "name", "region", "locality", "lat", "lon", "position", "tier", "rule_tier", "outlier",
    "micro", "fitted_row", "topic", "depot",
}  # fmt: skip
#: The ids of the template's depots start so, which keeps them marked in any table that they are copied to.
MADE_UP = "MADE-UP-"
_NAME = re.compile(r"[^\W_][\w-]{0,59}")


class Record(BaseModel):
    """Something that the store keeps as JSON. A new field needs a default, so that older stores open."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Column(Record):
    """One column of a depot table, and its role."""

    header: str
    #: Its name in filters, rules and answers.
    id: str
    role: Role
    label: Text
    unit: Text = verbatim("")
    #: The header does not name the unit, so an export must add it.
    unit_from_cells: bool = False
    #: A capacity: zero stands for "not recorded".
    positive: bool = False
    #: Labels for its values, where they have any.
    options: dict[str, Text] = {}

    @property
    def heading(self) -> Text:
        both = say("aside", main=self.label, aside=self.unit)
        return Text(both.en if self.unit.en else self.label.en, both.zh if self.unit.zh else self.label.zh)

    def option(self, value: str) -> Text:
        return self.options.get(value) or verbatim(value)


class Layout(Record):
    """A depot table's columns, and what is known of the table as a whole."""

    columns: list[Column]
    subject: Subject
    #: A file without ids gets them from its names, or else from the order of its rows.
    id_source: Literal["file", "name", "name_and_place", "row"] = "file"
    #: The pack whose sites its place names are, so that a county can stand in for missing coordinates.
    gazetteer: str | None = None
    #: Anyone may see it, and make projects of it.
    public: bool = False
    title: Text | None = None
    credit: Text | None = None
    #: The columns to cluster by unless told otherwise, where not all will do.
    traits: list[str] = []

    @model_validator(mode="before")
    @classmethod
    def _from_earlier_stores(cls, stored: Any) -> Any:
        """Reads the flag that stores kept while the one gazetteer was the shipped pack's."""
        if isinstance(stored, dict) and "in_jilin" in stored:
            stored = dict(stored)
            stored["gazetteer"] = "maize" if stored.pop("in_jilin") else None
        return stored

    def of(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    @property
    def key(self) -> Column:
        return next(column for column in self.columns if column.role == "id")


@dataclass(frozen=True, eq=False)
class DepotTable:
    """A table of depots, or of other things to cluster: its layout and its rows."""

    layout: Layout
    #: By header: floats or text, with blanks as missing values.
    rows: pd.DataFrame

    def texts(self, role: Role) -> list[Any]:
        """The column with this role, with None for blanks."""
        if column := self.layout.of(role):
            return cells_of(self.rows[column.header]).tolist()
        return [None] * len(self.rows)

    def numbers(self, role: Role) -> np.ndarray:
        column = self.layout.of(role)
        return (
            self.rows[column.header].to_numpy(float, copy=True) if column else np.full(len(self.rows), np.nan)
        )


def cells_of(column: "pd.Series[Any]") -> np.ndarray:
    """A column as Python's own values, with None for blanks."""
    return np.where(column.isna(), np.array(None), column.to_numpy(dtype=object))


def find_column(columns: Collection[Column], typed: str) -> Column:
    """The column that a user names by its header, its id or its label."""
    for spelling in (str, fold):
        for names in (lambda c: [c.header], lambda c: [c.id], lambda c: [c.label.en, c.label.zh]):
            found = [c for c in columns if spelling(typed.strip()) in map(spelling, names(c))]
            if len(found) == 1:
                return found[0]
    by_name = NameIndex((name, c.id) for c in columns for name in (c.header, c.id, c.label.en, c.label.zh))
    if len(ids := by_name.exact(typed)) == 1:
        return next(column for column in columns if column.id in ids)
    raise Refusal(say("column_unknown", typed=typed, choices=listed(column.header for column in columns)))


def _snake_case(text: str) -> str:
    """Lower-case words without accents, joined by underscores. Chinese stays in the script that was typed."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKD", text))
    letters = "".join(letter for letter in spaced if not unicodedata.combining(letter))
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", letters.casefold())))


def new_id(text: str, used: Iterable[str]) -> str:
    """An id for a column, which the rule language takes and which is not among those `used`."""
    stem = "".join(c for c in _snake_case(text) if f"a{c}".isidentifier())[:60]
    stem = re.sub("_+", "_", stem).strip("_")
    stem = stem if stem[:1].isalpha() and stem.isidentifier() else f"column_{stem}".strip("_")
    taken, id_, count = {*used, *_TAKEN, *keyword.kwlist}, stem, 1
    while id_ in taken:
        id_, count = f"{stem}_{count}", count + 1
    return id_


def checked_name(typed: str) -> str:
    """A typed name of a table or project, as it is stored. Letter case does not count, as in SQLite."""
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if not _NAME.fullmatch(name):
        raise Refusal(say("name_unusable", typed=typed))
    return name
