"""Reads answers as users type them, and writes them back for links and for reading."""

import unicodedata
from collections.abc import Iterable
from operator import gt, lt

from .errors import Mistake, Refusal
from .names import find_place, find_variety, nearest
from .pack import Answers, Pack, Question
from .values import Measure, Type, Value, fold, read, show_with_units, spell, split_list
from .wording import Text, listed, say

MAX_LENGTH = 300
UNKNOWN = "unknown"

_UNKNOWN = {UNKNOWN, "?", "idontknow", "dontknow", "不知道", "不清楚"}
_NONE = {"", "none", "no", "无", "没有", "都没有"}


def read_answer(pack: Pack, question: Question, typed: str, unit: Measure | None = None) -> Value:
    """The answer's value, or None for "I don't know". A Refusal offers the nearest valid answers.

    A number that names no unit is in `unit`, or else in the question's own.
    """
    label = pack.label(question.id)
    if len(typed) > MAX_LENGTH:
        raise Refusal(say("answer_too_long", label=label, limit=MAX_LENGTH))
    if fold(typed) in _UNKNOWN:
        return None
    if question.spec.type == "place":
        return find_place(pack, typed)
    if question.spec.type == "variety":
        return find_variety(pack, typed)
    if question.type.kind == "choices" and fold(typed) in _NONE:
        return ()
    try:
        value = _in_base_unit(question.type, typed, unit)
    except Mistake:
        raise Refusal(_expected(question, label, typed)) from None
    for limit, beyond, key in ((question.lowest, lt, "too_low"), (question.highest, gt, "too_high")):
        if limit is not None and beyond(value, limit):
            shown = {"limit": show_with_units(question.type, limit), "typed": typed, "label": label}
            raise Refusal(say(f"{question.type.kind}_{key}", **shown))
    return value


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _in_base_unit(type_: Type, typed: str, unit: Measure | None) -> Value:
    text = _plain(typed)
    factors = {_plain(word): m.factor for m in type_.measures for word in (m.name.en, m.name.zh, *m.words)}
    factors |= {"": unit.factor} if unit else {}
    for word in sorted(factors, key=len, reverse=True):
        if text.endswith(word):
            return round(read(type_, text.removesuffix(word)) / factors[word], 6)
    return read(type_, typed)


def _expected(question: Question, label: Text, typed: str) -> Text:
    scale = question.type.scale
    if scale is None:
        ends = [show_with_units(question.type, end) for end in (question.lowest, question.highest)]
        bounded = None not in (question.lowest, question.highest)
        span = say("between", low=ends[0], high=ends[1]) if bounded else ""
        return say(f"expected_{question.type.kind}", label=label, typed=typed, span=span)
    wrong = next((part for part in split_list(typed) if fold(part) not in scale.spellings), typed)
    near = nearest(fold(wrong), {spelling: [option] for spelling, option in scale.spellings.items()})
    options = [say("aside", main=o, aside=scale.options[o]) for o in dict.fromkeys([*near, *scale.options])]
    return say("expected_option", label=label, typed=wrong, choices=listed(options))


def find_question(pack: Pack, typed: str) -> Question:
    ids = {fold(id_): [id_] for id_ in pack.questions}
    if fold(typed) not in ids:
        choices = dict.fromkeys([*nearest(fold(typed), ids), *pack.questions])
        raise Refusal(say("question_unknown", typed=typed, choices=listed(choices)))
    return pack.questions[typed if typed in pack.questions else ids[fold(typed)][0]]


def read_answers(pack: Pack, pairs: Iterable[tuple[str, str]]) -> dict[str, Value]:
    """Answers from question ids and typed values. Lists given twice add up; otherwise the last one stands."""
    answers: dict[str, Value] = {}
    for id_, typed in pairs:
        question = find_question(pack, id_)
        value, earlier = read_answer(pack, question, typed), answers.get(question.id)
        if isinstance(earlier, tuple) and question.type.scale:
            value = question.type.scale.in_order(earlier + (value or ()))
        answers[question.id] = value
    return answers


def answered(pack: Pack, answers: Answers, id_: str, value: Value) -> dict[str, Value]:
    """The answers with one given or changed. Only a confirmation of the old value goes with it."""
    stale = {q.id for q in pack.questions.values() if q.spec.confirms == id_ and answers.get(id_) != value}
    return {key: answer for key, answer in {**answers, id_: value}.items() if key not in stale}


def spell_answer(value: Value) -> str:
    return UNKNOWN if value is None else spell(value) or "none"


def show_answer(question: Question, value: Value) -> Text:
    return say("dont_know") if value is None else show_with_units(question.type, value)


def show_option(question: Question, value: Value) -> Text:
    """An answer as it is offered."""
    return say("none_of_these") if value == () else show_answer(question, value)


def show_answers(pack: Pack, answers: Answers) -> Text:
    shown = ((pack.label(id_), show_answer(pack.questions[id_], value)) for id_, value in answers.items())
    return listed((say("labelled", label=label, value=value) for label, value in shown), en="; ", zh="；")
