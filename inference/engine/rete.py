"""The only module that imports experta. It hides that library's traps behind one small network.

- Its pinned frozendict wants `collections.Mapping`, and its import configures logging: both are undone.
- Rules declared on a class share state between instances, so each network has rule objects of its own.
- Its default strategy misses cancelled activations and breaks ties at random; ours does neither.
- It has no truth maintenance; here a firing is withdrawn when a fact that it matched is retracted.
- It takes True for 1 and refuses some keys, so facts hold only the number of a test that is true.
- It shows each fact to every test in turn and polls every rule; here a fact goes straight to its own.
- It caches checks in process-wide tables, which are trimmed after each build.
- `run()` has no step limit; here firing declares nothing, so a run ends after one firing per clause.
"""

import collections
import collections.abc
import logging
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any


@contextmanager
def _host_left_alone() -> Iterator[None]:
    names: Any = vars(collections)
    hosts_own = "Mapping" in names
    names.setdefault("Mapping", collections.abc.Mapping)
    placeholder = logging.NullHandler()  # basicConfig does nothing once the root logger has a handler
    logging.root.addHandler(placeholder)
    try:
        yield
    finally:
        logging.root.removeHandler(placeholder)
        if not hosts_own:
            del names["Mapping"]


with _host_left_alone():
    from experta.abstract import Strategy
    from experta.engine import KnowledgeEngine
    from experta.fact import Fact, InitialFact
    from experta.matchers.rete import ReteMatcher
    from experta.matchers.rete.check import FactCapture, FeatureCheck
    from experta.matchers.rete.nodes import ConflictSetNode
    from experta.matchers.rete.token import Token
    from experta.rule import Rule

# experta logs every match at INFO, which would flood a host that logs at that level.
logging.getLogger("experta").setLevel(logging.WARNING)

_BUILDING = threading.Lock()
_BRANCHES = 8


class _Holds(Fact):
    """A test that is true. Its number is split in two so that the alpha network is built as a tree."""


def _holds(test: int) -> _Holds:
    return _Holds(block=test // _BRANCHES, test=test)


class _Matcher(ReteMatcher):
    """Sends each fact straight to its own tests, so a change costs the same however many rules there are."""

    def build_network(self) -> None:
        rules = self.prepare_ruleset(self.engine)
        alpha = self.build_alpha_part(rules, self.root_node)
        self.build_beta_part(rules, alpha)
        self._entries = {fact.get("test"): (node, _terminals(node)) for fact, node in alpha.items()}

    def changes(self, adding: Any = None, deleting: Any = None) -> Any:
        added, removed, reached = [], [], []
        for token, facts in ((Token.invalid, deleting), (Token.valid, adding)):
            for fact in facts or ():
                node, terminals = self._entries[fact.get("test")]
                node.activate(token(fact))
                reached += terminals
        for terminal in reached:
            if terminal.added or terminal.removed:
                new, cancelled = terminal.get_activations()
                added += new
                removed += cancelled
        return added, removed


def _terminals(node: Any) -> list[Any]:
    """The ends of the rules that this node feeds."""
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ConflictSetNode):
            found.append(node)
        waiting += [child.node for child in node.children]
    return found


class _ExactStrategy(Strategy):
    """Removes exactly the cancelled activations, withdraws their firings, and fires in rule-id order."""

    def __init__(self) -> None:
        super().__init__()
        self.fired_clauses: set[tuple[str, int]] = set()
        #: The rules whose activations have come or gone since this was last emptied.
        self.changed: set[str] = set()

    def _update_agenda(self, agenda: Any, added: Any, removed: Any) -> None:
        if added or removed:
            cancelled = {activation.rule.clause for activation in removed}
            self.fired_clauses -= cancelled
            self.changed.update(activation.rule.clause[0] for activation in (*added, *removed))
            waiting = [
                activation for activation in agenda.activations if activation.rule.clause not in cancelled
            ]
            agenda.activations = sorted([*waiting, *added], key=lambda a: a.rule.clause, reverse=True)


class _Engine(KnowledgeEngine):
    __matcher__ = _Matcher
    __strategy__ = _ExactStrategy  # pyright: ignore[reportAssignmentType]

    def __init__(self, rules: list[Any]) -> None:
        self._rules = rules
        super().__init__()

    def get_rules(self) -> list[Any]:
        return self._rules

    def get_deffacts(self) -> list[Any]:
        return []


def _rule(clause: tuple[str, int], tests: Iterable[int]) -> Any:
    def fire(engine: Any) -> None:
        engine.strategy.fired_clauses.add(clause)

    # experta copies a function's attributes onto its rule, and onto each copy that it makes of the rule.
    vars(fire)["clause"] = clause
    return Rule(*map(_holds, sorted(tests)))(fire)


class Network:
    """Rules as alternatives, each a set of numbered tests that must all be true. Not thread-safe."""

    def __init__(self, rules: Mapping[str, Sequence[frozenset[int]]]) -> None:
        compiled = [
            _rule((id_, n), tests) for id_, clauses in rules.items() for n, tests in enumerate(clauses)
        ]
        self._clauses = {id_: [(id_, n) for n in range(len(clauses))] for id_, clauses in rules.items()}
        with _BUILDING:
            caches = [(cache, set(cache)) for cache in (FeatureCheck._instances, FactCapture._instances)]
            self._engine: Any = _Engine(compiled)
            for cache, before in caches:
                for key in cache.keys() - before:
                    del cache[key]
        self.clear()

    def clear(self) -> None:
        self._declared: dict[int, Any] = {}
        self._engine.reset()
        self._engine.strategy.fired_clauses.clear()
        self._engine.facts.declare(InitialFact())
        self._engine.run()

    def update(self, truths: Mapping[int, bool]) -> None:
        """Declares the tests that became true, retracts those that no longer are, and fires."""
        facts = self._engine.facts
        for test, true in truths.items():
            if true and test not in self._declared:
                self._declared[test] = facts.declare(_holds(test))
            elif not true and test in self._declared:
                facts.retract(self._declared.pop(test))
        if facts.added or facts.removed:
            self._engine.run()

    def take_changes(self) -> dict[str, bool]:
        """Whether each rule stands, for those that may have fired or been withdrawn since the last call."""
        changed, self._engine.strategy.changed = self._engine.strategy.changed, set()
        return {rule: self.fired(rule) for rule in changed}

    def fired(self, rule: str) -> bool:
        return not self._engine.strategy.fired_clauses.isdisjoint(self._clauses[rule])
