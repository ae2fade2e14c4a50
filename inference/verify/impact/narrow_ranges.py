"""Asks the solver for answers in the narrow range that a small change opens, which sampling steps over."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ....knowledge.checker.z3.encoding import Encoding
from ....knowledge.checker.z3.examples import Example, nearby, read_solution, simplest
from ....knowledge.checker.z3.solver import FALSE, Solver
from ....knowledge.pack.evaluator import Evaluator, holds
from ....knowledge.pack.model import Pack
from .edits import Edits
from .version_pair import FieldAnswers, VersionPair

#: The most rules whose `when` is compared.
_RULES = 12


class NarrowRanges:
    """Finds fields in which a rule fires in one version only. Each is confirmed by the evaluator."""

    def __init__(self, pair: VersionPair, edits: Edits) -> None:
        self.pair, self.edits, self.solver = pair, edits, Solver()

    @cached_property
    def _whole(self) -> list[Encoding]:
        options = dict(_shared_options(*self.pair.packs))
        return [Encoding(self.solver, pack, options=options) for pack in self.pair.packs]

    def fields(self) -> Iterator[FieldAnswers]:
        edits = self.edits
        tested = {
            id_
            for pack in self.pair.packs
            for id_, rule in pack.rules.items()
            if rule.when and (id_ in edits.rewritten or rule.when.reads & edits.names)
        }
        for id_ in sorted(tested, key=lambda id_: (id_ not in edits.rewritten, id_))[:_RULES]:
            yield from self._fires_in_one(id_, self._whole)
            yield from self._fires_in_one(id_, self._whole[::-1])

    def _fires_in_one(self, id_: str, versions: Sequence[Encoding]) -> Iterator[FieldAnswers]:
        """Answers with which the rule fires in the first version and not in the second."""
        sides = [(each, each.pack.rules.get(id_)) for each in versions]
        evaluators = [
            Evaluator(each.pack, rule.when.reads if rule and rule.when else ()) for each, rule in sides
        ]
        one, other = (each.holds(rule.when) if rule else FALSE for each, rule in sides)

        def works(example: Example) -> bool:
            pairs = zip(sides, evaluators, strict=True)
            first, second = (
                bool(r and holds(r.when, evaluator.values(example))) for (_, r), evaluator in pairs
            )
            return first and not second

        if one != other and self.solver.possible(one, self.solver.no(other)):
            yield from self._solution(evaluators, versions, works)

    def _solution(
        self, evaluators: Sequence[Evaluator], versions: Sequence[Encoding], works: Callable[[Example], bool]
    ) -> Iterator[FieldAnswers]:
        first, second = (
            read_solution(each, evaluator.names) for evaluator, each in zip(evaluators, versions, strict=True)
        )
        if (example := simplest(versions[0].pack, nearby(second | first), works)) is not None:
            typical = {**self.pair.typical[0], **example}
            yield self._field(typical if works(typical) else example)

    def _field(self, example: Example) -> FieldAnswers:
        answers = dict(example)
        site = answers.pop(self.pair.new.pack.place_question or "", self.pair.sites[0])
        return FieldAnswers(site, answers)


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
