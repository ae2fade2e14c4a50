"""Parses an expression's text into a syntax tree, or says in plain words why it cannot be read.

It takes the full-width signs that a Chinese keyboard, or pasting, puts in place of ASCII ones.
"""

import ast
import keyword
import re
import string
import unicodedata
import warnings
from functools import lru_cache

from ..errors import Mistake, quoted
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


MAX_LENGTH = 4000
MAX_DEPTH = 60

_SLIPS = {
    r"\b(AND|OR|NOT|IN|And|Or|Not|In)\b|&&|\|\|": "fault_lower_case",
    r"(?<![\d-])0\d-\d\d|\d月\d": "fault_quote_date",
}
#: By a part of Python's own message.
_CAUSES = {
    r"'(.)' was never closed": "fault_unclosed",
    r"(?:unmatched|closing parenthesis) '(.)'": "fault_unopened",
    r"leading zeros()": "fault_leading_zero",
    r"expected 'else'()": "fault_needs_else",
}
_UNIT = re.compile(r"(?<![\w.])[\d.]+ *(?!(?:and|or|not|in|if|else|e\d+)\b)([^\W\d_]+)")


@lru_cache(maxsize=4096)
def syntax_tree(source: str) -> ast.expr:
    """Parses an expression's text, with a cache.

    Callers share the tree, and must not change it: a pack is loaded again at each edit or import.
    """
    if len(source) > MAX_LENGTH:
        raise Mistake("limit", say("fault_too_long", limit=MAX_LENGTH, length=len(source)))
    line = " ".join(source.splitlines())
    try:
        tree = _parsed(line)
    except (SyntaxError, ValueError) as error:
        if "too many nested parentheses" in str(error):
            raise _too_deep() from None
        raise unreadable(source, _cause(line, str(error))) from None
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    # A fault's message writes the tree out again, which Python refuses to do for a long hexadecimal number.
    if any(type(number := getattr(it, "value", None)) is int and number >> 1024 for it in ast.walk(tree)):
        raise Mistake("wrong_type", say("fault_number_size"))
    level: list[ast.AST] = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in _parts(node)]
        if len(level) > 2 * MAX_LENGTH:
            raise Mistake("limit", say("fault_chains_nested"))
    if level:
        raise _too_deep()
    if isinstance(tree, ast.Tuple) and any(
        isinstance(e, ast.Compare | ast.BoolOp | ast.Name) for e in tree.elts
    ):
        raise unreadable(source, say("fault_joining", typed=as_typed(",", line)))
    return tree


def _parts(node: ast.AST) -> list[ast.AST]:
    """Counts the parts that evaluating a tree works out.

    The middle of a < b < c is worked out twice, so each such level doubles the work.
    """
    return [*ast.iter_child_nodes(node), *(node.comparators[:-1] if isinstance(node, ast.Compare) else ())]


def unreadable(source: str, cause: Text) -> Mistake:
    return Mistake("syntax", say("fault_cannot_read", source=source.strip(), cause=cause))


def _too_deep() -> Mistake:
    return Mistake("limit", say("fault_too_deep", limit=MAX_DEPTH))


def _parsed(line: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(in_ascii(line).strip(), mode="eval").body
        except SyntaxError:
            return ast.parse(in_ascii(line, mixed_quotes=True).strip(), mode="eval").body


def _cause(line: str, complaint: str) -> Text:
    typed = outside_quotes(line)
    code = in_ascii(typed)
    if slip := next((key for pattern, key in _SLIPS.items() if re.search(pattern, code)), None):
        return say(slip)
    if stray := stray_sign(line):
        return stray
    for pattern, key in _CAUSES.items():
        if found := re.search(pattern, complaint):
            return say(key, typed=as_typed(found[1], typed))
    if re.search(r"(?<![<>=!])(?<![<>=!] )=(?!=)", code) and "which(" not in code:
        return say("fault_single_equals", typed=as_typed("=", typed))
    if unit := _UNIT.search(code):
        return say("fault_numeral" if unit[1][0] in "十百千万亿" else "fault_unit_typed", typed=unit[1])
    if reserved := next(filter(keyword.iskeyword, re.findall(r"\.(\w+)", code)), None):
        return say("fault_bad_name", name=quoted(reserved))
    if re.search(r"《\w+》", typed):
        return say("fault_write_instead", typed="《》", wanted='""')
    return say("fault_invalid" if code.strip() else "fault_empty")
