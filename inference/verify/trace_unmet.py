"""Why a rule did not fire: the smallest parts of its condition that fail, and the values that they read."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...knowledge.language.expressions import Expression, Values
from ...knowledge.language.types import YES_NO
from ...knowledge.pack.evaluator import holds, strongest
from ...knowledge.pack.model import Rule
from ...knowledge.pack.phrasing import phrase
from ...knowledge.wording import Text, listed, say
from .trace import Trace, valued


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
    """Empty for a rule that fired."""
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
    pack, values, found, seen, waiting = trace.pack, trace.values, set[str](), set[str](), [start]
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        question, top = pack.questions.get(name), strongest(trace.setters(name))
        if question and not holds(question.when, values):
            waiting += _failed_reads(question.when, values)
        elif question:
            found |= {name} if trace.answers.get(name) is None else set()
        elif name.startswith("site."):
            waiting += filter(None, [pack.place_question])
        elif not top:
            waiting += (n for rule in pack.writers.get(name, ()) for n in _failed_reads(rule.when, values))
        elif values[name] is None:
            waiting += (n for rule in top for n in rule.sets[name].reads if values.get(n) is None)
    return sorted(found)


def _failed_reads(test: Expression | None, values: Values) -> set[str]:
    return {name for part in failing(test, values) for name in part.reads} if test else set()
