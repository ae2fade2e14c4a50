"""What to mine, what was found, and what engineers decided about it."""

from typing import Literal

from pydantic import Field

from .rules import RuleSpec
from .scalars import Source, Spec


class MiningSpec(Spec):
    """What to mine; docs/reference/rules.md explains each kind."""

    find: Literal["groups", "thresholds", "regions", "associations"]
    among: Source = "true"
    columns: list[str] = []
    per: str | None = None
    target: str | None = None
    estimate: str | None = None
    answer: str | None = None
    answer_per: str | None = None
    concludes: str | None = None
    approved: Source | None = None


class LikenessSpec(Spec):
    """A trait that counts towards how alike two varieties are, with its standard deviation if a number."""

    spread: float = Field(1, gt=0)


class MinedSpec(Spec):
    """Mined rules that stand or fall together, none of which runs from here."""

    rules: dict[str, RuleSpec]


ProposalKind = Literal["new", "change", "retirement", "figures"]


class VerdictSpec(Spec):
    verdict: Literal["accepted", "rejected"]
    kind: ProposalKind
    by: str
    date: str


class DecisionSpec(Spec):
    """What was decided about one finding; docs/reference/rules.md explains the keys."""

    verdicts: list[VerdictSpec] = []
    reopened: bool = False
    rules: dict[str, RuleSpec] = {}
    replaced: MinedSpec | None = None
    replaced_mined: MinedSpec | None = None
