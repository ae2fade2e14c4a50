"""The shapes of the API's responses, for its OpenAPI document. Any of them may gain keys."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from ....knowledge.depots.results import Influence, Spread
from ...actions.rights import Role

ANSWER_SCHEMA = {"type": ["string", "number", "boolean", "array", "null"], "items": {"type": "string"}}

Given = Annotated[Any, WithJsonSchema(ANSWER_SCHEMA)]
Version = Annotated[int, Field(description="The published version that answered.")]


class Shape(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Option(Shape):
    id: str
    """What to send as the answer."""
    text: str


class Refused(Shape):
    error: str
    """What is wrong, in the request's language."""
    field: str | None = Field(examples=["answers.county"])
    """The key, parameter or header at fault. Null only with status 503."""
    choices: list[Option]
    """For a name that fits nothing or several things: the nearest that are valid."""


class Me(Shape):
    name: str | None
    role: Role


class Note(Shape):
    rule: str
    """The id of the rule that says so."""
    text: str
    basis: str | None = None


class Gauge(Shape):
    have: float
    need: float


class Offer(Shape):
    name: str
    place: int
    """Varieties that are as good as each other share a place."""
    gauge: Gauge | None
    reasons: list[Note]
    cautions: list[Note]
    planting: list[Note]


class Verdict(Shape):
    name: str
    passes: bool
    text: str
    reasons: list[Note]
    substitutes: list[Offer]


class Assumption(Shape):
    question: str
    text: str


class Cause(Shape):
    questions: list[str]
    text: str
    relaxable: bool
    would_offer: list[str]


class Understood(Shape):
    question: str
    value: Given
    text: str


class Ask(Shape):
    id: str
    """The key to answer it under."""
    text: str
    options: list[Option]


class AskAboutField(Ask):
    type: str
    why: str
    rules: list[str]


class WhatIf(Shape):
    answers: dict[str, Given]
    passing: int
    shortlist: list[str]


class DepotReply(Shape):
    project: str
    """The project that answered. Name it as `pack` to go on."""
    reply: str


class Turn(Shape):
    pack: str
    version: Version
    answers: dict[str, Given]
    """What the user has said. Send it back, with `unknown`, to go on."""
    unknown: list[str]
    """The ids that were answered with "I don't know"."""
    understood: list[Understood]
    """What was taken from `say`."""
    unread: list[str]
    """What in `say` was not understood."""
    facts: dict[str, Any]
    """What the rules concluded."""
    reply: str
    """The whole answer as one paragraph."""
    notice: str | None
    """What must be shown with this data."""


class Advice(Turn):
    """For a crop."""

    assumed: list[Assumption]
    trace: list[Note]
    question: AskAboutField | None
    """Null when none is left that matters."""
    open_questions: list[str]
    passing: int
    shortlist: list[Offer]
    warnings: list[Note]
    advice: list[Note]
    mix: list[str]
    causes: list[Cause]
    """Why nothing passes, if nothing does."""
    grown_before: Verdict | None
    why_not: Verdict | None
    comparison: dict[str, Any] | None
    """Set when a message asks to compare varieties."""
    about: dict[str, Any] | None
    """Set when a message asks about one variety."""
    what_if: WhatIf | None
    """Set when a message supposes other answers, which are not kept."""
    depots: DepotReply | None
    """Set when a message asks about depots."""


class Tier(Shape):
    number: int = Field(alias="class")
    name: str
    size: int
    outliers: int
    tonnage_share: float | None
    figures: dict[str, Spread]
    categories: dict[str, dict[str, int]]
    typical: list[str]
    regions: dict[str, int]
    stability: float


class Condition(Shape):
    """`low` <= the figure < `high`; or a category that is, or with `negated` is not, one of `values`."""

    column: str
    low: float | None = None
    high: float | None = None
    values: list[str] = []
    negated: bool = False


class ClassRule(Shape):
    id: str
    number: int = Field(alias="class")
    text: str
    conditions: list[Condition]
    rows: int
    coverage: float
    agreement: float


class Member(Shape):
    """Its figures are further keys, by column id."""

    id: str
    name: str | None
    region: str | None
    locality: str | None
    lat: float | None
    lon: float | None
    number: int = Field(alias="class")
    outlier: bool


class Step(Shape):
    number: int = Field(alias="class")
    figures: dict[str, Given] = Field(alias="set")


class RegionClass(Shape):
    number: int = Field(alias="class")
    size: int
    ids: list[str]


class Doubt(Shape):
    text: str


class ProjectChat(Turn):
    """For a project."""

    question: Ask | None
    shortlist: list[Offer]
    """Always empty."""
    number: int | None = Field(alias="class")
    """The class that was asked about, or that the depot is or would be in."""
    rule: ClassRule | None
    disagrees: bool
    """Whether the short rule gives another class than the clustering, whose class is the one that counts."""
    depot: Member | None
    move_up: list[Step]
    region: list[RegionClass]
    warnings: list[Doubt]
    classes: list[Tier]
    rules: list[ClassRule]
    agreement: float
    made_up: bool


class PackName(Shape):
    name: str
    title: str
    kind: Literal["crop", "project"]


class Packs(Shape):
    packs: list[PackName]


class Question(Shape):
    id: str
    type: Literal["yes_no", "choice", "choices", "number", "place", "date", "variety", "name"]
    label: str
    text: str
    options: list[Option]
    unit: str | None
    """That of a bare number."""
    min: float | str | None
    max: float | str | None


class PackQuestions(PackName):
    version: Version
    questions: list[Question]


class Paged(Shape):
    total: int
    offset: int
    next: int | None
    """The `offset` of the next page; null on the last."""


class Variety(Shape):
    name: str
    values: dict[str, Any]
    """By column, in the pack's units. Null is "not recorded"."""
    barred: list[Note]
    """What rules it out on every field, such as a withdrawal."""


class Varieties(Paged):
    pack: str
    version: Version
    varieties: list[Variety]


class Trait(Shape):
    id: str
    label: str
    text: str
    recorded: bool
    """False for a blank, and for an estimate in its place."""


class VarietyProfile(Variety):
    pack: str
    version: Version
    traits: list[Trait]
    similar: list[str]


class Project(Shape):
    name: str
    title: str
    version: Version
    public: bool
    subject: Literal["depots", "varieties", "rows"]
    rows: int
    k: int
    """The number of classes."""
    made_up: bool
    """Whether any member is one of the template's made-up depots."""
    notice: str | None


class Projects(Shape):
    projects: list[Project]


class Classes(Project):
    method: str
    columns: list[str]
    weights: dict[str, float]
    classes: list[Tier]
    influence: list[Influence]
    rules: list[ClassRule]
    agreement: float
    """The share of held-out members that the short rules put where the clustering does."""
    stability: float
    clear: bool


class Members(Project, Paged):
    number: int = Field(alias="class")
    members: list[Member]
