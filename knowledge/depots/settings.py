"""What a clustering project is: everything needed to repeat it."""

from collections.abc import Set
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from ..wording import Text
from .methods import USUAL_LINKAGE, Choice, MethodName, Tuning
from .tables.columns import Record, Subject

Scaler = Literal["auto", "log", "z", "range", "none"]
Distance = Literal["euclidean", "manhattan", "gower"]
Outliers = Literal["cap", "flag", "off"]

MAX_CLASSES = 100


class Indicator(Record):
    """A column, or the ratio of two, by id."""

    column: str
    per: str | None = None
    #: Multiplies its scaled values. None leaves it to the column's role.
    weight: Annotated[float, Field(gt=0, le=1000)] | None = None


class Settings(Record):
    name: str
    table: str
    title: Text | None = None
    public: bool = False
    #: A condition in the rule language; only the rows for which it is true take part.
    filter: str = ""
    indicators: list[Indicator]
    #: Columns that are profiled but decide nothing.
    describe: list[str] = []
    #: The table's columns when these settings were made; mining mentions any that came later.
    columns_seen: list[str] = []
    scaling: Scaler
    distance: Distance = "euclidean"
    method: MethodName = "auto"
    tuning: Tuning = Tuning()
    k: Annotated[int, Field(ge=1, le=MAX_CLASSES)] | None = None
    outliers: Outliers
    together: list[list[str]] = []
    apart: list[list[str]] = []
    least_size: Annotated[int, Field(ge=1)] = 1
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    #: The names that staff gave, by class number.
    class_names: dict[int, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _without_retired(cls, stored: Any) -> Any:
        """Drops the field that settings had under schema 2 of the store."""
        return {k: v for k, v in stored.items() if k != "from_page"} if isinstance(stored, dict) else stored

    @property
    def constrained(self) -> bool:
        return bool(self.together or self.apart or self.least_size > 1)

    def settled(self, subject: Subject) -> tuple[MethodName, Choice | None]:
        """The method that runs and, where the settings alone tell `auto` which that is, the reason."""
        if self.method != "auto":
            return self.method, None
        if self.distance != "euclidean":
            return USUAL_LINKAGE, "distance"
        if self.constrained or any(each.weight not in (None, 1) for each in self.indicators):
            return "kmeans", "demands"
        return ("kmeans", "tiers") if subject == "depots" else ("auto", None)

    def without(self, columns: Set[str]) -> "Settings":
        indicators = [each for each in self.indicators if columns.isdisjoint((each.column, each.per))]
        describe = [id_ for id_ in self.describe if id_ not in columns]
        return self.model_copy(update={"indicators": indicators, "describe": describe})

    def fits_like(self, other: "Settings") -> bool:
        """Whether both give the same classes."""
        looks = {"title", "public", "class_names", "columns_seen"}
        return self.model_dump(exclude=looks) == other.model_dump(exclude=looks)
