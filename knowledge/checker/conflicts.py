"""Finds rules that give one name different values at one priority."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..errors import Problem
from ..language.types import show
from ..pack.evaluator import Evaluator, derivers
from ..pack.model import Rule
from ..wording import Text, listed, paragraph, say
from .bounds import Bounds, conjuncts, members
from .findings import CheckedPack, capped, path_to, warning
from .z3.encoding import Encoding
from .z3.examples import Example, Values, read_solution, simplest_showing, spelt, with_real_varieties
from .z3.terms import Term


def conflicts(subject: CheckedPack, encoding: Encoding) -> dict[str, list[Problem]]:
    """Finds the conflicts, and groups them by the name that the rules disagree on."""
    tainted = subject.tainted()
    found = {
        name: capped(
            problem
            for equals in encoding.levels(name)
            for rules in _overlapping(encoding, name, equals)
            for problem in _among(subject, encoding, name, rules)
        )
        for name in subject.pack.writers
        if name not in tainted
    }
    return {name: problems for name, problems in found.items() if problems}


def _overlapping(encoding: Encoding, name: str, rules: Sequence[Rule]) -> Iterator[list[Rule]]:
    """Splits the rules into sets that may conflict. Two of different sets agree, or never both apply."""
    conditions = [[(test, True) for test in conjuncts(rule.when, rule.test)] for rule in rules]
    apart, giving = Bounds(encoding, conditions).apart(), defaultdict[Term, int](int)
    for at, rule in enumerate(rules):
        giving[encoding.term(rule.sets[name])] |= 1 << at
    left = (1 << len(rules)) - 1
    while left:
        found, left = [next(members(left))], left & (left - 1)
        for at in found:
            meeting = left & ~apart[at] & ~giving[encoding.term(rules[at].sets[name])]
            found.extend(members(meeting))
            left ^= meeting
        yield [rules[at] for at in found]


def _among(subject: CheckedPack, encoding: Encoding, name: str, equals: Sequence[Rule]) -> Iterator[Problem]:
    """The conflicts among rules of one priority, asking the solver about all pairs at once.

    The later rule of a pair is reported, and left out of the next question.
    """
    solver, rules = encoding.solver, sorted(equals, key=subject.place)
    stands = solver.no(encoding.overridden[name, rules[0].spec.priority])
    while len(rules) > 1:
        applies = [encoding.applies(rule) for rule in rules]
        verdict = solver.possible(stands, encoding.proposal(name, rules).clash)
        if verdict is None:
            text = say("checker_conflict_undecided", name=name)
            yield warning(subject.entry(rules[-1]), "undecided", text, *path_to(rules[-1], name))
        if not verdict:
            return
        held = solver.truths(applies)
        first, *others = (rule for bit, rule in enumerate(rules) if held >> bit & 1)
        clashes = (_clash(subject, encoding, name, first, other) for other in others)
        if (problem := next(filter(None, clashes), None)) is None:
            return
        yield problem
        rules = [rule for rule in rules if rule.id != problem.rule]


def _clash(subject: CheckedPack, encoding: Encoding, name: str, first: Rule, second: Rule) -> Problem | None:
    """The conflict between two rules: an error if an example shows it, and else a warning.

    An example in which both values are known is preferred.
    """
    pack, solver, type_ = subject.pack, encoding.solver, subject.pack.scope.types[name]
    terms = [encoding.term(rule.sets[name]) for rule in (first, second)]
    stands = solver.no(encoding.overridden[name, first.spec.priority])
    clash = solver.all(stands, encoding.proposal(name, [first, second]).clash)
    entry, path = subject.entry(second), path_to(second, name)
    evaluator, suspected = Evaluator(pack, [name]), False

    for both_known in (True, False):

        def shows(values: Values, both_known: bool = both_known) -> bool:
            given = {rule.sets[name].evaluate(values) for rule in (first, second)}
            differ = len(given) > 1 and not (both_known and None in given)
            return differ and {first, second} <= set(derivers(pack, name, values))

        if not solver.possible(clash, *(term.known for term in terms if both_known)):
            continue
        suspected = True
        solution = read_solution(encoding, evaluator.names)
        if (example := simplest_showing(evaluator, solution, shows)) is None:
            continue
        real = (pair for pair in with_real_varieties(evaluator, example) if shows(evaluator.values(pair[1])))
        variety, example = next(real, (None, example))
        values = evaluator.values(example)
        theirs, ours = (rule.sets[name].evaluate(values) for rule in (first, second))
        ours, theirs = (say("checker_unknown") if v is None else show(type_, v) for v in (ours, theirs))
        parts = {"name": name, "ours": ours, "theirs": theirs, "priority": first.spec.priority}
        text = say("checker_conflict", rule=second.id, other=subject.cite(first), **parts)
        text = paragraph([text, *_for_variety(subject, variety, example)])
        return replace(entry.problem("conflict", text, *path), example=spelt(example))
    text = say("checker_conflict_suspected", name=name, other=subject.cite(first))
    return warning(entry, "conflict", text, *path) if suspected else None


def _for_variety(subject: CheckedPack, variety: str | None, example: Example) -> Iterator[Text]:
    types = subject.pack.scope.types
    if variety:
        yield say("checker_for_variety", name=variety)
    elif traits := [
        say("labelled", label=n, value=show(types[n], v)) for n, v in example.items() if "." in n
    ]:
        yield say("checker_for_traits", traits=listed(traits, en="; ", zh="；"))
