"""Finds, in a group of rules, those that act only where another does."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from ..pack.model import Rule
from .bounds import Bounds, Part, conjuncts, members
from .sample_fields import Witnesses
from .z3.encoding import Encoding
from .z3.solver import Formula

#: In a larger group, a bound written in a rule is taken to be one that the rule can reach.
SMALL_GROUP = 30


class Group:
    """Rules are known by their positions, and a set of them is an int with one bit for each."""

    def __init__(self, encoding: Encoding, witnesses: Witnesses, rules: Sequence[Rule]) -> None:
        self.encoding, self.solver, self.witnesses, self.rules = encoding, encoding.solver, witnesses, rules
        self._parts = [_acting(rule) for rule in rules]
        self._acts: dict[tuple[Encoding, int], Formula] = {}
        #: The witnesses in which each rule acts.
        self.seen = [witnesses.meeting(parts) for parts in self._parts]

    def acts(self, at: int, encoding: Encoding | None = None) -> Formula:
        key = (encoding := encoding or self.encoding), at
        if key not in self._acts:
            tests = ((encoding.holds(test), truth) for test, truth in self._parts[at])
            self._acts[key] = self.solver.all(*(t if truth else self.solver.no(t) for t, truth in tests))
        return self._acts[key]

    def _reads(self, at: int) -> list[str]:
        return [name for test, _ in self._parts[at] for name in test.reads]

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.encoding, self._parts)

    @cached_property
    def maybe_wider(self) -> list[int]:
        """For each rule, the others that cheap reasoning cannot part from it."""
        witnesses, everyone = self.witnesses, (1 << len(self.rules)) - 1
        needing: dict[int, int] = {}
        for at, parts in enumerate(self._parts):
            for test, truth in parts:
                if witnesses.meeting([(test, truth)]) != witnesses.all:
                    inputs = witnesses.inputs(test.reads)
                    needing[inputs] = needing.get(inputs, 0) | 1 << at

        @cache
        def unrelated(inputs: int) -> int:
            """The rules with a test that can fail whatever these inputs are."""
            found = 0
            for theirs, rules in needing.items():
                found |= 0 if theirs & inputs else rules
            return found

        @cache
        def also_seen(fields: int) -> int:
            return sum(1 << at for at, seen in enumerate(self.seen) if not fields & ~seen)

        parted = self.bounds.apart() if len(self.rules) <= SMALL_GROUP else self.bounds.tighter()
        reads = (witnesses.inputs(self._reads(at)) for at in range(len(self.rules)))
        return [
            everyone & also_seen(self.seen[at]) & ~(1 << at | parted[at] | unrelated(inputs))
            for at, inputs in enumerate(reads)
        ]

    def wider(self, at: int, among: int) -> Iterator[int]:
        """Those that act wherever this rule does. A solution rules out all that do not act in it."""
        solver, candidates = self.solver, list(members(self.maybe_wider[at] & among))
        while candidates and not solver.spent:
            other, verdict = candidates.pop(0), None
            for encoding in (*self.witnesses.pinned(self._reads(at) + self._reads(other)), self.encoding):
                acts = [self.acts(each, encoding) for each in candidates]
                if verdict := solver.possible(self.acts(at, encoding), solver.no(self.acts(other, encoding))):
                    candidates = [candidates[bit] for bit in members(solver.truths(acts))]
                    break
            if verdict is False and self.can_act(at):
                yield other
            elif not verdict:
                return

    def can_act(self, at: int) -> bool:
        return bool(self.seen[at] or self.solver.possible(self.acts(at)))


def _acting(rule: Rule) -> list[Part]:
    """A `require` acts where its test is not true. A `prefer` scores every variety."""
    parts = [(test, True) for test in conjuncts(rule.when)]
    if rule.verb == "require" and rule.test:
        return [*parts, (rule.test, False)]
    return parts if rule.verb == "prefer" else [*parts, *((test, True) for test in conjuncts(rule.test))]
