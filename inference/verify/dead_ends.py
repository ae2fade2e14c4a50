"""The checker's search for dead ends: fields in which a farmer would be left with no variety.

It screens made-up fields, so it belongs to inference. The other checks are in knowledge/checker.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from ...knowledge.checker.checks import RuleLogic
from ...knowledge.checker.findings import MAX_ALIKE, CheckedPack, capped, warning
from ...knowledge.checker.z3.examples import spelt
from ...knowledge.errors import Problem
from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Evaluator, Reasoning, holds
from ...knowledge.pack.model import Answers, Pack, Rule
from ...knowledge.pack.sample_answers import evenly, likely_answers, stated_values
from ...knowledge.pack.tables import Table, shared_sheet
from ...knowledge.wording import paragraph, say
from ..engine.screening import Catalogue, Memo, Screening

#: So many varieties are tried first. The whole catalogue is screened only if none of them passes.
SAMPLE = 1000
#: The most sites that are tried, evenly spread over the table.
MAX_SITES = 300
#: The work allowed, counted as one for each rule in each field, and more for a large catalogue.
MAX_WORK = 150_000
_GUESSES = 12
_REMEMBERED = 5000


@dataclass(frozen=True)
class ScreenedField:
    """A made-up field, and what is left of the catalogue in it."""

    answers: Answers
    #: How many pass, of the sample or of all.
    left: int
    #: If none does: the rules to blame, whether each drops all by itself, and the rule that drops most.
    culprits: tuple[Rule, ...] = ()
    alone: bool = False
    heaviest: tuple[Rule, ...] = ()


class FieldScreener:
    """Screens made-up fields within a budget of work, cheaply even with many rules or varieties."""

    def __init__(self, pack: Pack) -> None:
        self.pack, self._work, self._screened = pack, 0, dict[frozenset[tuple[str, Value]], ScreenedField]()
        table, step = pack.varieties, -(-len(pack.varieties.keys) // SAMPLE)
        sample = Table(table.spec, table.keys[::step], {n: c[::step] for n, c in table.columns.items()})
        self._evaluator, self._whole = Evaluator(pack), Catalogue(pack)
        self._sample = Catalogue(replace(pack, varieties=sample)) if step > 1 else self._whole
        self._usual = frozenset[Rule]()
        self._memo: Memo = {}
        place, sites = pack.place_question, pack.sites.keys if pack.sites else ()
        places = [{place: key} for key in evenly(sites, MAX_SITES)] if place and sites else [{}]
        #: Each site with no other answers than a `require` waits for; those with most varieties first.
        self.typical = sorted(map(self.screen, places), key=lambda field: -field.left)
        self._best = Screening(self._sample, self._evaluator.run(self.typical[0].answers), {})
        self._usual, self._work = frozenset(self._best.reasoning.fired), 0

    @property
    def spent(self) -> bool:
        return self._work > MAX_WORK

    def spared_by(self, rule: Rule) -> int:
        """How many would be left in the best typical field, if the rule fired there too."""
        kept = ~self._best.would_drop(rule)
        return int((kept & self._best.passes).sum() if self._best.passes.any() else kept.sum())

    def where_firing(
        self, rule: Rule, answers: Answers, sites: Iterable[ScreenedField]
    ) -> Iterator[ScreenedField]:
        """The answers, screened at each of the sites where they make the rule fire."""
        place = self.pack.place_question
        evaluator = Evaluator(self.pack, rule.when.reads if rule.when else ())
        for site in sites:
            there = ({place: site.answers[place]} if place and place in site.answers else {}) | {**answers}
            self._work += len(evaluator.names)
            if holds(rule.when, evaluator.values(there)):
                yield self.screen(there)
            elif place not in evaluator.names:
                return

    def screen(self, answers: Answers) -> ScreenedField:
        if (key := frozenset(answers.items())) not in self._screened:
            self._screened[key] = self._with_guesses(answers)
        return self._screened[key]

    def _with_guesses(self, answers: Answers) -> ScreenedField:
        """Screens the answers, and guesses those without which a `require` passes nothing."""
        first = screening = self._screen(self._sample, self._evaluator.run(answers))
        behind = self.pack.behind(() if first.passes.any() else first.awaited)
        open_ = [q for id_, q in self.pack.questions.items() if id_ in behind and id_ not in answers]
        open_ = [question for question in open_ if question.assume is None]
        tried = []
        for guess in likely_answers(self.pack, open_, _GUESSES):
            filled = {**answers, **guess}
            screening = self._screen(self._sample, self._evaluator.run(filled)) if open_ else first
            tried.append((filled, screening))
            if screening.passes.any():
                break
        answers, screening = tried[-1] if screening.passes.any() else tried[0]
        if not screening.passes.any() and self._whole is not self._sample:
            screening = self._screen(self._whole, screening.reasoning)
        left = int(screening.passes.sum())
        return ScreenedField(answers, left) if left else self._blamed(answers, screening)

    def _screen(self, catalogue: Catalogue, reasoning: Reasoning) -> Screening:
        self._work += len(self.pack.rules) * (1 + len(catalogue.names) // SAMPLE // 2)
        if len(self._memo) > _REMEMBERED:
            self._memo = {}
        return Screening(catalogue, reasoning, self._memo if catalogue is self._sample else {})

    def _blamed(self, answers: Answers, screening: Screening) -> ScreenedField:
        """Blames the rules that drop all; or else the least usual one without which some would pass."""
        dropped = screening.dropped
        heaviest = (max(dropped, key=lambda rule: dropped[rule].sum()),)
        if alone := tuple(rule for rule, mask in dropped.items() if mask.all()):
            return ScreenedField(answers, 0, alone, True, heaviest)
        once = screening.times_dropped == 1
        last = [rule for rule, mask in dropped.items() if (mask & once).any()]
        last.sort(key=lambda rule: (rule in self._usual, -dropped[rule].sum()))
        return ScreenedField(answers, 0, tuple(last[:1]), False, heaviest)


def dead_ends(logic: RuleLogic) -> Iterator[Problem]:
    """Finds sites with no advice, and rules that leave no variety.

    Rules that can never act, or that rest on another fault, are left out.
    """
    subject, dead = logic.subject, logic.dead
    tainted = subject.tainted()
    rules = {
        id_: rule
        for id_, rule in subject.pack.rules.items()
        if rule.sets or (rule.drops and id_ not in dead and tainted.isdisjoint(rule.reads))
    }
    if not subject.pack.varieties.keys or all(rule.sets for rule in rules.values()):
        return
    fields = FieldScreener(replace(subject.pack, rules=rules))
    yield from _no_advice(subject, fields)
    found = (_leaves_none(logic, fields, rule) for rule in _likeliest_first(fields))
    yield from capped(filter(None, found))


def _no_advice(subject: CheckedPack, fields: FieldScreener) -> Iterator[Problem]:
    """A warning for each site at which nothing passes with typical answers."""
    pack, empty = subject.pack, [field for field in fields.typical if not field.left]
    if not (empty and pack.sites and pack.sites.keys and (place := pack.place_question)):
        return
    table = next(entry for entry in subject.entries["tables"].values() if entry.spec is pack.sites.spec)
    sheet, scale = shared_sheet(subject.files, table), pack.scope.types[place].scale
    assert sheet is not None and scale is not None
    empty.sort(key=lambda field: field.answers[place])
    shown = empty[: 1 if len(empty) == len(fields.typical) > MAX_ALIKE else MAX_ALIKE]
    for field in shown:
        key, rule = field.answers[place], (*field.culprits, *field.heaviest)[0]
        sentences = [say("checker_no_advice", site=scale.options[key], rule=subject.cite(rule))]
        if field is shown[-1] and len(empty) > len(shown):
            sentences.append(say("checker_more_sites", count=len(empty) - len(shown)))
        text = paragraph(sentences)
        yield Problem(sheet.file, sheet.lines[key], key, "no_advice", text, "warning", spelt(field.answers))


def _likeliest_first(fields: FieldScreener) -> Iterator[Rule]:
    """The rules that drop varieties, those first that would spare the fewest; until the work runs out."""
    droppers = [rule for rule in fields.pack.rules.values() if not rule.sets]
    for rule in sorted(droppers, key=fields.spared_by):
        if not fields.spent:
            yield rule


def _leaves_none(logic: RuleLogic, fields: FieldScreener, rule: Rule) -> Problem | None:
    """A warning if the rule empties the shortlist when it fires.

    Where the pack can offer to `relax` an answer, a hard field that runs out of varieties is no fault.
    """
    if (least := logic.answers_that_fire(rule)) is None:
        return None
    least = {id_: value for id_, value in least.items() if id_ != fields.pack.place_question}
    way_back = any(fields.pack.questions[id_].spec.relax for id_ in least)
    for answers in chain([least], _variations(fields, rule, least)):
        field = _dead_end(fields, rule, answers, anywhere=answers is least and bool(least) and not way_back)
        if field and (field.alone or answers is least or not way_back):
            text = say("checker_leaves_none" if field.alone else "checker_leaves_none_of_rest")
            problem = warning(logic.subject.entry(rule), "leaves_none", text, rule.verb)
            return replace(problem, example=spelt(field.answers))
    return None


def _variations(fields: FieldScreener, rule: Rule, least: Answers) -> Iterator[Answers]:
    """The answers with one more added: each option or figure that the pack itself offers or tries."""
    pack = fields.pack
    behind = pack.behind(rule.test.reads if rule.test else ()) | rule.reads
    for id_, question in pack.questions.items():
        if id_ in behind and id_ != pack.place_question:
            for value in stated_values(question):
                if value != least.get(id_, question.assume):
                    yield {**least, id_: value}


def _dead_end(fields: FieldScreener, rule: Rule, answers: Answers, *, anywhere: bool) -> ScreenedField | None:
    """A field in which the rule leaves nothing, if that is so at every site where it fires.

    With `anywhere`, it is enough that the rule empties the poorest site that otherwise has a variety.
    """
    fired = fields.where_firing(rule, answers, fields.typical)
    if (first := next(fired, None)) is None:
        return None
    if rule in first.culprits and not any(field.left for field in fired):
        return first
    poorest = [field for field in reversed(fields.typical) if field.left] if anywhere else []
    last = next(fields.where_firing(rule, answers, poorest), None)
    return last if last and rule in last.culprits else None
