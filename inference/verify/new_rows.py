"""What new rows mean for advice: which can never be recommended, and which cases they outdate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...knowledge.editing.cases import with_expectations
from ...knowledge.errors import Mistake, Refusal
from ...knowledge.language.types import Value
from ...knowledge.pack.documents import Files, read_entries
from ...knowledge.pack.evaluator import Evaluator
from ...knowledge.pack.loading.removed_rows import varieties_in
from ...knowledge.pack.model import Pack, Rule
from ...knowledge.pack.schema import CaseSpec
from ...knowledge.pack.tables import Table
from ...knowledge.wording import Text, listed, say
from ..advice import explanations
from ..advice.adviser import Adviser
from ..engine.screening import Screening
from ..engine.vector_expressions import Coded, Mask
from . import cases


@dataclass(frozen=True)
class Bar:
    """What keeps these rows out of all advice."""

    keys: list[str]
    text: Text
    rule: str
    #: The blank columns that would mend it.
    blank: tuple[str, ...] = ()


def barred_varieties(adviser: Adviser, keys: Sequence[str]) -> list[Bar]:
    """By the safety rules that apply to every field."""
    pack, screening = adviser.pack, adviser.screen({})
    among = np.zeros(len(pack.varieties.keys), dtype=bool)
    among[[pack.varieties.positions[key] for key in keys]] = True
    gates = [rule for rule in screening.dropped if rule.when is None and not rule.spec.wish]
    bars = list(_blanks(screening, [rule for rule in gates if rule.verb == "require"], among))
    for rule in gates:
        fails = screening.truth(rule.test) == (rule.verb == "exclude")
        certain = not screening.catalogue.inputs(rule.reads)
        if certain and (rows := np.flatnonzero(among & fails).tolist()):
            why = next(n.text for n in explanations.objections(screening.variety(rows[0])) if n.rule is rule)
            why = say("load_for_one", why=why) if len(rows) > 1 else why
            bars.append(Bar([pack.varieties.keys[row] for row in rows], why, rule.id))
    return bars


def _unknown(screening: Screening, name: str) -> Mask:
    column = screening.column(name)
    if isinstance(column, Coded):
        return np.array([value is None for value in column.values], dtype=bool)[column.codes]
    return np.isnan(column)


def _blanks(screening: Screening, requirements: list[Rule], among: Mask) -> Iterator[Bar]:
    """A derived figure is named only where filling the columns that are asked for anyway may not give it."""
    pack, table, inputs = screening.pack, screening.pack.varieties, screening.catalogue.field_inputs
    read = {name: rule for rule in requirements for name in sorted(rule.reads) if inputs.get(name) == ()}
    for name, rule in read.items():
        lacking = among & _unknown(screening, name) & np.isnan(screening.truth(rule.test))
        sources = tuple(column for column in table.columns if column in pack.behind([name]))
        if name not in table.columns:
            asked = [_unknown(screening, column) for column in sources if column in read]
            sources = tuple(column for column in sources if column not in read)
            given = [np.array([v not in (None, ()) for v in table.columns[column]]) for column in sources]
            lacking &= ~(np.any(asked, axis=0) & np.any(given, axis=0))
        if rows := np.flatnonzero(lacking).tolist():
            labels = listed(map(pack.label, sources))
            key = "load_fill_in" if name in table.columns else "load_fill_in_some"
            text = say(key, label=pack.label(name), columns=labels)
            yield Bar([table.keys[row] for row in rows], text, rule.id, sources)


def barred_sites(pack: Pack, keys: Sequence[str]) -> list[Bar]:
    """Those that lack the figure that the pack's gauge rests on, so that nothing passes there."""
    sites, gauge, place = pack.sites, pack.settings.gauge, pack.place_question
    if not (sites and gauge and place):
        return []

    def measured(key: str, **given: Value) -> bool:
        alone = Table(sites.spec, (key,), {name: [value] for name, value in (sites.row(key) | given).items()})
        return Evaluator(replace(pack, sites=alone)).values({place: key})[gauge.have] is not None

    behind = [name for name in sites.columns if name in pack.behind([gauge.have])]
    kinds: dict[tuple[str, ...], list[str]] = {}
    for key in keys:
        position = sites.positions[key]
        kinds.setdefault(tuple(n for n in behind if sites.columns[n][position] is None), []).append(key)
    bars = []
    for blank, alike in kinds.items():
        if not measured(alike[0]):
            known = {name: next(filter(None, sites.columns[name]), None) for name in blank}
            enough = tuple(name for name in blank if measured(alike[0], **{name: known[name]})) or blank
            bars.append(
                Bar(alike, say("load_site_lacks", columns=listed(map(pack.label, enough))), "", enough)
            )
    return bars


@dataclass(frozen=True)
class Followed:
    files: Files
    #: The cases that were brought up to date with the new rows.
    updated: list[str]
    #: Those that say a variety must never be offered where it now would be, or that no longer run.
    broken: dict[str, Text]


def follow_cases(files: Files, before: Adviser, after: Adviser, *, loosen: bool) -> Followed:
    """The rules are as they were, so what a case expected of the old rows gives way.

    Its `never` does so only if `loosen`. A case that failed before is left alone.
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
    return Followed(files, updated, broken)


def _of_named(adviser: Adviser) -> Adviser:
    """With only the varieties that cases name. Most cases need no more, and a catalogue can be vast."""
    pack, table = adviser.pack, adviser.pack.varieties
    keys = sorted({name for case in pack.cases.values() for name in varieties_in(case.spec)} & {*table.keys})
    rows = [table.positions[key] for key in keys]
    columns = {name: [column[row] for row in rows] for name, column in table.columns.items()}
    return Adviser(replace(pack, varieties=Table(table.spec, tuple(keys), columns))) if keys else adviser


def _differences(adviser: Adviser, case: CaseSpec) -> dict[str, Any]:
    expected = case.model_dump()
    return {key: value for key, value in cases.as_it_is(adviser, case).items() if value != expected[key]}


def _passes(adviser: Adviser, id_: str) -> bool:
    try:
        return id_ not in adviser.pack.cases or not _differences(adviser, adviser.pack.cases[id_].spec)
    except (Refusal, Mistake):
        return False


def _with_waiting(now: dict[str, Any], in_force: CaseSpec, written: CaseSpec) -> dict[str, Any]:
    """With what the case says of varieties that are absent for the present."""

    def whole(new: object, active: object, every: object) -> object:
        if isinstance(every, list) and isinstance(new, list) and isinstance(active, list):
            return [*new, *(name for name in every if name not in active)]
        if isinstance(every, dict) and isinstance(new, dict) and isinstance(active, dict):
            return {key: whole(new.get(key, []), active.get(key, []), part) for key, part in every.items()}
        return new

    return {key: whole(value, getattr(in_force, key), getattr(written, key)) for key, value in now.items()}
