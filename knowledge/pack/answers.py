"""Reads answers as users type them, and writes them back for links and for reading."""

import re
from collections.abc import Iterable
from contextlib import suppress
from math import isclose
from operator import gt, lt

from ..errors import Mistake, Refusal
from ..language.types import Measure, Value, read, show_with_units, spell, split_list
from ..text.name_index import NameIndex
from ..text.numerals import NUMERAL, read_numeral
from ..text.spelling import fold
from ..wording import Text, listed, say, verbatim
from .model import Answers, Pack, Question
from .names import find_variety
from .site_names import find_place
from .words import common_words, senses_about, senses_of, spelling_of

MAX_LENGTH = 300
UNKNOWN = "unknown"

_UNKNOWN = {UNKNOWN, "?", "idontknow", "dontknow", "不知道", "不清楚"}
_NONE = {"", "none", "no", "无", "没有", "都没有"}
_WITH_UNIT = re.compile(rf"((?>{NUMERAL.pattern})) ?(\D.*)")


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
        value = _read(pack, question, typed, unit)
    except Mistake:
        raise Refusal(_expected(question, label, typed)) from None
    if refusal := out_of_range(pack, question, value, typed):
        raise Refusal(refusal)
    return value


def out_of_range(pack: Pack, question: Question, value: Value, typed: str) -> Text | None:
    for limit, beyond, key in ((question.lowest, lt, "too_low"), (question.highest, gt, "too_high")):
        if limit is not None and beyond(value, limit):
            shown = {"limit": show_with_units(question.type, limit), "typed": typed}
            return say(f"{question.type.kind}_{key}", label=pack.label(question.id), **shown)
    if _is_in_a_larger_unit(pack, question, value):
        return say(
            "heard_unit_unknown", label=pack.label(question.id), typed=typed, units=unit_names(question)
        )
    return None


def _is_in_a_larger_unit(pack: Pack, question: Question, value: Value) -> bool:
    """Whether a question of one unit got a fraction that would fit in a larger, as an elevation of 0.9."""
    if not isinstance(value, float) or value.is_integer() or len(question.type.measures) != 1:
        return False
    larger = (size for size in unit_sizes(pack, question).values() if size > 1)
    return question.highest is not None and any(question.allows(value * size) for size in larger)


def _read(pack: Pack, question: Question, typed: str, unit: Measure | None) -> Value:
    """As a rule file spells it, or else in the pack's `words`."""
    type_, text = question.type, spelling_of(typed)
    if type_.kind == "number":
        return _in_base_unit(pack, question, text, unit)
    with suppress(Mistake):
        return read(type_, typed)
    answers = senses_about(pack, question, "answer")
    if text in answers:
        return answers[text].value
    if type_.kind == "choices" and type_.scale:
        parts = split_list(re.sub(r"[/+]|(?<![a-z]) | (?![a-z])", ",", text))
        return type_.scale.in_order(
            option
            for part in parts
            for option in (answers[part].value if part in answers else read(type_, part))
        )
    return read(type_, NUMERAL.sub(lambda found: _in_digits(found[0]), text))


def _in_digits(numeral: str) -> str:
    return numeral if numeral.isascii() or (number := read_numeral(numeral)) is None else spell(number)


def _in_base_unit(pack: Pack, question: Question, text: str, unit: Measure | None) -> float:
    sizes = unit_sizes(pack, question)
    if (found := _WITH_UNIT.fullmatch(text)) and (other := measure_named(pack, question, found[2])):
        sizes |= {found[2]: sizes.get(found[2]) or 1 / other.factor}
    named = [word for word in sizes if text.removesuffix("半").endswith(word)]
    word = max(named, key=len, default="")
    half = 0.5 if word and text.endswith("半") else 0
    figure = text.removesuffix(f"{word}半" if half else word).strip()
    number = read(question.type, _in_digits(figure)) + half
    return round(number * sizes[word], 6) if word else round(number / unit.factor, 6) if unit else number


def unit_sizes(pack: Pack, question: Question) -> dict[str, float]:
    """How many of the question's own units each of the pack's words for a unit is."""
    return {word: sense.value for word, sense in senses_about(pack, question, "unit").items()}


def measure_named(pack: Pack, question: Question, unit: str) -> Measure | None:
    """One of the pack's units for the question, or another of the same kind, such as kilometres."""
    units = unit_sizes(pack, question)
    if (size := units.get(spelling_of(unit))) is None:
        from ..spreadsheets import unit_factor  # its package takes a quarter of a second to load

        size = next(
            (each / factor for word, each in units.items() if (factor := unit_factor(word, unit))), None
        )
    if size is None:
        return None
    own = (measure for measure in question.type.measures if isclose(measure.factor * size, 1, rel_tol=1e-6))
    return next(own, Measure(verbatim(unit), 1 / size))


def unit_names(question: Question) -> Text:
    return listed((measure.name for measure in question.type.measures), en=" or ", zh="或")


def span_of(question: Question) -> Text:
    """The range of its answers in words; empty unless it has both ends."""
    if None in (ends := (question.lowest, question.highest)):
        return verbatim("")
    low, high = (show_with_units(question.type, end) for end in ends)
    return say("between", low=low, high=high)


def _expected(question: Question, label: Text, typed: str) -> Text:
    scale = question.type.scale
    if question.type.measures and (found := _WITH_UNIT.fullmatch(spelling_of(typed))) and found[2].isalpha():
        return say("heard_unit_unknown", label=label, typed=typed, units=unit_names(question))
    if scale is None:
        return say(f"expected_{question.type.kind}", label=label, typed=typed, span=span_of(question))
    wrong = next((part for part in split_list(typed) if fold(part) not in scale.spellings), typed)
    near = NameIndex(scale.spellings.items()).nearest(wrong)
    options = [say("aside", main=o, aside=scale.options[o]) for o in dict.fromkeys([*near, *scale.options])]
    return say("expected_option", label=label, typed=wrong, choices=listed(options))


def find_question(pack: Pack, typed: str) -> Question:
    if typed in pack.questions:
        return pack.questions[typed]
    ids = NameIndex((id_, id_) for id_ in pack.questions)
    if len(found := ids.exact(typed)) != 1:
        choices = dict.fromkeys([*ids.nearest(typed), *pack.questions])
        raise Refusal(say("question_unknown", typed=typed, choices=listed(choices)))
    return pack.questions[min(found)]


def question_named(pack: Pack, text: str) -> Question | None:
    """The one question that a heading names: by its id, label or wording, or by the pack's words for it."""
    for question in pack.questions.values():
        label, ask = pack.label(question.id), question.spec.ask
        if fold(text) in map(fold, (question.id, label.en, label.zh, ask.en, ask.zh)):
            return question
    word = re.sub("|".join(common_words()["whether"]), "", spelling_of(text)).strip(" ?")
    senses = [sense for sense in senses_of(pack).get(word, ()) if sense.strength == "say"]
    named = {sense.question for sense in senses if sense.role == "topic" or sense.value is True}
    return pack.questions[named.pop() or ""] if len(named) == 1 else None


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
    """The answers with one given or changed, less what confirmed it before or held only at the old place."""
    moves = id_ == pack.place_question and is_another_place(pack, answers.get(id_), value)
    gone = {q.id for q in pack.questions.values() if moves and q.spec.of_place} - {id_}
    changed = gone | ({id_} if answers.get(id_) != value else set())
    gone |= {q.id for q in pack.questions.values() if q.spec.confirms in changed}
    return {key: answer for key, answer in {**answers, id_: value}.items() if key not in gone}


def is_another_place(pack: Pack, old: Value, new: Value) -> bool:
    """False for a first place, and between a site and the one that it lies in."""
    parents = pack.sites.parents if pack.sites else {}
    return (
        old is not None
        and new != old
        and (new is None or not (parents.get(new) == old or parents.get(old) == new))
    )


def dropped_with_place(pack: Pack, answers: Answers, place: Value) -> list[str]:
    """The questions whose answers go when the place becomes this one."""
    kept = answered(pack, answers, pack.place_question or "", place)
    return [id_ for id_, value in answers.items() if id_ not in kept and value is not None]


def show_dropped(pack: Pack, ids: Iterable[str]) -> list[Text]:
    """The line that says what went with the old place, if anything did."""
    labels = [pack.label(id_) for id_ in dict.fromkeys(ids) if id_ in pack.questions]
    return [say("heard_dropped", labels=listed(labels))] if labels else []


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
