"""Turns the mentions of a clause into claims about the field. What may mean something else is a `perhaps`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ....knowledge.language.types import Value
from ....knowledge.pack.words import Sense
from ....knowledge.text.units import converted
from ..tokens import joined
from .amounts import is_relative
from .clauses import Clause
from .context import Context
from .hearsay import Hearsay
from .mentions import Mention
from .negation import Polarity

Kind = Literal["is", "is_not", "perhaps", "unknown", "rough"]


@dataclass(frozen=True)
class Claim:
    """What a message says of one question."""

    question: str
    #: `is` one of the values; `is_not` it; `perhaps` one of them, or any; `unknown`; or `rough`, of a figure.
    kind: Kind
    values: tuple[Value, ...]
    typed: str
    #: The roles in its clause that bear on it, such as `correct`; or `asked`, `wished`, `plain`,
    #: `no_unit`, `odd_unit`, `relative`, `province` and `needs_region`.
    marks: frozenset[str] = frozenset()
    #: Where its token stands in its clause.
    at: int = 0

    def doubted(self) -> "Claim":
        return replace(self, kind="perhaps") if self.kind == "is" else self


def claims_in(
    clause: Clause, mentions: list[Mention], polarities: list[Polarity], context: Context
) -> Iterator[Claim]:
    """The claim of each mention, unless it is only asked or is about someone else."""
    marks = {
        role
        for role in ("suppose", "correct", "total", "also", "only", "but", "field_at", "remove", "same_field")
        if clause.under(role)
    }
    for index, (mention, polarity) in enumerate(zip(mentions, polarities, strict=True)):
        hearsay = Hearsay(clause, mentions, index, polarity, context)
        if hearsay.owner == "other" or not (claim := _claim(clause, mention, polarity, hearsay, context)):
            continue
        if clause.has("remove"):
            yield replace(
                claim,
                kind="is_not",
                values=claim.values if mention.sense.value else (),
                marks=frozenset(marks),
            )
            continue
        if hearsay.only_asked and "suppose" not in marks:
            continue
        if hearsay.long_ago and hearsay.asks_about == "history" and context.kind(claim.question) == "choice":
            continue  # 前年是豆子 (beans two years ago) is not last year's crop
        if _may_be_another_measure(clause, mention, hearsay, context):
            claim = replace(claim, kind="rough", values=(), marks=frozenset(["relative"]))
        if hearsay.wished and (claim.kind == "is_not" or claim.values == ((),)):
            claim = replace(claim, kind="perhaps", values=tuple(filter(None, claim.values)))
        modes = {"asked": hearsay.wonders, "wished": hearsay.wished, "plain": hearsay.is_plain}
        own = {mark for mark, holds in modes.items() if holds}
        yield replace(
            claim.doubted() if hearsay.in_doubt else claim, marks=frozenset(marks | own | claim.marks)
        )


def _may_be_another_measure(clause: Clause, mention: Mention, hearsay: Hearsay, context: Context) -> bool:
    """Whether a figure is a difference, or a height amid other words with no name to it."""
    sense, at = mention.sense, mention.at
    if sense.role not in ("figure", "number", "date"):
        return False
    if is_relative(clause, at) or (sense.role == "figure" and hearsay.directly("adds")):
        return True
    unnamed = sense.strength == "in_context" and context.pack.questions[sense.question or ""].spec.of_place
    alone = all(clause.links(each) for each in range(len(clause.tokens)) if each != at)
    return bool(unnamed) and (clause.under("than") or not alone)


def _claim(
    clause: Clause, mention: Mention, polarity: Polarity, hearsay: Hearsay, context: Context
) -> Claim | None:
    sense, typed = mention.sense, clause.tokens[mention.at].text
    if sense.role == "variety":
        return _grown(clause, mention, polarity, hearsay, context)
    if sense.question is None or sense.role == "unrated":
        return None
    question = context.pack.questions[sense.question]

    def claim(kind: Kind, *values: Value) -> Claim:
        return Claim(question.id, kind, values, typed, at=mention.at)

    if sense.role == "odd_unit":
        with_unit = joined(clause.tokens[mention.at : mention.at + 1 + clause.unknown(mention.at + 1)])
        return replace(claim("rough"), typed=with_unit, marks=frozenset(["odd_unit"]))
    # 除了乌米都没有 (none but smut) affirms it, and 除了乌米都有 (all but smut) gets the question.
    excepted = isinstance(sense.value, tuple) and hearsay.directly("except") and not hearsay.directly("not")
    all_others = (
        polarity is Polarity.STRESSED and clause.beside(mention.at, 1, "both") and not clause.has("also")
    )
    if excepted and all_others:
        return claim("perhaps")
    denied = polarity in (Polarity.DENIED, Polarity.SLIGHT) and not excepted
    if polarity is Polarity.UNKNOWN:
        whole = sense.role == "topic" or question.spec.type == "yes_no"
        return claim("unknown") if whole and sense.strength != "vague" else claim("perhaps")
    if sense.role == "topic":
        if not denied:
            return None if clause.has("why_ask") else claim("perhaps")
        everything = question.spec.type == "choices" and sense.strength != "vague"
        return claim("is", ()) if everything and not clause.has("else", "except") else None
    values = _values(sense, context)
    if denied and sense.strength != "vague":
        if polarity is Polarity.SLIGHT and question.spec.type == "yes_no":
            return claim("perhaps")
        return claim("is_not", *values) if sense.denied is None else claim("is", sense.denied)
    if denied:
        return None
    return _affirmed(sense, claim("is", *values))


def _affirmed(sense: Sense, claim: Claim) -> Claim:
    """The claim of a mention that is not denied, weakened where the word itself does not settle it."""
    if sense.role == "province":
        return replace(claim, kind="perhaps", values=(), marks=frozenset(["province"]))
    if not claim.values:
        return replace(claim, kind="rough")
    if sense.role == "number" and len(claim.values) > 1:
        return replace(claim, kind="perhaps", marks=frozenset(["no_unit"]))
    if sense.role == "place" and sense.strength == "in_context":
        return replace(claim, kind="perhaps", marks=frozenset(["needs_region"]))
    unsure = sense.strength == "vague" or (sense.role == "figure" and sense.strength == "in_context")
    return claim.doubted() if unsure or (len(claim.values) > 1 and sense.role != "place") else claim


def _values(sense: Sense, context: Context) -> tuple[Value, ...]:
    """Each answer that a sense may stand for. A bare number has one for each of its question's units."""
    question = context.pack.questions[sense.question or ""]
    match sense.role:
        case "place":
            return tuple(sorted(sense.value))
        case "date":
            return tuple(filter(question.allows, sense.value)) or sense.value[:1]
        case "number" if sense.value is not None:
            factors = [measure.factor for measure in question.type.measures] or [1]
            return tuple(converted(sense.value, 1 / factor) for factor in factors)
        case "answer" if sense.strength == "vague" and isinstance(sense.value, tuple):
            return tuple((option,) for option in sense.value)
    return () if sense.value is None else (sense.value,)


def _grown(
    clause: Clause, mention: Mention, polarity: Polarity, hearsay: Hearsay, context: Context
) -> Claim | None:
    """The claim that a variety was grown before: only if the user says so, or was just asked."""
    question = next((q.id for q in context.pack.questions.values() if q.spec.type == "variety"), None)
    of_growing = clause.has("grow", "grown") or any(t.plays("topic") for t in clause.tokens[: mention.at])
    grown = hearsay.year == "past" and (
        of_growing or not clause.has("can", "asking", "why", "about", "compare")
    )
    grown = grown or (
        hearsay.year is None
        and (
            hearsay.directly("grown")
            or (clause.plays(mention.at + 1, "grown") and clause.plays(mention.at + 2, "other_figure"))
        )
    )
    replying = context.is_open(question) and not clause.has("can", "why", "about", "compare", "plan")
    if question is None or not (grown or replying) or not mention.sense.value or polarity is Polarity.UNKNOWN:
        return None
    values, typed = tuple(sorted(mention.sense.value)), clause.tokens[mention.at].text
    sure = len(values) == 1 and mention.sense.strength == "say"
    kind = "is_not" if polarity is Polarity.DENIED else "is" if sure else "perhaps"
    return Claim(question, kind, values, typed, at=mention.at)


@dataclass(frozen=True)
class ParsedClause:
    """A clause with all that was read in it."""

    clause: Clause
    mentions: list[Mention]
    polarities: list[Polarity]
    claims: list[Claim]
    #: Whether it describes a seed. What it says of the seed is not among its mentions and claims.
    of_a_seed: bool = False

    def only_tells(self, start: int = 0, end: int | None = None) -> bool:
        """Whether these tokens are all mentions of the field, or words that link them."""
        told = {mention.at for mention in self.mentions if mention.sense.role != "variety"}
        return all(at in told or self.clause.links(at) for at in range(len(self.clause.tokens))[start:end])
