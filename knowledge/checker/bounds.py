"""Reads intervals and options off conditions, to spare the solver most pairs in a group of rules.

A set of the group's conditions is an int, with one bit for each.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from math import inf
from typing import Any

from ..language.expressions import Expression
from ..text.dates import day_of
from .z3.encoding import Encoding

#: A test, and whether it must be true or must not be.
Part = tuple[Expression, bool]
#: The options allowed, or the least and greatest number; an end that is left out is a little further in.
Bound = frozenset[Any] | tuple[tuple[float, int], tuple[float, int]]

_NO_LEAST, _NO_MOST = (-inf, 0), (inf, 0)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


def conjuncts(*conditions: Expression | None) -> Iterator[Expression]:
    """The tests that must all be true."""
    for condition in filter(None, conditions):
        yield from conjuncts(*condition.parts) if condition.operation == "and" else (condition,)


def members(bits: int) -> Iterator[int]:
    """The positions of the bits that are set."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


class Bounds:
    """The bounds that each of some conditions puts on the things that it tests."""

    def __init__(self, encoding: Encoding, conditions: Sequence[Sequence[Part]]) -> None:
        self._count = len(conditions)
        #: For each thing that is bounded, the conditions that put each bound on it.
        self._holders: dict[Hashable, dict[Bound, int]] = {}
        for at, parts in enumerate(conditions):
            own: dict[Hashable, Bound] = {}
            for thing, bound in filter(None, (_bound(*part) for part in parts)):
                key = encoding.term(thing), thing.type, isinstance(bound, tuple)
                own[key] = _both(own[key], bound) if key in own else bound
            for key, bound in own.items():
                holders = self._holders.setdefault(key, {})
                holders[bound] = holders.get(bound, 0) | 1 << at

    def apart(self) -> list[int]:
        """For each condition, those that cannot hold with it."""
        return self._related(_apart)

    def tighter(self) -> list[int]:
        """For each condition, those that draw one of its own bounds tighter."""
        return self._related(_tighter)

    def _related(self, relation: Callable[[Any, Any], bool]) -> list[int]:
        found = [0] * self._count
        for holders in self._holders.values():
            for bound, own in holders.items():
                others = sum(theirs for other, theirs in holders.items() if relation(bound, other))
                for at in members(own):
                    found[at] |= others
        return found


def _bound(test: Expression, truth: bool) -> tuple[Expression, Bound] | None:
    """What is bounded, and how. A value that fails a test may also be unknown, which no bound can say."""
    operation, parts = test.operation, test.parts
    if not truth:
        return None
    if operation == "not":
        return parts[0], frozenset([False])
    if operation in _MIRRORED and not parts[0].reads:
        operation, parts = _MIRRORED[operation], parts[::-1]
    if operation not in (*_MIRRORED, "in") or parts[1].reads or (value := parts[1].evaluate({})) is None:
        return test, frozenset([True])
    if operation == "in":
        return (parts[0], frozenset(value)) if isinstance(value, tuple) else None
    if parts[0].type.kind not in ("number", "date"):
        return parts[0], frozenset([value])
    number = value if isinstance(value, float) else day_of(value).toordinal()
    least = _NO_LEAST if "<" in operation else (number, int(operation == ">"))
    return parts[0], (least, _NO_MOST if ">" in operation else (number, -int(operation == "<")))


def _both(left: Any, right: Any) -> Bound:
    return left & right if isinstance(left, frozenset) else (max(left[0], right[0]), min(left[1], right[1]))


def _apart(own: Any, other: Any) -> bool:
    return own.isdisjoint(other) if isinstance(own, frozenset) else own[1] < other[0] or other[1] < own[0]


def _tighter(own: Any, other: Any) -> bool:
    if isinstance(own, frozenset):
        return not own <= other
    return _NO_LEAST < own[0] < other[0] or other[1] < own[1] < _NO_MOST or _apart(own, other)
