"""Runs a pack's cases: answers, and what must and must not follow from them."""

from collections.abc import Iterator

from ..knowledge.answers import read_answers, spell_answer
from ..knowledge.errors import Mistake, Problem, Refusal, no_such
from ..knowledge.schema import CaseSpec
from ..knowledge.slips import slips
from ..knowledge.values import read
from ..knowledge.wording import Text, listed, say
from . import explanations
from .adviser import Adviser
from .consultation import Consultation


def failures(adviser: Adviser) -> Iterator[Problem]:
    for entry in adviser.pack.cases.values():
        try:
            consultation = Consultation(adviser, read_answers(adviser.pack, entry.spec.answers.items()))
            for key, message in _unmet(entry.spec, consultation):
                yield entry.problem("case", message, key)
        except (Refusal, Mistake) as error:
            yield entry.problem("case", error.text)
            yield from slips({"cases": {entry.id: entry}})


def _unmet(case: CaseSpec, consultation: Consultation) -> Iterator[tuple[str, Text]]:
    pack, screening = consultation.pack, consultation.screening
    rows = pack.varieties.positions
    spared = [name for names in case.spares.values() for name in names]
    for name in (*case.never, *case.offers, *spared, *case.order, *case.says):
        if name not in rows:
            raise no_such("variety", name, rows)
    ranked = [pack.varieties.keys[row] for row in screening.ranking.tolist()]

    yield from (("never", say("fault_case_offered", name=name)) for name in case.never if name in ranked)
    for name in dict.fromkeys([*case.offers, *spared]):
        rules = [note.rule.id for note in explanations.objections(screening.variety(rows[name]))]
        if name in case.offers and rules:
            yield "offers", say("fault_case_dropped", name=name, rules=listed(rules))
        for rule in rules:
            if name in case.spares.get(rule, ()):
                yield "spares", say("fault_case_drops", rule=rule, name=name)
    if (order := [name for name in ranked if name in case.order]) != [n for n in case.order if n in ranked]:
        yield "order", say("fault_case_order", names=listed(order))
    if case.at_least is not None and len(ranked) < case.at_least:
        yield "at_least", say("fault_case_at_least", count=len(ranked), limit=case.at_least)
    if case.at_most is not None and len(ranked) > case.at_most:
        yield "at_most", say("fault_case_at_most", count=len(ranked), limit=case.at_most)
    for name, text in case.facts.items():
        actual = consultation.values.get(name)
        if actual != (None if text == "unknown" else read(pack.scope.types[name], text)):
            yield "facts", say("fault_case_fact", name=name, actual=spell_answer(actual), expected=text)
    fired = {rule.id for rule in screening.reasoning.fired}
    yield from (("fires", say("fault_case_not_fired", rule=rule)) for rule in case.fires if rule not in fired)
    yield from (("silent", say("fault_case_fired", rule=rule)) for rule in case.silent if rule in fired)
    for name, rules in case.says.items():
        spoken = explanations.rules_about(screening.variety(rows[name]))
        yield from (("says", say("fault_case_says", rule=r, name=name)) for r in rules if r not in spoken)
    if case.asks is not None:
        asked = consultation.question.question.id if consultation.question else "nothing"
        if asked != case.asks:
            yield "asks", say("fault_case_asks", actual=asked, expected=case.asks)
