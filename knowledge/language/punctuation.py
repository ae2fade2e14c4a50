"""What a Chinese keyboard, or pasting, puts in place of an expression's ASCII signs."""

import re
import string
import unicodedata

from ..text.spelling import CHINESE
from ..wording import Text, say

_WIDE = 0xFEE0
#: Not all of Unicode's compatibility forms: ＃ would start a comment, and ² would become a digit.
_ASCII = {chr(ord(sign) + _WIDE): sign for sign in string.ascii_letters + string.digits + "_()[]{},<>=!+-*/."}
_ASCII |= dict(zip("【】〔〕《》〈〉×÷−", "[][]<><>*/-", strict=True))
_ASCII |= {**dict.fromkeys("≥≧⩾", ">="), **dict.fromkeys("≤≦⩽", "<="), "≠": "!="}

_QUOTES = "\"'“”＂‘’＇「」『』"
_ASCII_TEXT = r"""(?P<ascii>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_WIDE_TEXT = r"""[“”＂"][^“”＂"]*[“”＂"]|[‘’＇'][^‘’＇']*[‘’＇']|「[^」]*」|『[^』]*』"""
_PAIRED = re.compile(f"{_ASCII_TEXT}|{_WIDE_TEXT}|.", re.DOTALL)
_MIXED = re.compile(f"{_WIDE_TEXT}|.", re.DOTALL)

_INSTEAD = {
    "and": "并且 而且 且 和 与 ＆＆ ＆ &", "or": "或者 或 ｜｜ ｜ |", "not": "不是 非 !", "in": "属于 ∈",
    ">=": "大于等于 不小于 不低于 =>", "<=": "小于等于 不大于 不超过 =<", "!=": "不等于 <>", "==": "等于",
    ">": "大于", "<": "小于", ",": "、",
}  # fmt: skip
_WORDS = {word: sign for sign, words in _INSTEAD.items() for word in words.split()}
#: 和 or 非 between other characters is likely a part of a name.
_WORD = re.compile(
    "|".join(
        f"(?<![{CHINESE}]){word}(?![{CHINESE}])"
        if word in "和与非"
        else "!(?!=)"
        if word == "!"
        else f"(?<!=){re.escape(word)}"
        for word in sorted(_WORDS, key=len, reverse=True)
    )
)
_STRAYS = {
    "。｡·": "fault_full_stop",
    "；;": "fault_joining",
    "%％‰℃°℉㎝㎜㎏": "fault_unit_typed",
    "~～〜—–": "fault_range",
}


def _plain(sign: str) -> str:
    return _ASCII.get(sign) or {"Zs": " ", "Cf": ""}.get(unicodedata.category(sign), sign)


def in_ascii(source: str, *, mixed_quotes: bool = False) -> str:
    """The expression with ASCII signs. Quoted text stays as typed.

    With `mixed_quotes`, a curly quote may close an ASCII one.
    """

    def plain(found: re.Match[str]) -> str:
        return found[0] if found.lastgroup else repr(found[0][1:-1]) if found[0][1:] else _plain(found[0])

    return (_MIXED if mixed_quotes else _PAIRED).sub(plain, source)


def outside_quotes(source: str) -> str:
    """The expression as typed, with each quoted text emptied."""
    return _PAIRED.sub(lambda found: '""' if found[0][1:] else found[0], source)


def as_typed(sign: str, source: str) -> str:
    """The full-width character that the source has for an ASCII sign, or else the sign."""
    return next((typed for typed in source if _ASCII.get(typed) == sign), sign)


def word_for_sign(typed: str) -> Text | None:
    """Says what to write in place of a Chinese word such as 且 (and)."""
    found = _WORD.search(in_ascii(typed))
    return found and say("fault_write_instead", typed=as_typed(found[0], typed), wanted=_WORDS[found[0]])


def stray_sign(source: str) -> Text | None:
    """Names the first character or word that no expression can hold, and what to write."""
    typed = outside_quotes(source)
    if advice := word_for_sign(typed):
        return advice
    for sign in "".join(map(_plain, typed)).replace('""', ""):
        if sign in _QUOTES:
            return say("fault_unclosed", typed=sign)
        if key := next((key for signs, key in _STRAYS.items() if sign in signs), None):
            return say(key, typed=sign)
        if not (f"a{sign}".isidentifier() or sign.isspace() or sign in "()[]{},<>=!+-*/.#"):
            return say("fault_leave_out", typed=repr(sign)[1:-1], code=f"U+{ord(sign):04X}")
    return None
