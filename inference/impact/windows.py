"""Asks the solver for answers in the narrow window that a small change opens, which a search steps over."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import isnan

import numpy as np

from ...knowledge.checking.encoding import Encoding
from ...knowledge.checking.examples import Example, Replay
from ...knowledge.checking.solver import FALSE, TRUE, Formula, Solver
from ...knowledge.checking.terms import Term
from ...knowledge.checking.variants import PinnedEncoding
from ...knowledge.pack import Pack, Rule
from ...knowledge.reasoning import holds
from ...knowledge.values import Type
from .comparison import Comparison
from .edits import is_safety_rule
from .probes import Probe

#: The most rules whose `when` is compared, different needs that are looked at, and needs that are tried.
_RULES, _NEEDS, _TRIES = 12, 300, 6


class _OneNeed(PinnedEncoding):
    """A variety's need is a variable of this version's own."""

    def __init__(self, whole: Encoding, name: str) -> None:
        self._need, self.need = name, whole.solver.variable("Real", name, whole.pack)
        super().__init__(whole, None)

    def _name(self, name: str, type_: Type) -> Term:
        return Term(TRUE, self.need) if name == self._need else super()._name(name, type_)


class Windows:
    """The two versions share the variables of their answers. A solution counts only if it replays."""

    def __init__(self, both: Comparison) -> None:
        self.both, self.solver, self.packs = both, Solver(), [adviser.pack for adviser in both.advisers]

    @cached_property
    def _whole(self) -> list[Encoding]:
        options = dict(_shared_options(*self.packs))
        return [Encoding(self.solver, pack, options=options) for pack in self.packs]

    def probes(self) -> Iterator[Probe]:
        yield from self._too_late()
        edits = self.both.edits
        tested = {
            id_
            for pack in self.packs
            for id_, rule in pack.rules.items()
            if rule.when and (id_ in edits.rewritten or rule.when.reads & edits.names)
        }
        for id_ in sorted(tested, key=lambda id_: (id_ not in edits.rewritten, id_))[:_RULES]:
            yield from self._fires_in_one(id_, self._whole)
            yield from self._fires_in_one(id_, self._whole[::-1])

    def _fires_in_one(self, id_: str, versions: Sequence[Encoding]) -> Iterator[Probe]:
        """Answers with which the rule fires in the first version and not in the second."""
        sides = [(each, each.pack.rules.get(id_)) for each in versions]
        replays = [Replay(each.pack, rule.when.reads if rule and rule.when else ()) for each, rule in sides]
        one, other = (each.holds(rule.when) if rule else FALSE for each, rule in sides)

        def works(example: Example) -> bool:
            pairs = zip(sides, replays, strict=True)
            first, second = (bool(r and holds(r.when, replay.values(example))) for (_, r), replay in pairs)
            return first and not second

        if one != other and self.solver.possible(one, self.solver.no(other)):
            yield from self._solution(replays, versions, works)

    def _too_late(self) -> Iterator[Probe]:
        """A field that has less than some variety needed, and where no rule on that need drops it now."""
        (old, new), s, edits = self.packs, self.solver, self.both.edits
        gauge, other = old.settings.gauge, new.settings.gauge
        if not (gauge and other and (gauge.have, gauge.need) == (other.have, other.need)):
            return
        before, after = (_guards(pack, gauge.need) for pack in self.packs)
        if edits.reached.keys().isdisjoint(rule.id for rule in (*before, *after)):
            return
        was, now = (_OneNeed(whole, gauge.need) for whole in self._whole)
        have, number = was.term(old.scope.parse(gauge.have)), was.terms.numeral
        wanted = [have.known, was.terms.below(have.value, was.need), *(s.no(_drops(now, r)) for r in after)]
        wanted += [was.inputs[old.place_question].known] if old.place_question else []
        read = {*new.behind(name for rule in after for name in rule.reads)} & {*new.field_names}
        replays = [Replay(old, [gauge.have]), Replay(new, read)]
        needs = [
            s.all(s.equal(was.need, number(a)), s.equal(now.need, number(b)))
            for a, b in self._needs(gauge.need)
        ]
        for _ in range(_TRIES):
            if not s.possible(s.any(*needs), *wanted):
                return
            held = s.truths(needs)
            needs = [need for bit, need in enumerate(needs) if not held >> bit & 1]
            if found := list(self._solution(replays, (was, now), self._is_late)):
                yield from found
                return

    def _needs(self, name: str) -> list[tuple[float, float]]:
        """What varieties need before and after, in a typical field."""
        both, found = self.both, list[dict[str, float]]()
        for adviser, asker in zip(both.advisers, both.askers, strict=True):
            screening = adviser.screen(asker.answers(both.sites[0], both.typical[0]) or {})
            needs = zip(adviser.pack.varieties.keys, np.asarray(screening.column(name)).tolist(), strict=True)
            found.append({key: need for key, need in needs if not isnan(need)})
        return sorted({(need, found[1][key]) for key, need in found[0].items() if key in found[1]})[:_NEEDS]

    def _is_late(self, example: Example) -> bool:
        probe = self._probe(example)
        return self.both.admits_late(probe.site, probe.answers)

    def _solution(
        self, replays: Sequence[Replay], versions: Sequence[Encoding], works: Callable[[Example], bool]
    ) -> Iterator[Probe]:
        first, second = (replay.solution(each) for replay, each in zip(replays, versions, strict=True))
        if (example := replays[0].simplest(second | first, works)) is not None:
            typical = {**self.both.typical[0], **example}
            yield self._probe(typical if works(typical) else example)

    def _probe(self, example: Example) -> Probe:
        answers = dict(example)
        return Probe(answers, answers.pop(self.packs[1].place_question or "", self.both.sites[0]))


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


def _guards(pack: Pack, need: str) -> list[Rule]:
    return [rule for rule in pack.rules.values() if is_safety_rule(rule) and need in pack.behind(rule.reads)]


def _drops(encoding: Encoding, rule: Rule) -> Formula:
    s, test = encoding.solver, encoding.holds(rule.test)
    return s.all(encoding.holds(rule.when), s.no(test) if rule.verb == "require" else test)
