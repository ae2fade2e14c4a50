"""What mining a project finds. Figures are in their original units; classes are numbered from 1."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..pack.schema import DepotWeightSpec
from ..wording import Text
from .methods import FitDetails
from .scaling import Scaling
from .tables.columns import Column, Record, Subject


class Spread(Record):
    """A figure within one class, over the members that have it. `low` and `high` are the quartiles."""

    known: int
    mean: float
    least: float
    low: float
    median: float
    high: float
    most: float


class Tier(Record):
    """One class."""

    number: int
    #: The name that the miner gave. `Project.name_of` has the one to show.
    name: Text
    size: int
    outliers: int
    #: Its share of the column `Result.tonnage`.
    tonnage_share: float | None
    #: By column id. A figure that no member has is left out.
    figures: dict[str, Spread]
    #: How many members have each value of each category, commonest first.
    categories: dict[str, dict[str, int]]
    #: For each numeric indicator, how far the class's mean lies from that of all rows, in standard
    #: deviations.
    standing: dict[str, float]
    #: The ids of the members nearest its centre.
    typical: list[str]
    #: Members by region, most first.
    regions: dict[str, int]
    #: The mean overlap (Jaccard) with its best match when resamples are clustered, at the last full fit.
    stability: float
    #: The mean of its members', if the method gives any.
    confidence: float | None = None


class Influence(Record):
    """How far the classes differ on one column."""

    column: str
    #: Whether it is an indicator, or only describes the classes.
    decides: bool
    #: ANOVA's F, or chi-square for a category. None where classes do not vary within.
    statistic: float | None
    #: From 0 to 1: eta squared, or the square of Cramér's V for a category.
    effect: float


class Condition(Record):
    """One test of a class rule.

    `low <= figure < high`; or a category that is, or with `negated` is not, one of `values`.
    """

    column: str
    low: float | None = None
    high: float | None = None
    values: list[str] = []
    negated: bool = False

    def holds(self, rows: pd.DataFrame) -> np.ndarray:
        """Marks the rows that pass the test. A blank does not."""
        cells = rows[self.column]
        if self.values:
            return (cells.notna() & (cells.isin(self.values) != self.negated)).to_numpy()
        low, high = -np.inf if self.low is None else self.low, np.inf if self.high is None else self.high
        return (cells.to_numpy() >= low) & (cells.to_numpy() < high)


class ClassRule(Record):
    id: str
    tier: int
    conditions: list[Condition]
    #: How many rows meet it, and how many of those the clustering puts in its class.
    rows: int = 0
    right: int = 0
    #: The share of its class that it covers.
    coverage: float = 0
    #: The share of its rows that rules made without them put where the clustering does.
    agreement: float = 0

    def matches(self, rows: pd.DataFrame) -> np.ndarray:
        return np.logical_and.reduce([np.ones(len(rows), bool), *(c.holds(rows) for c in self.conditions)])


def tiers_by_rule(rules: list[ClassRule], rows: pd.DataFrame) -> np.ndarray:
    """Each row's class by the rules, of which at most one applies; 0 if a figure that they need is blank."""
    return sum((rule.tier * rule.matches(rows) for rule in rules), np.zeros(len(rows), dtype=int))


class Leaf(Record):
    """A small group of rows of one class, at the foot of the merge tree."""

    tier: int
    size: int
    #: For each numeric indicator: how many rows have it, and their sum.
    known: dict[str, int]
    sums: dict[str, float]


class MergeTree(Record):
    """How small groups of rows merge into ever larger ones. Undoing the last k - 1 gives the classes."""

    leaves: list[Leaf]
    #: In order. Leaves are nodes 0 to n - 1, and merge i makes node n + i.
    merges: list[tuple[int, int]]
    #: The share of all variation that lies within groups: among the leaves, and after each merge.
    floor: float
    losses: list[float]


class Clarity(Record):
    """The silhouette, and what the same method gets on data without classes, at the last full fit."""

    silhouette: float
    chance: float
    clear: bool


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    name: str
    before: int | None
    after: int | None
    edited: bool = False


Refit = Literal[
    "first",
    "asked",
    "settings",
    "weights",
    "method",
    "triggers",
    "many_changes",
    "worse_fit",
    "class_emptied",
    "constraints",
]


class Changes(Record):
    """What the last mining changed. As stored, each list is cut short; `counts` has their whole lengths."""

    #: Why all was fitted anew; None for an incremental update.
    refit: Refit | None
    counts: dict[str, int]
    added: list[Move] = []
    removed: list[Move] = []
    changed: list[Move] = []
    moved: list[Move] = []
    #: The classes are no longer the same ones, so their numbers have a new meaning.
    regrouped: bool = False


class Result(Record):
    mined: str
    subject: Subject
    #: How many members are the template's made-up depots.
    made_up: int
    credit: Text | None
    #: By id: the indicators, the columns that ratios are made of, and those that describe.
    columns: dict[str, Column]
    #: The ids of the indicators, in the order of the settings.
    indicators: list[str]
    #: The numerator and denominator of each indicator that is a ratio.
    ratios: dict[str, tuple[str, str]]
    #: The column whose total is shared among the classes: the capacity, or failing that a volume.
    tonnage: str | None
    #: Labels for regions and localities, where they have any.
    places: dict[str, Text]
    #: The gazetteer's names for the whole province. Results stored without them were all mined for Jilin.
    province: list[str] = ["吉林", "Jilin"]
    tiers: list[Tier]
    #: Greatest effect first.
    influences: list[Influence]
    rules: list[ClassRule]
    #: The share of held-out rows that the rules put where the clustering does.
    agreement: float
    clarity: Clarity
    #: The silhouette of each number of classes that was tried.
    scores: dict[int, float]
    account: FitDetails = FitDetails()
    tree: MergeTree
    scaling: Scaling
    #: The pack's default weights as they were at the fit, where that was recorded.
    role_weights: dict[str, DepotWeightSpec] | None = None
    #: A new row belongs to the class of the nearest of these points.
    prototypes: list[list[float]]
    prototype_tiers: list[int]
    #: The miner's own summaries, for the next update.
    state: dict[str, Any]
    changes: Changes

    @property
    def inputs(self) -> list[str]:
        """The table's columns that the indicators are, or are made of."""
        return list(dict.fromkeys(part for id_ in self.indicators for part in self.ratios.get(id_, [id_])))


def with_ratios(rows: pd.DataFrame, ratios: dict[str, tuple[str, str]]) -> pd.DataFrame:
    """Adds a column for each ratio. A ratio over zero is blank."""
    return rows.assign(
        **{id_: rows[top] / rows[bottom].where(rows[bottom] != 0) for id_, (top, bottom) in ratios.items()}
    )
