"""Runs a pack's cases: answers, and what must and must not follow from them."""

from collections.abc import Iterator

from ..knowledge.answers import read_answers, spell_answer
from ..knowledge.errors import Mistake, Problem, Refusal, did_you_mean
from ..knowledge.schema import CaseSpec
from ..knowledge.values import read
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
            yield entry.problem("case", str(error))


def _unmet(case: CaseSpec, consultation: Consultation) -> Iterator[tuple[str, str]]:
    pack, screening = consultation.pack, consultation.screening
    rows = pack.varieties.positions
    spared = [name for names in case.spares.values() for name in names]
    for name in (*case.never, *case.offers, *spared, *case.order, *case.says):
        if name not in rows:
            raise Mistake("unknown_name", f"there is no variety {name!r}{did_you_mean(name, rows)}")
    ranked = [pack.varieties.keys[row] for row in screening.ranking.tolist()]

    yield from (("never", f"{name} is offered") for name in case.never if name in ranked)
    for name in dict.fromkeys([*case.offers, *spared]):
        rules = [note.rule.id for note in explanations.objections(screening.variety(rows[name]))]
        if name in case.offers and rules:
            yield "offers", f"{name} is dropped by {', '.join(rules)}"
        yield from (("spares", f"{rule} drops {name}") for rule in rules if name in case.spares.get(rule, ()))
    if (order := [name for name in ranked if name in case.order]) != [n for n in case.order if n in ranked]:
        yield "order", f"the order is {', '.join(order)}"
    if case.at_least is not None and len(ranked) < case.at_least:
        yield "at_least", f"{len(ranked)} varieties pass, not at least {case.at_least}"
    if case.at_most is not None and len(ranked) > case.at_most:
        yield "at_most", f"{len(ranked)} varieties pass, not at most {case.at_most}"
    for name, text in case.facts.items():
        actual = consultation.values.get(name)
        if actual != (None if text == "unknown" else read(pack.scope.types[name], text)):
            yield "facts", f"{name} is {spell_answer(actual)}, not {text}"
    fired = {rule.id for rule in screening.reasoning.fired}
    yield from (("fires", f"{rule} did not fire") for rule in case.fires if rule not in fired)
    yield from (("silent", f"{rule} fired") for rule in case.silent if rule in fired)
    for name, rules in case.says.items():
        spoken = explanations.rules_about(screening.variety(rows[name]))
        yield from (("says", f"{rule} says nothing of {name}") for rule in rules if rule not in spoken)
    if case.asks is not None:
        asked = consultation.question.question.id if consultation.question else "nothing"
        if asked != case.asks:
            yield "asks", f"the next question is {asked}, not {case.asks}"
