"""Short replies to the open question: 有, 没有, 不知道, 第二个."""

from collections.abc import Mapping
from typing import Literal

from ....knowledge.language.types import Value
from ....knowledge.pack.words import spelling_of
from ....knowledge.wording import Text
from ..short_replies import bare_numbers, option_at, options_labelled
from .clauses import Clause
from .reading import Reading
from .state import Doubt

Reply = Literal["yes", "no", "slight", "unknown"]

_IN_A_REPLY = (
    "filler", "be", "yes", "no", "not", "slight", "much", "have", "dont_know", "mine", "past", "now",
    "thanks", "greeting", "this", "these", "asking", "some",
)  # fmt: skip
_OWN = ("mine", "here", "ground", "plan")


def reply_in(clause: Clause) -> Reply | None:
    """Of a clause that mentions nothing else."""
    if clause.has("dont_know") and clause.noise <= 2 and not clause.has("recommend", "off_topic", "correct"):
        return "unknown"
    if clause.has("faults") and clause.plays(0, "yes"):  # 有就好了
        return "slight"
    if not all(token.plays(*_IN_A_REPLY) for token in clause.tokens):
        return None
    if any(
        token.plays("asking") and not token.plays("filler") and token.text != "?" for token in clause.tokens
    ):
        return None
    if any(token.plays("slight") and not token.plays("no") for token in clause.tokens):
        return "slight"
    denials = sum(token.plays("no", "not", "slight") for token in clause.tokens)
    if denials:
        return "no" if denials == 1 or all(t.plays("no") for t in clause.tokens if t.plays("not")) else None
    return "yes" if clause.has("yes", "much") else None


def ordinals_in(clauses: list[Clause]) -> list[int]:
    """From 1; the last is -1. One that is denied is left out."""
    return [
        sense.value
        for clause in clauses
        for at, token in enumerate(clause.tokens)
        if (sense := token.sense("ordinal")) and not clause.beside(at, -1, "not")
    ]


def message_chosen(doubt: Doubt, reading: Reading, message: str) -> str | None:
    """The option that a short reply picks, where each option is a message: 第二个, 是种子的, 不是同一块."""
    options = list(doubt.options)
    if named := options_labelled(doubt.options, message):
        return named[0]
    if any(claim.values for claim in reading.claims) or (reading.seed and reading.seed.said):
        return None
    places = bare_numbers(message) or ordinals_in(reading.clauses)
    if len(places) == 1 and (option := option_at(options, places[0])):
        return option
    meant = [
        options[options.index(option) - clause.beside(at, -1, "not")]
        for role, option in doubt.replies.items()
        for clause in reading.clauses
        for at, token in enumerate(clause.tokens)
        if token.plays(role)
        and role not in ("yes", "no")
        and (role not in _OWN or _only_says_whose(clause))
        and not clause.has("recommend", "why", "can", "about")
    ]
    short = {doubt.replies.get(reply_in(clause) or "") for clause in reading.clauses}
    return meant[0] if meant else short.pop() if len(short) == 1 else None


def _only_says_whose(clause: Clause) -> bool:
    """我地里的 (my field's) does, but not 我买的 (I bought it) or 我也不知道 (I do not know)."""
    return all(clause.links(at) or clause.plays(at, *_OWN) for at in range(len(clause.tokens)))


def labels_holding(options: Mapping[Value, Text], message: str) -> list[Value]:
    """The options in whose labels the whole message stands, as 吉单 does in 吉单668."""
    part = spelling_of(message).strip(" .。!的")
    telling = len(part) > 2 * part.isascii() and len(options) > 1
    return [v for v, label in options.items() if telling and part in spelling_of(f"{label.en} {label.zh}")]
