"""A project's classes as JSON. Users' scripts depend on these keys: add to them, and change none."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, cast

from pydantic import ConfigDict, Field, WrapValidator, with_config
from typing_extensions import TypedDict  # pydantic refuses that of Python 3.11

from ...knowledge.depots import results
from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.results import Influence, Move, Refit, Spread
from ...knowledge.depots.tables.columns import Subject
from ...knowledge.language.types import Value
from ...knowledge.wording import Language
from ..advice.report import JsonModel, Notice, plain

#: `class` is a keyword of Python's, so the models call it `number`.
ClassNumber = Annotated[int, Field(serialization_alias="class")]
MadeUp = Annotated[bool, Field(description="Whether any member is one of the template's made-up depots.")]
ClassCount = Annotated[int, Field(description="The number of classes.")]
Agreement = Annotated[
    float,
    Field(description="The share of held-out members that the short rules put where the clustering does."),
]

Member = TypedDict(
    "Member",
    {
        "id": str,
        "name": str | None,
        "region": str | None,
        "locality": str | None,
        "lat": float | None,
        "lon": float | None,
        "class": int,
        "outlier": bool,
    },
)
Member.__doc__ = "Its figures are further keys, by column id."
with_config(ConfigDict(extra="allow"))(Member)
#: Not validated, as that would move the figures from their place in the row.
MemberRow = Annotated[Member, WrapValidator(lambda row, _: row)]


def member_report(row: Mapping[str, Value]) -> Member:
    """A row of `Project.members`, less the columns that only the miner reads."""
    keys = {"tier": "class", CONFIDENCE: "confidence"}
    hidden = ("micro", "rule_tier", "fitted_row")
    return cast(Member, {keys.get(key, key): plain(cell) for key, cell in row.items() if key not in hidden})


class Tier(JsonModel):
    number: ClassNumber
    name: str
    size: int
    outliers: int
    tonnage_share: float | None
    figures: dict[str, Spread]
    categories: dict[str, dict[str, int]]
    typical: list[str]
    regions: dict[str, int]
    stability: float
    confidence: float | None

    @classmethod
    def each(cls, project: Project, language: Language) -> list[Self]:
        stored = cls.model_fields.keys() - {"name"}
        return [
            cls(name=project.name_of(tier.number)[language], **{key: getattr(tier, key) for key in stored})
            for tier in project.result.tiers
        ]


class Condition(JsonModel):
    """`low` <= the figure < `high`; or a category that is, or with `negated` is not, one of `values`."""

    column: str
    low: float | None = None
    high: float | None = None
    values: list[str] = Field(default=[])
    negated: bool = False


class ClassRule(JsonModel):
    id: str
    rows: int
    coverage: float
    agreement: float
    number: ClassNumber
    text: str
    conditions: list[Condition]

    @classmethod
    def of(cls, project: Project, rule: results.ClassRule, language: Language) -> Self:
        return cls(
            id=rule.id,
            rows=rule.rows,
            coverage=rule.coverage,
            agreement=rule.agreement,
            number=rule.tier,
            text=project.rule_text(rule)[language],
            conditions=[Condition(**each.model_dump(exclude_defaults=True)) for each in rule.conditions],
        )


class ClassesReport(JsonModel):
    """A project's classes, and how they were found."""

    rows: int
    subject: Subject
    method: str
    account: dict[str, Any] = Field(description="How the method came to these classes.")
    stability: float
    k: ClassCount
    columns: list[str]
    weights: dict[str, float]
    describing: list[str]
    classes: list[Tier]
    influence: list[Influence]
    rules: list[ClassRule]
    agreement: Agreement
    silhouette: float
    chance: float
    clear: bool
    scores: dict[int, float]
    made_up: MadeUp
    notice: Notice


def notice_of(project: Project, language: Language) -> str | None:
    """The warning that its rows are made up, or else the credit for them."""
    notice = project.notice or project.result.credit
    return notice[language] if notice else None


def classes_report(project: Project, language: Language) -> ClassesReport:
    result, weights = project.result, project.result.scaling.weights
    return ClassesReport(
        rows=len(project.members),
        subject=result.subject,
        method=(project.method == "auto" and result.account.choice) or project.method,
        account=result.account.model_dump(mode="json"),
        stability=sum(tier.stability for tier in result.tiers) / len(result.tiers),
        k=len(result.tiers),
        columns=[result.columns[id_].header for id_ in result.indicators if id_ in weights],
        weights=weights,
        describing=[result.columns[id_].header for id_ in project.settings.describe],
        classes=Tier.each(project, language),
        influence=result.influences,
        rules=[ClassRule.of(project, rule, language) for rule in result.rules],
        agreement=result.agreement,
        silhouette=result.clarity.silhouette,
        chance=result.clarity.chance,
        clear=result.clarity.clear,
        scores=result.scores,
        made_up=result.made_up > 0,
        notice=notice_of(project, language),
    )


class ChangesReport(JsonModel):
    """What the last mining changed: how many rows of each kind, and in `changes` the rows themselves."""

    mode: str
    refit_reason: Refit | None
    regrouped: bool
    added: int
    removed: int
    changed: int
    moved: int
    changes: dict[str, list[Move]]


def changes_report(project: Project, *, changed: bool) -> ChangesReport:
    changes = project.result.changes
    rows = {
        kind: getattr(changes, kind) if changed else [] for kind in ("added", "removed", "changed", "moved")
    }
    return ChangesReport(
        mode="none" if not changed else "refit" if changes.refit else "incremental",
        refit_reason=changes.refit if changed else None,
        regrouped=changed and changes.regrouped,
        changes=rows,
        **{kind: len(moves) for kind, moves in rows.items()},
    )
