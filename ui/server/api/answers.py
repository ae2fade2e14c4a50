"""Reads answers that come as JSON values."""

from math import isfinite

from ....knowledge.errors import Refusal
from ....knowledge.language.types import Value
from ....knowledge.pack.answers import read_answer, spell_answer
from ....knowledge.pack.model import Pack, Question
from ....knowledge.wording import say

#: No figure or code has more digits, and a float holds all up to here.
_LARGEST = 10**15


def as_typed(value: object, kind: str) -> str:
    """The value as `--set` would take it, if a question of this kind takes such a value."""
    match value:
        case None:
            return spell_answer(None)
        case str():
            if any("\ud800" <= letter <= "\udfff" for letter in value):
                raise Refusal(say("api_not_unicode", field=say("api_the_value")))
            return value
        case bool():
            if kind == "yes_no":
                return spell_answer(value)
        case int() | float() if kind not in ("yes_no", "date", "choices"):
            if abs(value) >= _LARGEST or not isfinite(value):
                raise Refusal(say("api_not_finite"))
            if kind == "number" or value == int(value):
                return spell_answer(float(value))
    raise Refusal(say("api_takes", wanted=say(f"api_takes_{kind}")))


def read_value(pack: Pack, question: Question, value: object) -> Value:
    scale = question.type.scale
    if not (scale and isinstance(value, list) and question.spec.type == "choices"):
        return read_answer(pack, question, as_typed(value, question.spec.type))
    parts = [
        read_answer(pack, question, as_typed(item, "choices")) if isinstance(item, str) else None
        for item in value
    ]
    if None in parts or (() in parts and any(parts)):
        raise Refusal(say("api_takes", wanted=say("api_takes_choices")))
    return scale.in_order(option for part in parts for option in part or ())
