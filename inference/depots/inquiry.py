"""What a user has asked about a project, as typed in a command or carried by a link."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import isnan
from typing import Literal, get_args

from ...knowledge.depots.lookup import find_tier
from ...knowledge.depots.project import member_label
from ...knowledge.depots.tables.columns import find_column
from ...knowledge.errors import Refusal
from ...knowledge.language.types import Value
from ...knowledge.pack.answers import MAX_LENGTH, read_answer, show_answer, spell_answer
from ...knowledge.pack.model import Answers, Pack, Question
from ...knowledge.spreadsheets import Column, numbers
from ...knowledge.text.quantities import read_quantity
from ...knowledge.text.spelling import fold
from ...knowledge.wording import Text, listed, say
from .guide import Guide

Topic = Literal["classes", "class", "depot", "move_up", "region", "new"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
#: The ids that every project takes, beside those of its figures.
SUBJECTS = ("topic", "class", "depot", "region")
#: The ids of words that got a question back, and of its answer, which is another id and value as ID=VALUE.
UNCLEAR, MEANING = "unclear", "meaning"

_ALSO = {"tier": "class", "id": "depot", "name": "depot", "row": "depot", "variety": "depot"}


@dataclass(frozen=True)
class Inquiry:
    """A question about a project: its topic, and the class, member, region or figures that it is about."""

    topic: Topic = "classes"
    tier: int | None = None
    member: str | None = None
    region: str | None = None
    #: Of a new depot; or, with a member, in place of its own.
    figures: Answers = field(default_factory=dict)
    #: A name or figure that could mean several things, until the user says which.
    unclear: str | None = None

    def spelt(self) -> dict[str, str]:
        """The subjects, as `read_inquiry` takes them back."""
        values = self.topic, self.tier, self.member, self.region, self.unclear
        subjects = zip((*SUBJECTS, UNCLEAR), values, strict=True)
        return {id_: spell_answer(value) for id_, value in subjects if value is not None}


def topics_of(guide: Guide) -> dict[Topic, Text]:
    """The questions that this project can answer."""
    project = guide.project
    keys: dict[Topic, str] = {
        topic: f"topic_{topic}" for topic in TOPICS if topic != "region" or project.result.tiers[0].regions
    }
    keys["move_up"] = "topic_move_up" if project.ranked else "topic_move"
    return {topic: project.say(key) for topic, key in keys.items()}


def question_for(guide: Guide, id_: str) -> Question | None:
    """The question for the figure with this id, header or label; None for a subject such as `class`."""
    result, key = guide.project.result, fold(id_)
    if key in (*SUBJECTS, *_ALSO) or (key in (UNCLEAR, MEANING) and id_ not in result.inputs):
        return None
    try:
        return guide.adviser.pack.questions[find_column([result.columns[i] for i in result.inputs], id_).id]
    except Refusal:
        raise Refusal(
            say("question_unknown", typed=id_, choices=listed([*SUBJECTS, *result.inputs]))
        ) from None


def answering(guide: Guide, inquiry: Inquiry, id_: str, typed: str) -> Inquiry:
    """The inquiry with one more answer, which also sets the topic unless the present one takes it."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(say("answer_too_long", label=id_, limit=MAX_LENGTH))
    if question := question_for(guide, id_):
        value = read_figure(guide, question.id, typed)
        return replace(inquiry, topic="new", figures={**inquiry.figures, question.id: value})
    match _ALSO.get(fold(id_), fold(id_)):
        case "topic":
            if not (topic := {fold(topic): topic for topic in TOPICS}.get(fold(typed))):
                raise Refusal(say("expected_option", label="topic", typed=typed, choices=listed(TOPICS)))
            return replace(inquiry, topic=topic)
        case "class":
            topic = inquiry.topic if inquiry.region else "class"
            return replace(inquiry, topic=topic, tier=find_tier(guide.project, typed))
        case "depot":
            topic = inquiry.topic if inquiry.topic in ("move_up", "new") else "depot"
            return replace(inquiry, topic=topic, member=guide.members.find(typed, guide.offered))
        case "region":
            return replace(inquiry, topic="region", region=guide.places.find(typed))
        case "unclear":
            return replace(inquiry, unclear=typed.strip() or None)
    meant, _, value = typed.partition("=")
    return answering(guide, replace(inquiry, unclear=None), meant, value)


def read_figure(guide: Guide, id_: str, typed: str) -> Value:
    """Reads a typed value of one column. A number may be written as in a table: 3.5万吨 (35,000 t)."""
    pack, column = guide.adviser.pack, guide.project.result.columns[id_]
    quantity = read_quantity(typed)
    # A lone cell would make 20 of 20.000, which may be 20,000. `read_answer` refuses it and names both.
    if pack.questions[id_].type.kind == "number" and not (quantity and len(quantity.marks) > 1):
        found = numbers(Column(id_, id_, column.unit.zh, [typed.strip()]))
        if not (found.bad or found.doubt or isnan(found.values[0])) and found.unit == column.unit.zh:
            typed = spell_answer(float(found.values[0]))
        elif found.bad and column.unit.en and typed.strip()[:1].isdigit():
            raise Refusal(say("figure_in_unit", label=column.label, typed=typed, unit=column.unit))
    return read_answer(pack, pack.questions[id_], typed)


def read_inquiry(guide: Guide, pairs: Iterable[tuple[str, str]]) -> Inquiry:
    inquiry = Inquiry()
    for id_, typed in in_order(pairs):
        inquiry = answering(guide, inquiry, id_, typed)
    return inquiry


def in_order(pairs: Iterable[tuple[str, Value]]) -> list[tuple[str, Value]]:
    """A topic that is named stands, wherever it comes; only the answer to a question back follows it."""
    return sorted(pairs, key=lambda pair: (fold(pair[0]) == MEANING, fold(pair[0]) == "topic"))


def parts_of(guide: Guide, inquiry: Inquiry) -> dict[str, tuple[Value, Text]]:
    """The parts of an inquiry by id, each with its value and its words."""
    project, pack, id_ = guide.project, guide.adviser.pack, inquiry.member
    parts: dict[str, tuple[Value, Text]] = {}
    if inquiry.topic == "new" and id_:
        parts["topic"] = inquiry.topic, say("depot_what_if")
    elif not (inquiry.unclear and inquiry.topic == "classes"):
        parts["topic"] = inquiry.topic, topics_of(guide).get(inquiry.topic, say("topic_region"))
    if inquiry.tier:
        parts["class"] = str(inquiry.tier), project.label_of(inquiry.tier)
    if id_:
        parts["depot"] = id_, member_label(id_, guide.member(id_)["name"])
    if inquiry.region:
        parts["region"] = inquiry.region, project.place(inquiry.region)
    for key, value in inquiry.figures.items():
        parts[key] = value, figure_told(pack, key, value)
    return parts


def figure_told(pack: Pack, id_: str, value: Value) -> Text:
    return say("labelled", label=pack.label(id_), value=show_answer(pack.questions[id_], value))


def replay_inquiry(guide: Guide, query: Mapping[str, str], figures: Answers) -> tuple[Inquiry, list[Text]]:
    """A link's inquiry today, and why any part of it no longer holds; that part is asked again."""
    inquiry, notices = Inquiry("new" if figures else "classes", figures=figures), []
    for id_ in (UNCLEAR, *reversed(SUBJECTS)):
        try:
            inquiry = answering(guide, inquiry, id_, query[id_]) if id_ in query else inquiry
        except Refusal as refusal:
            notices.append(say("link_topic_gone") if id_ == "topic" else refusal.text)
    if inquiry.tier and query.get("v", version := str(guide.adviser.version)) != version:
        notices.append(say("link_remined"))
    return inquiry, notices
