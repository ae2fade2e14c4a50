"""Reads an expression's text into a syntax tree, or says in plain words why it cannot be read."""

import ast
import keyword
import re
import warnings
from functools import lru_cache

from ..errors import Mistake, quoted
from ..wording import Text, say
from .punctuation import as_typed, in_ascii, outside_quotes, stray_sign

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
