"""A mined project, and the words for its parts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor, log10

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..language.types import Value, figure
from ..wording import Text, listed, say, verbatim
from .methods import MethodName
from .results import ClassRule, Condition, Result
from .settings import Settings
from .tables.columns import FIGURES, Column
from .tables.gazetteer import Gazetteer

#: The type of the members' text columns.
TEXT_CELLS = pd.StringDtype("pyarrow")
#: The members' column of vote shares or fuzzy memberships. No column's id has a space.
CONFIDENCE = "class confidence"


def among(cells: pd.Series, wanted: Sequence[str | None]) -> np.ndarray:
    """Marks the cells that are among the values. It is faster than `isin`, which converts each value."""
    return np.asarray(pc.is_in(pa.array(cells), pa.array(wanted, pa.large_string())))  # pyright: ignore[reportAttributeAccessIssue]


def amount(number: float) -> str:
    """A figure as people read it: whole from 100 up, and to three significant digits below."""
    return figure(number, max(0, 2 - floor(log10(abs(number))))) if number else "0"


def percent(share: float) -> str:
    """Words a share as a percentage, which is 0% or 100% only if the share really is."""
    return "<1%" if 0 < share < 0.005 else "99%" if 0.995 <= share < 1 else f"{share:.0%}"


def with_unit(column: Column, shown: str | Text) -> Text:
    text = (
        listed([shown, "%"], en="", zh="")
        if column.unit.zh == "%"
        else say("quantity", number=shown, unit=column.unit)
    )
    return Text(text.en.strip(), text.zh.strip())


def member_label(id_: str, name: object) -> Text:
    """Names a member, with its id, since names repeat."""
    return say("aside", main=name, aside=id_) if isinstance(name, str) and name not in id_ else verbatim(id_)


@dataclass(frozen=True, eq=False)
class Project:
    settings: Settings
    result: Result
    #: The rows as they were mined: id, name, region, locality, lat, lon, position (as `locate` gives it),
    #: tier, rule_tier (0 where no rule applies), outlier, micro, and each of `result.columns` by its id.
    #: Once stored they also have fitted_row: the place at the last full fit, or -1 for later rows.
    #: Some methods add CONFIDENCE.
    members: pd.DataFrame

    @property
    def title(self) -> Text:
        return self.settings.title or verbatim(self.settings.name)

    @property
    def method(self) -> MethodName:
        """The method that ran. It is `auto` only if that chose from the rows."""
        return self.settings.settled(self.result.subject)[0]

    @property
    def notice(self) -> Text | None:
        """What must be said wherever its rows show."""
        count = self.result.made_up
        return (
            say("made_up" if count == len(self.members) else "some_made_up", count=count) if count else None
        )

    @property
    def ranked(self) -> bool:
        """Whether a lower number is a higher tier."""
        return self.result.subject == "depots" and bool(self.result.scaling.axes)

    @property
    def has_positions(self) -> bool:
        return bool(self.members["lat"].notna().any())

    @property
    def guessed(self) -> np.ndarray:
        """The members that have no indicator recorded."""
        return self.members[self.result.indicators].isna().all(axis=1).to_numpy()

    def say(self, key: str, /, **parts: object) -> Text:
        """A sentence in which {one} and {many} are this project's things: depots, varieties or rows."""
        subject = self.result.subject
        one, many = say(f"one_of_{subject}"), say(f"many_{subject}")
        text = say(key, one=one, many=many, **parts)
        counted = {many.en: one.en, "classes": "class"}
        return Text(
            re.sub(rf"(?<![\d,.])1 ({many.en}|classes)\b", lambda found: f"1 {counted[found[1]]}", text.en),
            text.zh,
        )

    def name_of(self, tier: int) -> Text:
        given = self.settings.class_names.get(tier)
        return verbatim(given) if given else self.result.tiers[tier - 1].name

    def label_of(self, tier: int) -> Text:
        """Words a class's number and name, such as "Class 1 (Large)"."""
        return say("class_label", number=tier, name=self.name_of(tier))

    def place(self, name: str) -> Text:
        return self.result.places.get(name) or verbatim(name)

    def placed_by(self, gazetteer: Gazetteer) -> "Project":
        """The project with each county under its one name, which earlier releases did not store."""
        members = gazetteer.with_proper_names(self.members)
        # Localities are labelled afresh, as those releases gave a township its county's label.
        localities = set(members["locality"].dropna().unique()) - set(members["region"].dropna().unique())
        kept = {name: label for name, label in self.result.places.items() if name not in localities}
        result = self.result.model_copy(update={"places": gazetteer.labels(members) | kept})
        return replace(self, result=result, members=members)

    def members_in(self, place: str) -> pd.DataFrame:
        """The members in a region or else a locality, which may be given as `LOCALITY / REGION`."""

        def at(column: str, name: str) -> np.ndarray:
            return (self.members[column].str.lower() == name.lower()).fillna(False).to_numpy(bool)

        town, _, region = place.rpartition(" / ")
        choices = at("region", place), at("locality", place), at("locality", town) & at("region", region)
        return self.members.loc[next((here for here in choices if here.any()), choices[0])]

    def shown(self, column: str, value: Value) -> Text:
        """A value of one of `result.columns`, with its unit."""
        held = self.result.columns[column]
        if pd.isna(value):
            return say("not_recorded")
        if held.role not in FIGURES:
            return held.option(value)
        return with_unit(held, amount(value) if column in self.result.ratios else _exactly(value))

    def condition_text(self, condition: Condition) -> Text:
        column, low, high = self.result.columns[condition.column], condition.low, condition.high
        if condition.values:
            values = listed(map(column.option, condition.values), en=" or ", zh="或")
            return say(
                "condition_is_not" if condition.negated else "condition_is", label=column.label, values=values
            )
        key = "condition_under" if low is None else "condition_from" if high is None else "condition_between"
        ends = {
            end: with_unit(column, _exactly(at))
            for end, at in (("low", low), ("high", high))
            if at is not None
        }
        return say(key, label=column.label, **ends)

    def rule_text(self, rule: ClassRule) -> Text:
        """Words a class rule's conditions as a phrase."""
        phrases = list(map(self.condition_text, rule.conditions)) or [say("condition_none")]
        return listed(phrases, en=", and ", zh="，且")

    def nearest_tiers(self, rows: pd.DataFrame) -> np.ndarray:
        """Where the clustering would put rows that have the indicators' columns."""
        result = self.result
        return np.array(result.prototype_tiers)[result.scaling.nearest(rows, result.prototypes)]


def _exactly(number: float) -> str:
    return figure(number, max(2, 5 - floor(log10(abs(number))))) if number else "0"
