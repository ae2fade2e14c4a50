"""Traces a consultation: what each rule that fired did, how they connect, and why others did not fire."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from ...knowledge.language.expressions import Expression, Values
from ...knowledge.language.types import YES_NO, Value, figure, show_with_units
from ...knowledge.pack.evaluator import holds, strongest
from ...knowledge.pack.model import Pack, Rule
from ...knowledge.pack.phrasing import phrase
from ...knowledge.wording import Text, listed, say
from ..advice.consultation import Consultation

_Node = TypeVar("_Node")


@dataclass(frozen=True)
class Firing:
    """What one rule did."""

    rule: Rule
    #: Such as "drops 37", or a fact with its value.
    effects: tuple[Text, ...]
    #: The rules of higher priority that overrode all that it sets.
    lost_to: tuple[str, ...] = ()
    #: False if it fired to no effect.
    acts: bool = True


def valued(pack: Pack, name: str, value: Value) -> Text:
    """A name's label with its value, in words."""
    shown = say("trial_unknown") if value is None else show_with_units(pack.scope.types[name], value)
    return say("labelled", label=pack.label(name), value=shown)


class Trace:
    """The rules that fired in a consultation, as a graph of what each read and set."""

    def __init__(self, consultation: Consultation) -> None:
        self.pack, self.answers = consultation.pack, consultation.answers
        self.screening, self.values = consultation.screening, consultation.values

    def setters(self, name: str) -> list[Rule]:
        """The rules that fired and set this fact or column."""
        return [rule for rule in self.pack.writers.get(name, ()) if rule in self.screening.fired_rules]

    @cached_property
    def firings(self) -> dict[str, Firing]:
        by_verb = {"conclude": self._concluded, "compute": self._concluded, "derive": self._derived}
        return {r.id: by_verb.get(r.verb, self._applied)(r) for r in self.screening.reasoning.fired}

    def _concluded(self, rule: Rule) -> Firing:
        effects, winners, won = [], list[str](), False
        for name, expression in rule.sets.items():
            top, own = strongest(self.setters(name)), expression.evaluate(self.values)
            effect = valued(self.pack, name, own)
            if rule not in top:
                winners += (other.id for other in top)
                effect = say("trial_lost", effect=effect, rules=listed(other.id for other in top))
            elif own != self.values[name]:
                rivals = (other.id for other in top if other.sets[name].evaluate(self.values) != own)
                effect = say("trial_clash", effect=effect, rules=listed(rivals))
            won |= rule in top
            effects.append(effect)
        return Firing(rule, tuple(effects), () if won else tuple(dict.fromkeys(winners)), won)

    def _derived(self, rule: Rule) -> Firing:
        effects, winners, won = [], list[str](), False
        for name in rule.sets:
            left = self.screening.truth(rule.test) == 1
            beaten_by = []
            for other in self.setters(name):
                taken = self.screening.truth(other.test) == 1
                if other.spec.priority > rule.spec.priority and (left & taken).any():
                    left, beaten_by = left & ~taken, [*beaten_by, other.id]
            label = self.pack.label(name)
            if beaten_by and not left.any():
                effects.append(say("trial_lost", effect=label, rules=listed(beaten_by)))
            else:
                effects.append(say("trial_derives", label=label, count=int(left.sum())))
            winners, won = winners + beaten_by, won or bool(left.any())
        return Firing(rule, tuple(effects), () if won else tuple(dict.fromkeys(winners)), won)

    def _applied(self, rule: Rule) -> Firing:
        """What a rule did to the varieties. Drops are counted over all, and the rest over those that pass."""
        screening = self.screening
        if rule in screening.dropped:
            count = int(screening.dropped[rule].sum())
            return Firing(rule, (say("trial_drops", count=count),), acts=bool(count))
        if rule.verb == "advise" and not rule.about_variety:
            said = bool(rule.text and holds(rule.test, self.values) and rule.text.complete(self.values))
            return Firing(rule, (say("trial_advises_field" if said else "trial_advises_nothing"),), acts=said)
        rows = np.flatnonzero(screening.passes & (screening.truth(rule.test) > 0))
        effect = say(f"trial_effect_{rule.verb}", count=len(rows), weight=figure(rule.spec.weight))
        return Firing(rule, (effect,), acts=bool(len(rows)))

    def inputs(self, rule: Rule) -> list[str]:
        """What it reads, but for the catalogue's own columns. The place stands for its site's columns."""
        names = (self.pack.place_question or "" if n.startswith("site.") else n for n in rule.reads)
        return sorted({n for n in names if n in self.values or n in self.pack.writers})

    def set_off(self) -> list[Rule]:
        """Rules that the answers made fire or gave their figures, and those that drop varieties."""
        given = {id_ for id_, value in self.answers.items() if value is not None}

        def follows(rule: Rule) -> bool:
            concludes = rule.verb in ("conclude", "compute")
            reads = rule.reads if concludes else rule.when.reads if rule.when else ()
            return not given.isdisjoint(self.pack.behind(reads))

        return [f.rule for f in self.firings.values() if follows(f.rule) or f.rule in self.dropping]

    @cached_property
    def dropping(self) -> list[Rule]:
        return [rule for rule, rows in self.screening.dropped.items() if rows.any()]

    def before(self, rules: Iterable[Rule]) -> set[Rule]:
        """These rules, and all that fired to give them their values."""
        return _reachable(rules, lambda rule: (r for name in self.inputs(rule) for r in self.setters(name)))

    def after(self, rules: Iterable[Rule]) -> set[Rule]:
        """These rules, and all that fired on what they set."""

        def readers(rule: Rule) -> list[Rule]:
            return [] if self.firings[rule.id].lost_to else [r for n in rule.sets for r in self.readers(n)]

        return _reachable(rules, readers)

    def readers(self, name: str) -> list[Rule]:
        return [rule for rule in self.screening.fired_rules if name in self.inputs(rule)]

    def around_rule(self, rule: Rule) -> set[Rule]:
        rivals = {other for name in rule.sets for other in self.setters(name)}
        return self.before([rule]) | self.after([rule]) | rivals

    def around_name(self, name: str) -> set[Rule]:
        return self.before(self.setters(name)) | self.after(self.readers(name))


def _reachable(start: Iterable[_Node], neighbours: Callable[[_Node], Iterable[_Node]]) -> set[_Node]:
    found, waiting = set[_Node](), list(start)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += neighbours(node)
    return found


@dataclass(frozen=True)
class Reading:
    """A value that a failed test read."""

    name: str
    text: Text
    #: Why it has this value.
    origin: Text
    #: For a fact: the rules that would have set it, had they fired.
    silent: tuple[str, ...] = ()
    #: For a fact that is unknown or has its default: the unanswered questions on which that hangs.
    missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unmet:
    """A part of a rule's condition that failed, with the values that it read."""

    test: Text
    #: Unknown rather than false.
    unknown: bool
    readings: tuple[Reading, ...]


def failing(test: Expression, values: Values, wanted: bool = True) -> Iterator[Expression]:
    """The parts that keep the test from being `wanted`, each written as it would have to hold."""
    if test.evaluate(values) is wanted:
        return
    operation = (test.written or test).operation
    if operation == "not":
        yield from failing(test.parts[0], values, not wanted)
    elif operation in ("and", "or"):
        for part in test.parts:
            yield from failing(part, values, wanted)
    elif operation == "if":
        chosen = test.parts[0].evaluate(values)
        branch = test.parts[1 if chosen else 2]
        at_fault = (branch, wanted) if chosen is not None and branch.reads else (test.parts[0], not chosen)
        yield from failing(at_fault[0], values, at_fault[1])
    else:
        yield test if wanted else Expression("not", YES_NO, (test,))


def unmet(trace: Trace, rule: Rule) -> list[Unmet]:
    """Why a rule did not fire: the smallest parts of its condition that fail. Empty if it fired."""
    return [
        Unmet(
            phrase(trace.pack, part),
            part.evaluate(trace.values) is None,
            tuple(_reading(trace, name) for name in sorted(part.reads)),
        )
        for part in (failing(rule.when, trace.values) if rule.when else ())
    ]


def _reading(trace: Trace, name: str) -> Reading:
    pack, value, setters = trace.pack, trace.values.get(name), trace.setters(name)
    silent = tuple(rule.id for rule in pack.writers.get(name, ()) if rule not in setters)
    missing = tuple(id_ for id_ in _missing(trace, name) if id_ != name)
    return Reading(name, valued(pack, name, value), _origin(trace, name), silent, missing)


def _origin(trace: Trace, name: str) -> Text:
    pack, values = trace.pack, trace.values
    if question := pack.questions.get(name):
        if question.when and not holds(question.when, values):
            return say("trial_not_applying", test=phrase(pack, question.when))
        if trace.answers.get(name) is not None:
            return say("trial_answered")
        if values[name] is not None:
            return say("trial_assumed")
        return say("trial_dont_know" if name in trace.answers else "trial_unanswered")
    if name.startswith("site."):
        if values.get(pack.place_question or "") is None:
            return say("trial_no_place")
        return say("trial_blank_cell" if values.get(name) is None else "trial_from_table")
    if top := strongest(trace.setters(name)):
        agree = len({rule.sets[name].evaluate(values) for rule in top}) == 1
        return say("trial_set_by" if agree else "trial_disagree", rules=listed(rule.id for rule in top))
    return say("trial_unset" if values.get(name) is None else "trial_default")


def _missing(trace: Trace, start: str) -> list[str]:
    """Follows unknown values and defaults back to the questions that are open."""
    pack, values = trace.pack, trace.values

    def hangs_on(name: str) -> Iterable[str]:
        if question := pack.questions.get(name):
            return _failed_reads(question.when, values)
        if name.startswith("site."):
            return filter(None, [pack.place_question])
        if not (top := strongest(trace.setters(name))):
            return (n for rule in pack.writers.get(name, ()) for n in _failed_reads(rule.when, values))
        unknown = (n for rule in top for n in rule.sets[name].reads if values.get(n) is None)
        return unknown if values[name] is None else ()

    questions = (pack.questions[id_] for id_ in _reachable([start], hangs_on) & pack.questions.keys())
    return sorted(q.id for q in questions if holds(q.when, values) and trace.answers.get(q.id) is None)


def _failed_reads(test: Expression | None, values: Values) -> set[str]:
    return {name for part in failing(test, values) for name in part.reads} if test else set()
