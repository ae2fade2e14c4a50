"""Asks the solver for answers in the narrow range that a small change opens, which sampling steps over."""

from collections.abc import Iterator, Sequence

from ....knowledge.checker.z3.encoding import Encoding
from ....knowledge.checker.z3.examples import Example, nearby, read_solution, simplest
from ....knowledge.checker.z3.solver import FALSE, Solver
from ....knowledge.language.types import Value
from ....knowledge.pack.evaluator import Evaluator, holds
from ....knowledge.pack.model import Answers, Pack
from .edits import Edits
from .version_pair import FieldAnswers, VersionPair

#: The most rules whose `when` the solver compares.
_RULES_SOLVED = 12


def narrow_fields(pair: VersionPair, edits: Edits) -> Iterator[FieldAnswers]:
    """Asks the solver for fields in which a rule fires in one version only."""
    tested = {
        id_
        for pack in pair.packs
        for id_, rule in pack.rules.items()
        if rule.when and (id_ in edits.rewritten or rule.when.reads & edits.names)
    }
    if not tested:
        return
    solver, options = Solver(), dict(_shared_options(*pair.packs))
    old, new = (Encoding(solver, pack, options=options) for pack in pair.packs)
    for id_ in sorted(tested, key=lambda id_: (id_ not in edits.rewritten, id_))[:_RULES_SOLVED]:
        for versions in ((old, new), (new, old)):
            if (answers := _fires_in_first(id_, versions, pair.typical[0])) is not None:
                site = answers.pop(pair.new.pack.place_question or "", pair.sites[0])
                yield FieldAnswers(site, answers)


def _fires_in_first(id_: str, versions: Sequence[Encoding], usual: Answers) -> dict[str, Value] | None:
    """Answers with which the rule fires in the first version and not in the second.

    The evaluator confirms them. They include the `usual` ones if that changes nothing.
    """
    solver, rules = versions[0].solver, [each.pack.rules.get(id_) for each in versions]
    sides = [
        (version, rule, Evaluator(version.pack, rule.when.reads if rule and rule.when else ()))
        for version, rule in zip(versions, rules, strict=True)
    ]

    def works(example: Example) -> bool:
        first, second = (bool(r and holds(r.when, evaluator.values(example))) for _, r, evaluator in sides)
        return first and not second

    one, other = (version.holds(rule.when) if rule else FALSE for version, rule, _ in sides)
    if one == other or not solver.possible(one, solver.no(other)):
        return None
    first, second = (read_solution(version, evaluator.names) for version, _, evaluator in sides)
    if (example := simplest(versions[0].pack, nearby(second | first), works)) is None:
        return None
    typical = {**usual, **example}
    return typical if works(typical) else dict(example)


def _shared_options(old: Pack, new: Pack) -> Iterator[tuple[str, list[str]]]:
    """One list of answers for each question whose options differ, as when a township is added.

    An option that one version lacks is no answer to it. A site that one lacks cannot be compared at all.
    """
    for id_ in old.questions.keys() & new.questions.keys():
        was, now = (pack.questions[id_].type for pack in (old, new))
        before, after = (list(type_.scale.options) if type_.scale else [] for type_ in (was, now))
        if was.kind == now.kind == "choice" and before != after:
            is_place = id_ in (old.place_question, new.place_question)
            yield id_, sorted({*before} & {*after} if is_place else {*before, *after})
