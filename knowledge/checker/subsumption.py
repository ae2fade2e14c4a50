"""Finds rules that add nothing to another."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

from ..errors import Problem
from ..pack.model import Rule
from ..wording import say
from .bounds import members
from .findings import Subject, capped, path_to, warning
from .implication import SMALL_GROUP, Group
from .sample_fields import Witnesses
from .z3.encoding import Encoding


def subsumed(subject: Subject, encoding: Encoding, witnesses: Witnesses, dead: set[str]) -> Iterator[Problem]:
    """The `dead` rules have been reported already, and are left out. Of two equals, the later is reported."""
    by_effect, by_name = defaultdict[Hashable, list[Rule]](list), defaultdict[str, list[Rule]](list)
    for rule in sorted((r for r in subject.pack.rules.values() if r.id not in dead), key=subject.place):
        for name in rule.sets:
            by_name[name].append(rule)
        if not rule.sets:
            by_effect[_effect(encoding, rule)].append(rule)
    for name, rules in by_name.items():
        if len(rules) > 1 and name not in encoding.unsure:
            yield from capped(_same_name(subject, name, Group(encoding, witnesses, rules)))
    for rules in sorted(by_effect.values(), key=len):
        if len(rules) > 1:
            yield from capped(_same_effect(subject, Group(encoding, witnesses, rules)))


def _effect(encoding: Encoding, rule: Rule) -> Hashable:
    """Equal for rules that do the same to whatever they act on."""
    spec = rule.spec
    if rule.verb in ("require", "exclude"):
        return "drops"
    if rule.verb == "demote":
        return rule.verb, spec.priority
    if rule.verb == "prefer" and rule.test:
        return rule.verb, encoding.term(rule.test), spec.weight > 0
    return rule.verb, spec.advise or spec.because, spec.topic, spec.if_all


def _same_effect(subject: Subject, group: Group) -> Iterator[Problem]:
    """Preferences add up, so a narrower one is a way to give more weight; only an equal one is a slip."""
    rules, left = group.rules, (1 << len(group.rules)) - 1
    for at, rule in reversed(list(enumerate(rules))):
        for other in group.wider(at, left):
            equal = rule.verb != "prefer" or at in group.wider(other, 1 << at)
            if equal and _lasts(rule, rules[other]):
                left ^= 1 << at
                key = "drops" if rule.verb in ("require", "exclude") else rule.verb
                text = say(f"checker_subsumed_{key}", other=subject.cite(rules[other]))
                yield warning(subject.entry(rule), "subsumed", text, "when" if rule.when else rule.verb)
                break


def _same_name(subject: Subject, name: str, group: Group) -> Iterator[Problem]:
    rules, left = group.rules, (1 << len(group.rules)) - 1

    def problem(key: str, at: int, other: int) -> Problem:
        text = say(key, name=name, other=subject.cite(rules[other]))
        return warning(subject.entry(rules[at]), "subsumed", text, *path_to(rules[at], name))

    for at, winner in _overridden(group):
        left ^= 1 << at
        yield problem("checker_overridden", at, winner)
    values, giving = [group.encoding.term(rule.sets[name]) for rule in rules], defaultdict[Hashable, int](int)
    for at, value in enumerate(values):
        giving[value] |= 1 << at
    for at in reversed(list(members(left))):
        for other in group.wider(at, left & giving[values[at]]):
            # A rule may outrank one that gives the same value, in order to beat a third.
            low, high = rules[other].spec.priority, rules[at].spec.priority
            rivals = (rules[each].spec.priority for each in members(left & ~giving[values[at]]))
            if _lasts(rules[at], rules[other]) and (low >= high or not any(low <= p <= high for p in rivals)):
                left ^= 1 << at
                yield problem("checker_subsumed_sets", at, other)
                break


def _overridden(group: Group) -> Iterator[tuple[int, int]]:
    """Each rule that one or another of higher priority always overrides, with one of those."""
    solver, levels = group.solver, defaultdict[int, list[int]](list)
    for at, rule in enumerate(group.rules):
        levels[rule.spec.priority].append(at)
    apart = group.bounds.apart() if len(levels) > 1 else []
    higher, seen_higher = list[int](), 0
    for priority in sorted(levels, reverse=True):
        above = {*higher}
        for at in levels[priority] if higher else ():
            if group.seen[at] & ~seen_higher or solver.spent:
                continue
            likeliest = (other for other in members(group.maybe_wider[at]) if other in above)
            nearest = (other for other in reversed(higher) if not apart[at] >> other & 1)
            rivals = [*islice(likeliest, SMALL_GROUP), *islice(nearest, SMALL_GROUP)]
            acts = [group.acts(other) for other in rivals]
            never = acts and solver.possible(group.acts(at), solver.no(solver.any(*acts))) is False
            if never and solver.possible(group.acts(at)) and (held := solver.truths(acts)):
                yield at, rivals[next(members(held))]
        higher += levels[priority]
        for at in levels[priority]:
            seen_higher |= group.seen[at]


def _lasts(rule: Rule, other: Rule) -> bool:
    """A written rule is not made needless by a mined one, nor a safety rule by a wish."""
    return (not other.spec.evidence or bool(rule.spec.evidence)) and other.spec.wish <= rule.spec.wish
