"""Runs a pack's cases, finds the rules that they leave untried, and updates them after an import.

A case gives answers, and what must and must not follow from them.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ...knowledge.editing.cases import with_expectations
from ...knowledge.errors import Mistake, Problem, Refusal, no_such
from ...knowledge.language.types import read
from ...knowledge.pack.answers import read_answers, spell_answer
from ...knowledge.pack.documents import Files, read_entries
from ...knowledge.pack.loading.removed_rows import varieties_in
from ...knowledge.pack.loading.typos import find_typos
from ...knowledge.pack.model import Pack, Rule
from ...knowledge.pack.schema import CaseSpec
from ...knowledge.pack.tables import Table
from ...knowledge.wording import Text, listed, say
from ..advice import explanations
from ..advice.adviser import Adviser
from ..advice.consultation import Consultation


@dataclass(frozen=True)
class _Unmet:
    key: str
    text: Text
    #: The name in the key's list that fails; or else `now` is the value that would hold.
    name: str | None = None
    under: str | None = None
    now: Any = None


def failures(adviser: Adviser) -> Iterator[Problem]:
    """A problem for each expectation of a case that does not hold."""
    for entry in adviser.pack.cases.values():
        try:
            yield from (entry.problem("case", each.text, each.key) for each in _unmet(adviser, entry.spec))
        except (Refusal, Mistake) as error:
            yield entry.problem("case", error.text)
            yield from find_typos({"cases": {entry.id: entry}})


def unknown_varieties(pack: Pack, case: CaseSpec) -> list[str]:
    spared = [name for names in case.spares.values() for name in names]
    named = (*case.never, *case.offers, *spared, *case.order, *case.says)
    return [name for name in named if name not in pack.varieties.positions]


def current_expectations(adviser: Adviser, case: CaseSpec) -> dict[str, Any]:
    """The case's expectations, with those that fail brought up to date or, where they are names, left out."""
    expected = case.model_dump(exclude={"answers"})
    for each in _unmet(adviser, case):
        holder, key = (expected[each.key], each.under) if each.under else (expected, each.key)
        holder[key] = each.now if each.name is None else [name for name in holder[key] if name != each.name]
    return expected


def _unmet(adviser: Adviser, case: CaseSpec) -> Iterator[_Unmet]:
    consultation = Consultation(adviser, read_answers(adviser.pack, case.answers.items()))
    pack, screening = consultation.pack, consultation.screening
    spared = [name for names in case.spares.values() for name in names]
    if unknown := unknown_varieties(pack, case):
        raise no_such("variety", unknown[0], pack.varieties.positions)
    ranked = screening.ranked_names

    for name in case.never:
        if name in ranked:
            yield _Unmet("never", say("fault_case_offered", name=name), name)
    for name in dict.fromkeys([*case.offers, *spared]):
        rules = [note.rule.id for note in explanations.objections(screening.named(name))]
        if name in case.offers and rules:
            yield _Unmet("offers", say("fault_case_dropped", name=name, rules=listed(rules)), name)
        for rule in rules:
            if name in case.spares.get(rule, ()):
                yield _Unmet("spares", say("fault_case_drops", rule=rule, name=name), name, under=rule)
    if (order := [name for name in ranked if name in case.order]) != [n for n in case.order if n in ranked]:
        yield _Unmet("order", say("fault_case_order", names=listed(order)), now=order)
    count = len(ranked)
    if case.at_least is not None and count < case.at_least:
        yield _Unmet("at_least", say("fault_case_at_least", count=count, limit=case.at_least), now=count)
    if case.at_most is not None and count > case.at_most:
        yield _Unmet("at_most", say("fault_case_at_most", count=count, limit=case.at_most), now=count)
    for name, text in case.facts.items():
        actual = consultation.values.get(name)
        if actual != (None if text == "unknown" else read(pack.scope.types[name], text)):
            label = say("aside", main=name, aside=pack.labels[name]) if name in pack.labels else name
            message = say("fault_case_fact", name=label, actual=spell_answer(actual), expected=text)
            yield _Unmet("facts", message, under=name, now=spell_answer(actual))
    fired = {rule.id for rule in screening.reasoning.fired}
    yield from (_Unmet("fires", say("fault_case_not_fired", rule=r), r) for r in case.fires if r not in fired)
    yield from (_Unmet("silent", say("fault_case_fired", rule=r), r) for r in case.silent if r in fired)
    for name, rules in case.says.items():
        spoken = explanations.rules_about(screening.named(name))
        for rule in rules:
            if rule not in spoken:
                yield _Unmet("says", say("fault_case_says", rule=rule, name=name), rule, under=name)
    if case.asks is not None:
        asked = consultation.question.question.id if consultation.question else "nothing"
        if asked != case.asks:
            actual, expected = (
                pack.label(id_) if id_ != "nothing" else say("none") for id_ in (asked, case.asks)
            )
            yield _Unmet("asks", say("fault_case_asks", actual=actual, expected=expected), now=asked)


def unfired(adviser: Adviser) -> list[Rule]:
    """The rules whose `when` is true in no case. A case whose answers cannot be read fires nothing."""
    pack, fired = adviser.pack, set[Rule]()
    for case in pack.cases.values():
        with suppress(Refusal, Mistake):
            fired.update(adviser.engine.run(read_answers(pack, case.spec.answers.items())).fired)
    return [rule for rule in pack.rules.values() if rule not in fired]


@dataclass(frozen=True)
class UpdatedCases:
    files: Files
    #: The cases that were brought up to date with the new rows.
    updated: list[str]
    #: Those that say a variety must never be offered where it now would be, or that no longer run.
    broken: dict[str, Text]


def update_cases(files: Files, before: Adviser, after: Adviser, *, loosen: bool) -> UpdatedCases:
    """Rewrites the expectations that new rows have made false, since the rules are as they were.

    A case's `never` gives way only if `loosen`. A case that failed before is left alone.
    """
    updated, broken, written = [], {}, read_entries(files)["cases"]
    few = _of_named(after)
    for id_, entry in after.pack.cases.items():
        case = entry.spec
        counts = (case.at_least, case.at_most, case.asks) != (None, None, None)
        by_variety = any(after.pack.questions[each].spec.type == "variety" for each in case.answers)
        try:
            now = _differences(after if counts or by_variety else few, case)
        except (Refusal, Mistake) as fault:
            broken |= {id_: fault.text} if _passes(before, id_) else {}
            continue
        if not now or not _passes(before, id_):
            continue
        if "never" in now and not loosen:
            names = listed(name for name in case.never if name not in now["never"])
            answers = " ".join(f"{question}={answer}" for question, answer in case.answers.items())
            broken[id_] = say("load_case_never", names=names, answers=answers)
            continue
        files = with_expectations(files, id_, _with_waiting(now, case, written[id_].spec))
        updated.append(id_)
    return UpdatedCases(files, updated, broken)


def _of_named(adviser: Adviser) -> Adviser:
    """An adviser with only the varieties that cases name. Most need no more, and a catalogue can be vast."""
    pack, table = adviser.pack, adviser.pack.varieties
    keys = sorted({name for case in pack.cases.values() for name in varieties_in(case.spec)} & {*table.keys})
    rows = [table.positions[key] for key in keys]
    columns = {name: [column[row] for row in rows] for name, column in table.columns.items()}
    return Adviser(replace(pack, varieties=Table(table.spec, tuple(keys), columns))) if keys else adviser


def _differences(adviser: Adviser, case: CaseSpec) -> dict[str, Any]:
    expected = case.model_dump()
    return {
        key: value for key, value in current_expectations(adviser, case).items() if value != expected[key]
    }


def _passes(adviser: Adviser, id_: str) -> bool:
    try:
        return id_ not in adviser.pack.cases or not _differences(adviser, adviser.pack.cases[id_].spec)
    except (Refusal, Mistake):
        return False


def _with_waiting(now: dict[str, Any], in_force: CaseSpec, written: CaseSpec) -> dict[str, Any]:
    """Adds back what the written case says of varieties that are not in the catalogue at present."""

    def whole(new: object, active: object, every: object) -> object:
        if isinstance(every, list) and isinstance(new, list) and isinstance(active, list):
            return [*new, *(name for name in every if name not in active)]
        if isinstance(every, dict) and isinstance(new, dict) and isinstance(active, dict):
            return {key: whole(new.get(key, []), active.get(key, []), part) for key, part in every.items()}
        return new

    return {key: whole(value, getattr(in_force, key), getattr(written, key)) for key, value in now.items()}
