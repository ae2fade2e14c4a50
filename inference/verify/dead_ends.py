"""Runs typical fields through the rules, to find where a farmer would be left with no variety."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from ...knowledge.checker.findings import MAX_ALIKE, Subject, capped, warning
from ...knowledge.checker.z3.examples import spelt
from ...knowledge.errors import Problem
from ...knowledge.pack.model import Answers, Rule
from ...knowledge.pack.tables import shared_sheet
from ...knowledge.wording import paragraph, say
from .sample_fields import FieldScreener, ScreenedField

#: Gives the fewest answers that make a rule fire.
Firing = Callable[[Rule], Answers | None]


def dead_ends(subject: Subject, firing: Firing, dead: set[str]) -> Iterator[Problem]:
    """Rules that are `dead`, or that rest on another fault, are left out."""
    tainted = subject.tainted()
    rules = {
        id_: rule
        for id_, rule in subject.pack.rules.items()
        if rule.sets
        or (rule.verb in ("require", "exclude") and id_ not in dead and tainted.isdisjoint(rule.reads))
    }
    if not subject.pack.varieties.keys or all(rule.sets for rule in rules.values()):
        return
    fields = FieldScreener(replace(subject.pack, rules=rules))
    yield from _no_advice(subject, fields)
    found = (_leaves_none(subject, fields, rule, firing) for rule in _likeliest_first(fields))
    yield from capped(filter(None, found))


def _no_advice(subject: Subject, fields: FieldScreener) -> Iterator[Problem]:
    pack, empty = subject.pack, [outcome for outcome in fields.typical if not outcome.left]
    if not (empty and pack.sites and pack.sites.keys and (place := pack.place_question)):
        return
    table = next(entry for entry in subject.entries["tables"].values() if entry.spec is pack.sites.spec)
    sheet, scale = shared_sheet(subject.files, table), pack.scope.types[place].scale
    assert sheet is not None and scale is not None
    empty.sort(key=lambda outcome: outcome.answers[place])
    shown = empty[: 1 if len(empty) == len(fields.typical) > MAX_ALIKE else MAX_ALIKE]
    for outcome in shown:
        key, rule = outcome.answers[place], (*outcome.culprits, *outcome.heaviest)[0]
        sentences = [say("checker_no_advice", site=scale.options[key], rule=subject.cite(rule))]
        if outcome is shown[-1] and len(empty) > len(shown):
            sentences.append(say("checker_more_sites", count=len(empty) - len(shown)))
        text = paragraph(sentences)
        yield Problem(sheet.file, sheet.lines[key], key, "no_advice", text, "warning", spelt(outcome.answers))


def _likeliest_first(fields: FieldScreener) -> Iterator[Rule]:
    """The rules that drop varieties, those first that would spare the fewest; until the work runs out."""
    gates = [rule for rule in fields.pack.rules.values() if not rule.sets]
    for rule in sorted(gates, key=fields.spared_by):
        if not fields.spent:
            yield rule


def _leaves_none(subject: Subject, fields: FieldScreener, rule: Rule, firing: Firing) -> Problem | None:
    """Where the pack can offer to `relax` an answer, a hard field that runs out of varieties is no fault."""
    if (least := firing(rule)) is None:
        return None
    least = {id_: value for id_, value in least.items() if id_ != fields.pack.place_question}
    way_back = any(fields.pack.questions[id_].spec.relax for id_ in least)
    for answers in chain([least], _variations(fields, rule, least)):
        outcome = _dead_end(fields, rule, answers, anywhere=answers is least and bool(least) and not way_back)
        if outcome and (outcome.alone or answers is least or not way_back):
            text = say("checker_leaves_none" if outcome.alone else "checker_leaves_none_of_rest")
            return replace(
                warning(subject.entry(rule), "leaves_none", text, rule.verb), example=spelt(outcome.answers)
            )
    return None


def _variations(fields: FieldScreener, rule: Rule, least: Answers) -> Iterator[Answers]:
    """One more answer at a time: each option, or each figure that the pack itself offers or tries."""
    pack = fields.pack
    behind = pack.behind(rule.test.reads if rule.test else ()) | rule.reads
    for id_, question in pack.questions.items():
        if id_ in behind and id_ != pack.place_question:
            tried = question.try_values if question.spec.trials else ()
            for value in dict.fromkeys([*question.offer, *tried]):
                if value != least.get(id_, question.assume):
                    yield {**least, id_: value}


def _dead_end(fields: FieldScreener, rule: Rule, answers: Answers, *, anywhere: bool) -> ScreenedField | None:
    """A field in which the rule leaves nothing, if that is so at every site where it fires.

    With `anywhere`, it is enough that the rule empties the poorest site that otherwise has a variety.
    """
    fired = fields.where_firing(rule, answers, fields.typical)
    if (first := next(fired, None)) is None:
        return None
    if rule in first.culprits and not any(outcome.left for outcome in fired):
        return first
    poorest = [outcome for outcome in reversed(fields.typical) if outcome.left] if anywhere else []
    last = next(fields.where_firing(rule, answers, poorest), None)
    return last if last and rule in last.culprits else None
