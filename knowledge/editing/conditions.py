"""A condition as the rows of a form: in each a name, a test and a value. What fits no row stays a formula."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from ..errors import Mistake
from ..language.syntax import syntax_tree
from ..language.types import NUMBER, Type, read, spell
from ..pack.phrasing import MIRRORED

_SYMBOLS = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_MIRRORED = MIRRORED | {"in": "has", "not in": "lacks"}
_ORDERS, _EQUALS = ("<", "<=", ">", ">="), ("==", "!=")
#: How each test is written, where that is not `name test value`.
_WRITTEN = {
    "yes": "{name}",
    "no": "not {name}",
    "known": "known({name})",
    "unknown": "not known({name})",
    "has": "{value} in {name}",
    "lacks": "{value} not in {name}",
}


@dataclass(frozen=True)
class Clause:
    """One row of a condition's form.

    With no name, `value` is a formula. Otherwise it is what the name is compared with.
    """

    name: str
    test: str = ""
    value: str | tuple[str, ...] = ""

    @property
    def takes_value(self) -> bool:
        return "{value}" in _WRITTEN.get(self.test, "{value}")


@dataclass(frozen=True)
class Condition:
    clauses: tuple[Clause, ...] = ()
    joiner: str = "and"


def tests_for(type_: Type) -> tuple[str, ...]:
    ordered = _ORDERS if type_.scale and type_.scale.ordered else ()
    by_kind = {
        "yes_no": ("yes", "no"),
        "number": (*_ORDERS, *_EQUALS),
        "date": (*_ORDERS, *_EQUALS),
        "choice": (*_EQUALS, "in", "not in", *ordered),
        "choices": ("has", "lacks"),
        "text": (*_EQUALS, "has", "lacks"),
    }
    return (*by_kind.get(type_.kind, ()), "known", "unknown")


def condition_of(source: str | None, types: Mapping[str, Type]) -> Condition:
    if not source:
        return Condition()
    try:
        tree = syntax_tree(source)
    except Mistake:
        return Condition((Clause("", value=source.strip()),))
    joiner = "or" if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or) else "and"
    clauses = []
    for node in tree.values if isinstance(tree, ast.BoolOp) else [tree]:
        rows = [_clause(*parts, types) for parts in _comparisons(node)]
        fits = rows and all(rows) and (len(rows) == 1 or joiner == "and")
        clauses += filter(None, rows) if fits else [Clause("", value=_source(node))]
    return Condition(tuple(clauses), joiner)


def _comparisons(node: ast.expr) -> Iterator[tuple[ast.expr, str, ast.expr | None]]:
    """Each subject, test and value that the node could be read as; `a < x < b` gives two."""
    match node:
        case ast.Name() | ast.Attribute():
            yield node, "yes", None
        case ast.Call(func=ast.Name(id="known"), args=[subject], keywords=[]):
            yield subject, "known", None
        case ast.UnaryOp(
            op=ast.Not(), operand=ast.Call(func=ast.Name(id="known"), args=[subject], keywords=[])
        ):
            yield subject, "unknown", None
        case ast.UnaryOp(op=ast.Not(), operand=subject):
            yield subject, "no", None
        case ast.Compare(left=left, ops=operators, comparators=[middle, *rest]) if len(rest) < 2 and all(
            type(operator) in _SYMBOLS for operator in operators
        ):
            first, last = _SYMBOLS[type(operators[0])], _SYMBOLS[type(operators[-1])]
            if rest or not isinstance(left, ast.Name | ast.Attribute):
                yield middle, _MIRRORED[first], left
            else:
                yield left, first, middle
            yield from ((middle, last, right) for right in rest)


def _clause(subject: ast.expr, test: str, value: ast.expr | None, types: Mapping[str, Type]) -> Clause | None:
    name = ast.unparse(subject)
    if name not in types or test not in tests_for(type_ := types[name]):
        return None
    if value is None or type_.kind == "number":
        return Clause(name, test, _source(value) if value else "")
    several = test in ("in", "not in")
    items = getattr(value, "elts", []) if several else [value]
    texts = tuple(
        i.value for i in items if isinstance(i, ast.Constant) and isinstance(i.value, str) and i.value
    )
    if not texts or len(texts) < len(items) or (type_.scale and not {*texts} <= type_.scale.options.keys()):
        return None
    return Clause(name, test, texts if several else texts[0])


def _source(node: ast.expr) -> str:
    text = ast.unparse(node)
    return text if '"' in text else text.replace("'", '"')


def is_mistyped_number(typed: str, types: Mapping[str, Type]) -> bool:
    """Tells a number that rules cannot read, such as 3米 (3 m), 三百 (300) or 74，5.

    A name or a formula may stand for a number too.
    """
    with suppress(Mistake):
        read(NUMBER, typed)
        return False
    return typed not in types and bool(re.fullmatch(r"[\d一二两三四五六七八九十][\w\s.,，。%％℃°]*", typed))


def source_of(condition: Condition, types: Mapping[str, Type]) -> str:
    several = len(condition.clauses) > 1
    return f" {condition.joiner} ".join(_written(clause, types, several) for clause in condition.clauses)


def _written(clause: Clause, types: Mapping[str, Type], several: bool) -> str:
    value = clause.value
    if not clause.name:
        return _bracketed(str(value), ast.BoolOp, ast.IfExp) if several else str(value)
    type_ = types[clause.name]
    if type_.kind in ("number", "date"):
        with suppress(Mistake):  # 2,700 and 5月10日 are read; anything else is left to the checker
            value = spell(read(type_, str(value)))
    if type_.kind == "number":
        value = _bracketed(str(value), ast.BoolOp, ast.IfExp, ast.Compare)
    else:
        value = json.dumps(value, ensure_ascii=False)
    return _WRITTEN.get(clause.test, "{name} {test} {value}").format(
        name=clause.name, test=clause.test, value=value
    )


def _bracketed(source: str, *loose: type) -> str:
    with suppress(Mistake):
        if isinstance(syntax_tree(source), loose):
            return f"({source})"
    return source
