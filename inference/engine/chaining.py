"""Forward chaining with experta: compiles the rules' conditions to a network, and runs it layer by layer.

experta decides which rules fire. Each test is evaluated here and declared as a fact once it is true, and
`evaluator.settle` picks a name's value from the rules that fired.
"""

import threading
from collections.abc import Iterator
from itertools import compress

from ...knowledge.language.expressions import Expression
from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Reasoning, settle
from ...knowledge.pack.model import Answers, Pack
from .rete import Network

#: A comparison or other test, and the truth value that it must have. Unknown satisfies neither.
Literal = tuple[Expression, bool]


class Engine:
    """Works out a field's facts and the rules that fire. Safe to use from many threads.

    Every name of a layer gets its one value before a test that reads it is declared. The last run's values
    and tests are kept, and a run works out again only what its answers change. So a look-ahead costs what it
    changes, and the result is that of a first run, whoever ran before.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._lock = threading.Lock()
        self._sites = [name for name in pack.needs if name.startswith("site.")]
        #: The questions and facts, and the numbered tests, that read each name.
        self._readers: dict[str, list[str | int]] = {name: [] for name in pack.needs}
        self._layer: dict[str | int, int] = {}
        self._tests: dict[int, Literal] = {}
        for name, needs in pack.needs.items():
            below = max((self._layer[need] for need in needs), default=0)
            self._layer[name] = below if name.startswith("site.") else below + 1
        for name in pack.field_names:
            for need in pack.needs[name]:
                self._readers[need].append(name)
        self._depth = max(self._layer.values(), default=0) + 1
        numbers: dict[object, int] = {}

        def numbered(literal: Literal) -> int:
            number = numbers.setdefault((_shape(literal[0]), literal[1]), len(numbers))
            if number not in self._tests:
                self._tests[number] = literal
                self._layer[number] = max((self._layer[name] for name in literal[0].reads), default=0)
                for name in literal[0].reads:
                    self._readers[name].append(number)
            return number

        self._network = Network({
            rule.id: [frozenset(map(numbered, clause)) for clause in _alternatives(rule.when)]
            for rule in pack.rules.values()
        })  # fmt: skip
        self._forget()

    def _forget(self) -> None:
        self._answers: Answers | None = None
        self._values: dict[str, Value] = {}
        self._fired = dict.fromkeys(self._pack.rules, False)

    def run(self, answers: Answers) -> Reasoning:
        with self._lock:
            try:
                self._catch_up(dict(answers))
            except BaseException:
                self._network.clear()
                self._forget()
                raise
            fired = compress(self._pack.rules.values(), self._fired.values())
            return Reasoning(self._values.copy(), tuple(fired))

    def _catch_up(self, answers: Answers) -> None:
        """Works out again, layer by layer, whatever depends on an answer that differs from the last run's."""
        pack, values, last = self._pack, self._values, self._answers
        if last is None:
            stale = [*pack.field_names, *self._tests]
        else:
            stale = [id_ for id_ in pack.questions if answers.get(id_) is not last.get(id_)]
        self._answers = answers
        waiting: list[set[str | int]] = [set() for _ in range(self._depth)]
        for each in stale:
            waiting[self._layer[each]].add(each)
        self._fired |= self._network.take_changes()
        for layer in filter(None, waiting):
            for name in [each for each in layer if isinstance(each, str)]:
                for changed in self._settle(name, answers):
                    for reader in self._readers[changed]:
                        waiting[self._layer[reader]].add(reader)
            if tests := {each: self._tests[each] for each in layer if isinstance(each, int)}:
                self._network.update(
                    {n: test.evaluate(values) is truth for n, (test, truth) in tests.items()}
                )
                self._fired |= self._network.take_changes()

    def _settle(self, name: str, answers: Answers) -> list[str]:
        """Fixes one question or fact, and returns the names whose values changed."""
        pack, values = self._pack, self._values
        names = [name, *self._sites] if name == pack.place_question else [name]
        before = [values.pop(each, None) if each != name else values.get(name) for each in names]
        fired = [rule for rule in pack.writers.get(name, ()) if self._fired[rule.id]]
        settle(pack, name, answers, fired, values)
        return [each for each, old in zip(names, before, strict=True) if values.get(each) != old]


def _alternatives(when: Expression | None) -> list[list[Literal]]:
    """Splits a condition into an `or` of `and`s. Anything deeper stays one test, to bound the network."""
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
    """A key that is equal for tests written alike, so that rules share them."""
    return test.operation, repr(test.value), *map(_shape, test.parts)
