"""Rules, and the cases that test them."""

from typing import Literal

from pydantic import Field

from .scalars import Share, Source, Spec, Words

VERBS = ("conclude", "compute", "derive", "require", "exclude", "prefer", "demote", "caution", "advise")
#: Keys that only some verbs take.
KEYS_OF_VERBS = {
    "for": ("derive", "advise"),
    "topic": ("advise",),
    "weight": ("prefer",),
    "wish": ("require", "exclude"),
    "passed": ("require", "exclude"),
    "missing": ("require", "exclude"),
    "if_all": ("caution",),
}


class Evidence(Spec):
    """What a mined rule rests on."""

    rows: int
    support: Share
    confidence: Share
    lift: float
    accuracy: Share


class RuleSpec(Spec):
    when: Source | None = None
    conclude: dict[str, Source] | None = Field(None, min_length=1)
    compute: dict[str, Source] | None = Field(None, min_length=1)
    derive: dict[str, Source] | None = Field(None, min_length=1)
    require: Source | None = None
    exclude: Source | None = None
    prefer: Source | None = None
    demote: Source | None = None
    caution: Source | None = None
    advise: Words | None = None
    only_for: Source | None = Field(None, alias="for")
    topic: Literal["planting", "warning", "pattern"] = "planting"
    priority: int = 0
    weight: float = 1
    wish: bool = False
    because: Words | None = None
    passed: Words | None = None
    missing: Words | None = None
    if_all: Words | None = None
    basis: str = ""
    evidence: Evidence | None = None


class CaseSpec(Spec):
    answers: dict[str, Source] = {}
    never: list[Source] = []
    offers: list[Source] = []
    spares: dict[str, list[Source]] = {}
    order: list[Source] = []
    at_least: int | None = None
    at_most: int | None = None
    facts: dict[str, Source] = {}
    fires: list[str] = []
    silent: list[str] = []
    says: dict[str, list[str]] = {}
    asks: str | None = None
