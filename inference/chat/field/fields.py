"""Takes a message as about one field, so that no field gets another's answers."""

from dataclasses import dataclass, replace
from itertools import pairwise

from ....knowledge.pack.answers import show_answers
from ....knowledge.pack.model import Answers, Pack
from ....knowledge.pack.words import Sense
from ....knowledge.text.spelling import language_of
from ....knowledge.wording import Language, Text, say
from ..tokens import Token
from .claims import Claim
from .clauses import CONTENT, Clause
from .context import Context
from .field_changes import FieldChange, changes_in, is_someones_field, places_of
from .quoting import as_typed, quoted
from .reading import Reading, read_clauses
from .state import Doubt

#: What a word says only about the change of field: 还有 adds to no area, and "what about" supposes nothing.
_OF_THE_CHANGE = ("adds", "also", "suppose", "instead", "else", "ordinal", "restart", "about", "except")


@dataclass(frozen=True)
class OneField:
    """What a message says of the field that it is taken to be about."""

    reading: Reading
    #: Whether that is another field than the one advised on so far.
    afresh: bool = False
    #: The question back about what it says of any other.
    doubt: Doubt | None = None


def one_field(reading: Reading, context: Context, answers: Answers, message: str) -> OneField:
    """The present field if the message tells anything new of it, and otherwise the first other one."""
    if _states(reading, "same_field") or not (changes := changes_in(reading, context, answers)):
        return OneField(reading)
    pack = context.pack
    edges = [FieldChange(0, 0, back=True), *changes, FieldChange(len(reading.parts), 0)]
    pieces = [(start, _between(reading.clauses, start, end)) for start, end in pairwise(edges)]
    shared = [
        p.clause for p in reading.parts[changes[-1].clause + 1 :] if p.clause.has("both") and places_of([p])
    ]  # 都在德惠
    own = read_clauses(context, [*(c for start, clauses in pieces if start.back for c in clauses), *shared])
    others = [(start, clauses) for start, clauses in pieces if clauses and not start.back]
    while len(others) > 1 and not any(_afresh(pack, others[0][1]).claims):  # 还有一块地，另一块在敦化
        others[:2] = [(others[0][0], [*others[0][1], *others[1][1]])]
    (change, clauses), *more = others
    new, rest = _afresh(pack, clauses), [clause for _, each in more for clause in each]
    news = {claim.question for claim in own.claims if answers.get(claim.question) not in claim.values}
    if _is_said_of_the_new(news, new, answers):
        new = _afresh(pack, [*own.clauses, *clauses])
    elif news:
        return OneField(own, doubt=_which_field([*clauses, *rest], message))
    elif answers and not change.sure:
        ask = _which_field if change.away or _is_no_patch(new, clauses[0], pack) else _patch_or_field
        return OneField(own, doubt=ask([*clauses, *rest], message))
    if _states(new, "same_place") and not places_of(new.parts):
        new = _at_the_same_place(new, answers)
    return OneField(new, afresh=True, doubt=_which_field(rest, message) if rest else None)


def _states(reading: Reading, role: str) -> bool:
    """Whether a word of this role stands in it without a denial."""
    return any(
        token.plays(role) and not clause.beside(at, -1, "not")
        for clause in reading.clauses
        for at, token in enumerate(clause.tokens)
    )


def _is_said_of_the_new(news: set[str], new: Reading, answers: Answers) -> bool:
    """敦化，还有一块地 gives the place first, and 海拔600米，这是另一块地 says last which field it is."""
    if news == {new.place_question}:
        return not places_of(new.parts)
    return bool(news and answers) and not any(new.claims) and new.clauses[0].has("be", "this_field", "this")


def _is_no_patch(new: Reading, opening: Clause, pack: Pack) -> bool:
    """Someone else's land cannot be part of this field, nor can 还有一块 (a piece more) at its own height."""
    apart = any(pack.questions[claim.question].spec.of_place for claim in new.claims)
    return opening.has("other", "for_someone") or (apart and opening.has("another_field"))


def _at_the_same_place(new: Reading, answers: Answers) -> Reading:
    if not (new.place_question and (place := answers.get(new.place_question))):
        return new
    first, *rest = new.parts
    claims = [Claim(new.place_question, "is", (place,), ""), *first.claims]
    return replace(new, parts=[replace(first, claims=claims), *rest])


def _between(clauses: list[Clause], start: FieldChange, end: FieldChange) -> list[Clause]:
    def tokens(index: int) -> tuple[Token, ...]:
        first = start.at if index == start.clause else 0
        return clauses[index].tokens[first : end.at if index == end.clause else None]

    indexes = range(start.clause, min(end.clause + 1, len(clauses)))
    return [replace(clauses[index], tokens=kept) for index in indexes if (kept := tokens(index))]


def _afresh(pack: Pack, clauses: list[Clause]) -> Reading:
    """Reads the clauses as a first message. Whoever's field it is, it is now the one that is advised on."""
    first_told = next((index for index, clause in enumerate(clauses) if clause.has(*CONTENT)), 0)
    placed = clauses[first_told].under("other") and clauses[first_told].has("place")  # 她家在长岭
    theirs = (
        placed
        or any(
            is_someones_field(clauses[i:], at) for i, c in enumerate(clauses) for at in range(len(c.tokens))
        )
        or clauses[0].has("other")
    )

    def own(token: Token, opening: bool) -> Token:
        if theirs and token.plays("other"):
            return replace(token, senses=(Sense("mine"),))
        if opening and token.plays(*_OF_THE_CHANGE):
            return replace(
                token, senses=(*(s for s in token.senses if s.role not in _OF_THE_CHANGE), Sense("filler"))
            )
        return token

    dropped = {"suppose", "other"} if theirs else {"suppose"}
    opened = [
        Clause(tuple(own(token, index <= first_told) for token in clause.tokens), clause.carried - dropped)
        for index, clause in enumerate(clauses)
    ]
    return read_clauses(Context(pack, pack.questions.get(pack.place_question or "")), opened)


def _said(key: str, text: str, language: Language) -> str:
    return say("said_and", first=say(key), second=text)[language]


def _same_or_another(text: Text, same: str, another: str, labels: tuple[str, str]) -> Doubt:
    replies: dict[str, str] = dict.fromkeys(("another_field", "that_field", "plots"), another)
    replies |= dict.fromkeys(("same_field", "this_field", "one_field", "correct"), same)
    return Doubt(
        None, text, {same: say(labels[0]), another: say(labels[1])}, replies=replies, between_fields=True
    )


def _text(clauses: list[Clause], message: str) -> str:
    comma = {"zh": "，", "en": ", "}[language_of(message)]
    return as_typed(comma.join(clause.text for clause in clauses), message)


def _which_field(clauses: list[Clause], message: str) -> Doubt:
    language = language_of(message)
    text = _text(clauses, message)
    same, another = say("said_same_field")[language], _said("said_another_field", text, language)
    asking = say("heard_which_field", typed=quoted(text, message))
    return _same_or_another(asking, same, another, ("option_this_field", "option_that_field"))


def _patch_or_field(clauses: list[Clause], message: str) -> Doubt:
    language = language_of(message)
    text, keys = _text(clauses, message), ("said_same_field", "said_another_field")
    same, another = (_said(key, text, language) for key in keys)
    return _same_or_another(say("heard_patch_or_field", typed=quoted(text, message)), same, another, keys)


def is_it_the_same(pack: Pack, kept: Answers, message: str) -> Doubt:
    """After a new place that was not said to be a correction. `kept` is what the field would inherit."""
    language, keys = language_of(message), ("said_same_field", "said_another_field")
    same, another = say(keys[0])[language], _said(keys[1], message, language)
    doubt = _same_or_another(
        say("heard_is_it_the_same", answers=show_answers(pack, kept)), same, another, keys
    )
    return replace(doubt, replies={**doubt.replies, "yes": same, "no": another}, between_fields=False)
