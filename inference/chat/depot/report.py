"""The chat about a project as JSON. Users' scripts depend on these keys: add to them, and change none."""

from pydantic import Field

from ....knowledge.wording import Language, paragraph
from ...advice.report import (
    Answered,
    Facts,
    Given,
    JsonModel,
    Notice,
    Offer,
    Option,
    Reply,
    Taken,
    Understood,
    Unknown,
    Unread,
    Version,
    known,
    plain,
)
from ...depots.guide import Guide
from ...depots.report import (
    Agreement,
    ClassNumber,
    ClassRule,
    MadeUp,
    MemberRow,
    Tier,
    member_report,
    notice_of,
)
from .answers import reply_to
from .state import DepotTurn, sentences_of


class Ask(JsonModel):
    id: str = Field(description="The key to answer it under.")
    text: str
    options: list[Option]


class Step(JsonModel):
    number: ClassNumber
    figures: dict[str, Given] = Field(serialization_alias="set")


class RegionClass(JsonModel):
    number: ClassNumber
    size: int
    ids: list[str]


class Doubt(JsonModel):
    text: str


class ProjectChat(JsonModel):
    """For a project."""

    pack: str
    version: Version
    answers: Answered
    unknown: Unknown
    understood: Taken
    unread: Unread
    facts: Facts
    reply: Reply
    question: Ask | None
    shortlist: list[Offer] = Field(description="Always empty.")
    number: int | None = Field(
        serialization_alias="class",
        description="The class that was asked about, or that the depot is or would be in.",
    )
    rule: ClassRule | None
    disagrees: bool = Field(
        description="Whether the short rule gives another class than the clustering, "
        "whose class is the one that counts."
    )
    depot: MemberRow | None
    move_up: list[Step]
    region: list[RegionClass]
    warnings: list[Doubt]
    classes: list[Tier]
    rules: list[ClassRule]
    agreement: Agreement
    made_up: MadeUp
    notice: Notice


def chat_report(guide: Guide, turn: DepotTurn, language: Language) -> ProjectChat:
    inquiry, reply = turn.inquiry, reply_to(guide, turn.inquiry)
    project, placing, ask = guide.project, reply.placing, reply.ask
    values, rule = placing.reasoning.values if placing else {}, placing.rule if placing else None
    return ProjectChat(
        pack=project.settings.name,
        version=guide.adviser.version,
        answers=inquiry.spelt() | known(inquiry.figures),
        unknown=[id_ for id_, value in inquiry.figures.items() if value is None],
        understood=[
            Understood(question=id_, value=plain(value), text=text[language])
            for id_, (value, text) in turn.understood.items()
        ],
        unread=list(turn.unread),
        facts=known({id_: value for id_, value in values.items() if id_ not in project.result.inputs}),
        reply=paragraph(sentences_of(guide, turn, reply))[language],
        question=ask and Ask(id=ask.id, text=ask.text[language], options=Option.each(ask.options, language)),
        shortlist=[],
        number=reply.tier,
        rule=rule and ClassRule.of(project, rule, language),
        disagrees=bool(rule and reply.tier and rule.tier != reply.tier),
        depot=member_report(guide.member(inquiry.member)) if inquiry.member else None,
        move_up=[
            Step(number=step.tier, figures={id_: plain(value) for id_, value in step.figures.items()})
            for step in reply.steps
        ],
        region=[
            RegionClass(number=tier, size=len(ids), ids=list(ids)) for tier, ids in reply.members.items()
        ],
        warnings=[Doubt(text=text[language]) for text in reply.warnings],
        classes=Tier.each(project, language),
        rules=[ClassRule.of(project, each, language) for each in project.result.rules],
        agreement=project.result.agreement,
        made_up=project.result.made_up > 0,
        notice=notice_of(project, language),
    )
