"""The short replies of both chats: yes, no, don't know, the second one, back and start again.

Their words are in `data/words/replies.toml`. This module reads a message that says nothing else. A reply
inside a longer message, as in 不知道，种啥好 (don't know; what shall I grow?), is left to each grammar.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import product
from typing import TypeVar

from ...knowledge.text.numerals import english_in_digits, read_numeral
from ...knowledge.text.spelling import name_key, plain
from ...knowledge.text.word_lists import COMMON_WORDS, DEPOT_WORDS, REPLY_WORDS, phrases
from ...knowledge.wording import Text

Option = TypeVar("Option")

#: The number of the last option, however many there are.
LAST = -1
#: 没，有 (no... yes) is not 没有 (no).
_PAUSE = re.compile(r"\w\s*[,;.。!?]\W*\w")


class ReplyKind(StrEnum):
    """Each is also a role in the word lists."""

    YES = auto()
    NO = auto()
    #: A no that also says "there is none", as 没有 does and 不是 (it is not) does not.
    NONE = auto()
    DONT_KNOW = auto()
    OPTION = auto()
    BACK = auto()
    RESTART = auto()


@dataclass(frozen=True)
class ShortReply:
    kind: ReplyKind
    #: Of an option: from 1, or `LAST`.
    number: int | None = None


_BY_ROLE = {kind.value: ShortReply(kind) for kind in ReplyKind} | {
    "first": ShortReply(ReplyKind.OPTION, 1),
    "last": ShortReply(ReplyKind.OPTION, LAST),
}


def short_reply(message: str) -> ShortReply | None:
    """The reply that a whole message gives, or None if it says anything else."""
    text = plain(message).strip()
    if text == "?":
        return ShortReply(ReplyKind.DONT_KNOW)
    if _PAUSE.search(text):
        return None
    key, (anywhere, alone) = name_key(text), _replies()
    return alone.get(key) or anywhere.get(key) or anywhere.get(name_key(_padding().sub("", text)))


@cache
def _replies() -> tuple[dict[str, ShortReply], dict[str, ShortReply]]:
    """The replies by their keys: those that may be padded, and those that count only alone."""
    anywhere, alone = dict[str, ShortReply](), dict[str, ShortReply]()
    for words, (role, reply) in product((REPLY_WORDS, COMMON_WORDS, DEPOT_WORDS), _BY_ROLE.items()):
        for replies, listed in ((anywhere, role), (alone, f"{role}_alone")):
            for phrase, number in words.of_role(listed):
                meant = reply if number is None else ShortReply(reply.kind, number)
                replies.setdefault(name_key(phrase), meant)
    return anywhere, alone


@cache
def _padding() -> re.Pattern[str]:
    """What may stand before or after a reply: 我也 (I too), "please". An English word must be whole."""
    before, after = (
        "|".join(sorted(REPLY_WORDS.keys(side), key=len, reverse=True)) for side in ("before", "after")
    )
    whole = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(rf"^(?:{before}){whole}|{whole}(?:{after})\W*$")


def bare_numbers(message: str) -> list[int]:
    """The numbers of a message that is only a short list of them, such as 2, 二, "two" or 1,3."""
    joiners = "|".join(phrases(REPLY_WORDS.entries["between_numbers"]))
    parts = re.split(rf"(?:[\s,、;.。]|{joiners})+", plain(message).strip().strip(".。"))
    if len(parts) == 1 and parts[0].isascii():
        parts = [english_in_digits(parts[0], lone_one=True)]
    numbers = [read_numeral(part) if len(part) <= 2 else None for part in parts]
    return [int(number) for number in numbers if number and number >= 1] if all(numbers) else []


def option_at(options: Sequence[Option], number: int) -> Option | None:
    """The option with this number, or None if there is no such one."""
    if number == LAST and options:
        return options[-1]
    return options[number - 1] if 1 <= number <= len(options) else None


def options_labelled(options: Mapping[Option, Text], message: str) -> list[Option]:
    """The options whose label, in either language, is the whole message."""
    key = name_key(message)
    return [value for value, label in options.items() if key and key in map(name_key, (label.en, label.zh))]
