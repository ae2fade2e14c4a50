"""What rules can read: tables, columns, scales, units, lookups, facts and questions."""

from typing import Literal

from pydantic import Field

from ...language.types import Kind
from .scalars import Options, Source, Spec, Words


class TableSpec(Spec):
    of: Literal["variety", "site"]
    key: str
    joined: bool = False
    mined: bool = False
    name: str | None = None
    name_en: str | None = None
    region: str | None = None
    suffixes: list[str] = []
    prefixes: list[str] = []
    aliases: dict[str, Source] = {}
    parent: str | None = None
    parent_digits: int | None = Field(default=None, ge=1)
    inner_suffixes: list[str] = []


class ScaleSpec(Spec):
    options: Options
    ordered: bool = False


class MeasureSpec(Spec):
    name: Words
    offered_as: Words | None = None
    factor: float = Field(1, gt=0)
    digits: int = Field(2, ge=-6, le=6)
    words: list[str] = []


class UnitSpec(Spec):
    measures: list[MeasureSpec] = Field(min_length=1)


class LookupSpec(Spec):
    keys: str
    gives: str | None = None
    values: dict[str, Source]
    label: Words | None = None
    basis: str = ""


class _Declared(Spec):
    scale: str | None = None
    options: Options | None = None
    ordered: bool = False
    unit: str | None = None
    label: Words | None = None


class FactSpec(_Declared):
    type: Kind
    default: Source | None = None
    mined: bool = False


class ColumnSpec(_Declared):
    type: Kind
    mined: bool = False
    binding: bool = False
    estimate: str | None = None
    min: float | None = None
    max: float | None = None
    not_above: str | None = None
    gap: float = Field(default=0, ge=0)
    above_parent: float | None = Field(default=None, gt=0)
    given_with: str | None = None
    lowers: float = Field(default=0, ge=0)


class AbsentSpec(Spec):
    names: list[str]


class QuestionSpec(_Declared):
    type: Literal["yes_no", "choice", "choices", "number", "place", "date", "variety"]
    ask: Words
    why: Words | None = None
    when: Source | None = None
    prompt: Source | None = None
    asked: Literal["first", "by_effect", "last", "on_request"] = "by_effect"
    confirms: str | None = None
    of_place: bool = True
    min: Source | None = None
    max: Source | None = None
    offer: list[Source] = []
    trials: list[Source] = Field([], alias="try")
    assume: Source | None = None
    assumed: Words | None = None
    relax: Words | None = None
