"""Forward chaining: a pack's rules compiled to experta, and run in dependency layers."""

import threading
from collections.abc import Iterator

from ..knowledge.expressions import Expression
from ..knowledge.pack import Answers, Pack
from ..knowledge.reasoning import Reasoning, settle
from ..knowledge.values import Value
from .rete import Network

#: A comparison or other test, and the truth value that it must have. Unknown satisfies neither.
Literal = tuple[Expression, bool]


class Engine:
    """Every name of a layer gets its one value before a test that reads it is declared.

    The network keeps the last run's tests, so a look-ahead costs only what it changes. A run sets every
    test anew under the lock, so nothing of one caller's answers reaches another's result.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._lock = threading.Lock()
        depth: dict[str, int] = {}
        for name, needs in pack.needs.items():
            below = max((depth[need] for need in needs), default=0)
            depth[name] = below if name.startswith("site.") else below + 1
        layers = range(max(depth.values(), default=0) + 1)
        self._names = [[name for name in pack.field_names if depth[name] == layer] for layer in layers]
        self._tests: list[dict[int, Literal]] = [{} for _ in layers]
        numbers: dict[object, int] = {}

        def numbered(literal: Literal) -> int:
            number = numbers.setdefault((_shape(literal[0]), literal[1]), len(numbers))
            self._tests[max((depth[name] for name in literal[0].reads), default=0)][number] = literal
            return number

        self._network = Network({
            rule.id: [frozenset(map(numbered, clause)) for clause in _alternatives(rule.when)]
            for rule in pack.rules.values()
        })  # fmt: skip

    def run(self, answers: Answers) -> Reasoning:
        pack, network = self._pack, self._network
        values: dict[str, Value] = {}
        with self._lock:
            try:
                for names, tests in zip(self._names, self._tests, strict=True):
                    for name in names:
                        fired = [rule for rule in pack.writers.get(name, ()) if network.fired(rule.id)]
                        settle(pack, name, answers, fired, values)
                    network.update({n: test.evaluate(values) is truth for n, (test, truth) in tests.items()})
            except BaseException:
                network.clear()
                raise
            return Reasoning(values, tuple(rule for rule in pack.rules.values() if network.fired(rule.id)))


def _alternatives(when: Expression | None) -> list[list[Literal]]:
    """An `or` of `and`s. Anything nested deeper stays one test, so the network cannot blow up."""
    if when is None:
        return [[]]
    return [list(_split(*alternative, "and")) for alternative in _split(when, True, "or")]


def _split(test: Expression, truth: bool, joiner: str) -> Iterator[Literal]:
    if test.operation == "not":
        yield from _split(test.parts[0], not truth, joiner)
    elif test.operation in ("and", "or") and (test.operation == joiner) == truth:
        for part in test.parts:
            yield from _split(part, truth, joiner)
    else:
        yield test, truth


def _shape(test: Expression) -> object:
    """Equal for tests that are written alike, so that rules share them."""
    return test.operation, repr(test.value), *map(_shape, test.parts)
