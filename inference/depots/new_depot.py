"""Tells where a new depot would fall, and asks for its figures until that is clear."""

from collections.abc import Iterator

import numpy as np

from ...knowledge.pack.answers import UNKNOWN
from ...knowledge.pack.model import Answers, Question
from ...knowledge.wording import Text, listed, say
from .explain_depot import beside_its_class, rule_told
from .guide import Guide, Placing
from .inquiry import Inquiry
from .reply import Ask, Reply, Section

#: The figures so far settle it if this share of the members most like them are in the rule's class.
_SETTLED = 0.9
_ALIKE = 5, 15
#: Mere doubt is worth no more questions than these.
_MOST_QUESTIONS = 4


def about_new(guide: Guide, inquiry: Inquiry) -> Reply:
    """The class of a depot with these figures, or the next question. A member's own fill the gaps."""
    project, result = guide.project, guide.project.result
    figures = guide.figures_of(
        {**(guide.member(inquiry.member) if inquiry.member else {}), **inquiry.figures}
    )
    placing, nearest = guide.place(figures), guide.nearest_tier(figures)
    by_rule, alike = placing.rule and placing.rule.tier, _tiers_of_the_alike(guide, figures)
    possible = {rule.tier for rule in placing.possible} or {tier.number for tier in result.tiers}
    tiers = tuple(sorted({*possible, *filter(None, [nearest]), *(alike if by_rule else ())}))
    joint = say("depot_between_classes")
    labels = listed(map(project.label_of, tiers), en=joint.en, zh=joint.zh)
    doubtful = alike.count(by_rule or 0) < _SETTLED * len(alike) and len(figures) < _MOST_QUESTIONS
    if (not by_rule or nearest not in (None, by_rule) or doubtful) and (
        question := _next(guide, figures, placing)
    ):
        headline = say("new_so_far", tiers=labels) if len(tiers) < len(result.tiers) else None
        ask = figure_question(guide, question, placing)
        return Reply(headline, ask=ask, tiers=tiers, tier=by_rule and (nearest or by_rule), placing=placing)
    known = [id_ for id_ in result.inputs if figures.get(id_) is not None]
    if known and not (nearest or by_rule):  # as the clustering itself treats blanks
        nearest = int(project.nearest_tiers(guide.rows(figures))[0])
    if (tier := nearest or by_rule) is None:
        return Reply(say("new_any"), placing=placing)

    warnings, why = list(_beyond_the_table(guide, figures)), rule_told(guide, placing)
    if by_rule != tier:
        why.insert(0, project.say("why_alike", tier=project.label_of(tier)))
        sides = by_rule and {"by_rule": project.label_of(by_rule), "tier": project.label_of(tier)}
        warnings.append(say("rule_disagrees", **sides) if sides else say("rule_needs_blank"))
    if partial := len(known) < len(result.inputs):
        why.append(project.say("new_from_some", labels=listed(result.columns[id_].label for id_ in known)))
    row = {id_: value for id_, value in placing.reasoning.values.items() if value is not None}
    sections = [
        Section(say("why_there"), why),
        Section(say("its_figures"), list(beside_its_class(guide, row, tier))),
    ]
    headline = say("new_likely" if partial else "new_falls_in", tier=project.label_of(tier))
    return Reply(headline, warnings, sections, tiers=(tier,), tier=tier, placing=placing)


def _tiers_of_the_alike(guide: Guide, figures: Answers) -> list[int]:
    """The classes of the members that are most like these figures, in those that are known."""
    members, row = guide.project.members, guide.rows(figures)
    gaps = [
        axis.weight * (axis.scaled(members[axis.id].to_numpy()) - axis.scaled(row[axis.id].to_numpy()))
        for axis in guide.project.result.scaling.axes
        if row[axis.id].notna().all()
    ]
    count = np.clip(len(members) // 20, *_ALIKE)
    return members["tier"].iloc[np.argsort(np.square(gaps).sum(axis=0))[:count]].tolist() if gaps else []


def _next(guide: Guide, figures: Answers, placing: Placing) -> Question | None:
    """The next figure to ask for: the one that most rows' rules wait for, or else the most influential."""
    result, needs = guide.project.result, dict[str, int]()
    for rule in () if placing.rule else placing.possible:
        for id_ in guide.inputs_of(rule):
            needs[id_] = needs.get(id_, 0) + rule.rows
    for influence in result.influences:
        for id_ in result.ratios.get(influence.column, [influence.column]) if influence.decides else ():
            needs.setdefault(id_, 0)
    waiting = [id_ for id_ in needs if id_ not in figures]
    return guide.adviser.pack.questions[max(waiting, key=needs.__getitem__)] if waiting else None


def figure_question(guide: Guide, question: Question, placing: Placing) -> Ask:
    scale, values = question.type.scale, placing.reasoning.values
    rules = [rule for rule in placing.possible if question.id in guide.inputs_of(rule)]
    why = say("ask_why_rules", count=len(rules)) if rules and not placing.rule else say("ask_why_boundary")
    options = {**(scale.options if scale else {}), UNKNOWN: say("dont_know")}
    return Ask(question.id, question.ask.fill(values), options, None if scale else say("type_number"), why)


def _beyond_the_table(guide: Guide, figures: Answers) -> Iterator[Text]:
    """Warns of a figure far beyond all that are seen, which is more likely in another unit."""
    project = guide.project
    for id_, value in figures.items():
        seen, label = project.members[id_], project.result.columns[id_].label
        if isinstance(value, float) and (value > 2 * seen.max() > 0 or 0 < value < seen.min() / 2):
            ends = {"least": project.shown(id_, seen.min()), "most": project.shown(id_, seen.max())}
            yield say("new_beyond", label=label, value=project.shown(id_, value), **ends)
