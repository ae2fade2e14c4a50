"""Why one depot is in its class, and where a new one would fall."""

from collections.abc import Iterator, Mapping, Sequence

from ...knowledge.answers import UNKNOWN
from ...knowledge.pack import Question
from ...knowledge.projects.project import amount, member_label, percent, with_unit
from ...knowledge.projects.settings import CENTRED
from ...knowledge.registers.positions import EXACT
from ...knowledge.values import Value
from ...knowledge.wording import Text, listed, paragraph, say
from .describing import evidence_of, leading_columns
from .guide import Guide, Placing
from .inquiry import Inquiry
from .reply import Ask, Reply, Section
from .steps import Step, rule_passed_sooner, steps_up


def about_member(guide: Guide, id_: str, *, steps_first: bool) -> Reply:
    project, row = guide.project, guide.member(id_)
    figures, tier = guide.figures_of(row), row["tier"]
    placing, name = guide.place(figures), member_label(id_, row["name"])
    blank = all(row[each] is None for each in project.result.indicators)
    headline = say("member_guess" if blank else "member_is_in", name=name, tier=project.label_of(tier))
    top = tier == 1 and project.result.subject == "depots"
    fits = guide.nearest_tier(figures)
    held = fits is not None and fits != tier and (fits < tier or project.result.subject != "depots")
    steps = [] if top or held else steps_up(guide, figures, tier)
    if held and fits:
        ways = [say("step_held", tier=project.label_of(fits))]
    else:
        ways = [say("step_top")] if top else list(_steps_told(guide, figures, steps))
    why = list(_why(guide, row, placing))
    place = [project.place(name) for name in dict.fromkeys([row["locality"], row["region"]]) if name]
    where = [say("member_lies_in", place=listed(place))] if place else []
    if row["position"] != EXACT and project.members["lat"].notna().any():
        where.append(say(f"position_{row['position']}"))
    sections = [
        Section(say("why_there"), why),
        Section(say("way_up" if project.result.subject == "depots" else "way_across"), ways),
    ][:: -1 if steps_first else 1]
    sections.append(Section(say("its_figures"), [*_beside_its_class(guide, row, tier), *where]))
    warnings = list(_doubts(guide, row, placing))
    return Reply(headline, warnings, sections, tier=tier, placing=placing, steps=steps)


def _rule_told(guide: Guide, placing: Placing) -> list[Text]:
    """The rule that fired, in the pack's own words, with the figures that it read."""
    project, rule, values = guide.project, placing.rule, placing.reasoning.values
    if rule is None or (because := guide.adviser.pack.rules[rule.id].text) is None:
        return []
    read = [
        say(
            "member_has",
            label=project.result.columns[c.column].label,
            value=project.shown(c.column, values[c.column]),
        )
        for c in rule.conditions
    ]
    return [paragraph(read)] * bool(read) + [because.fill(values), evidence_of(project, rule)]


def _why(guide: Guide, row: Mapping[str, Value], placing: Placing) -> Iterator[Text]:
    project, settings = guide.project, guide.project.settings
    for key, groups in (("kept_with", settings.together), ("kept_from", settings.apart)):
        if others := [
            other for group in groups if row["id"] in group for other in group if other != row["id"]
        ]:
            yield say(key, names=listed(others))
    if placing.rule and placing.rule.tier == row["tier"]:
        yield from _rule_told(guide, placing)
    elif all(row[id_] is None for id_ in project.result.indicators):
        yield project.say("why_guess")
    else:
        alike = guide.nearest_tier(guide.figures_of(row)) in (None, row["tier"])
        yield project.say("why_alike" if alike else "why_held", tier=project.label_of(row["tier"]))
        yield from _rule_told(guide, placing)


def _doubts(guide: Guide, row: Mapping[str, Value], placing: Placing) -> Iterator[Text]:
    project, result = guide.project, guide.project.result
    blanks = [result.columns[id_].label for id_ in result.scaling.weights if row[id_] is None]
    if placing.rule and placing.rule.tier != row["tier"]:
        labels = {"by_rule": project.label_of(placing.rule.tier), "tier": project.label_of(row["tier"])}
        yield say("rule_disagrees", **labels)
    if blanks and len(blanks) < len(result.scaling.weights):
        yield say("blanks_estimated" if result.scaling.covariance else "blanks_usual", labels=listed(blanks))
        if not placing.rule:
            yield say("rule_needs_blank")
    if row["outlier"]:
        yield project.say("member_outlier")


def _beside_its_class(guide: Guide, row: Mapping[str, Value], tier: int) -> Iterator[Text]:
    project = guide.project
    for id_ in [id_ for id_ in leading_columns(project) if id_ in row][:12]:
        column, value = project.result.columns[id_], project.shown(id_, row[id_])
        if spread := project.result.tiers[tier - 1].figures.get(id_):
            value = say("beside_median", value=value, median=with_unit(column, amount(spread.median)))
        yield say("labelled", label=column.label, value=value)


def _steps_told(guide: Guide, figures: Mapping[str, Value], steps: Sequence[Step]) -> Iterator[Text]:
    project = guide.project
    for at, step in enumerate(steps):
        changes = []
        for id_, value in step.figures.items():
            shown = {"now": project.shown(id_, figures[id_]), "new": project.shown(id_, value)}
            change = say("step_change", label=project.result.columns[id_].label, **shown)
            if step.growth is None and isinstance(value, float) and figures[id_] > 0:
                share = ("+" if value > figures[id_] else "−") + percent(abs(value / figures[id_] - 1))
                change = say("aside", main=change, aside=share)
            changes.append(change)
        hedge = say("step_would" if project.settings.method in CENTRED else "step_might")
        key = "step_together" if step.growth else "step_other" if at else "step_least"
        yield say(
            key,
            changes=listed(changes, en="; ", zh="；"),
            growth=step.growth,
            would=hedge,
            tier=project.label_of(step.tier),
        )
    if steps and (sooner := rule_passed_sooner(guide, figures, steps[0])):
        shown = {"label": project.result.columns[sooner[0]].label, "new": project.shown(*sooner)}
        yield say("step_rule_sooner", **shown)
    yield (
        say("step_caveat" if project.settings.method in CENTRED else "step_rough")
        if steps
        else say("step_none" if any(v is not None for v in figures.values()) else "step_blank")
    )


def about_new(guide: Guide, inquiry: Inquiry) -> Reply:
    """With a member, its own figures stand where none is given."""
    project = guide.project
    figures = guide.figures_of(
        {**(guide.member(inquiry.member) if inquiry.member else {}), **inquiry.figures}
    )
    placing, nearest = guide.place(figures), guide.nearest_tier(figures)
    possible = tuple(sorted({rule.tier for rule in placing.possible}))
    labels = listed(map(project.label_of, possible), en=" or ", zh="或")
    if question := guide.next_question(figures, placing):
        tiers = tuple(sorted({*possible, *filter(None, [nearest])}))
        labels = listed(map(project.label_of, tiers), en=" or ", zh="或")
        headline = say("new_so_far", tiers=labels) if len(tiers) < len(project.result.tiers) else None
        return Reply(headline, ask=figure_question(guide, question, placing), tiers=tiers, placing=placing)
    by_rule = placing.rule.tier if placing.rule else possible[0] if len(possible) == 1 else None
    if (tier := nearest or by_rule) is None:
        return Reply(say("new_unsettled", tiers=labels), tiers=possible, placing=placing)
    warnings = list(_beyond_the_table(guide, figures))
    if by_rule and by_rule != tier:
        warnings.append(say("rule_disagrees", by_rule=project.label_of(by_rule), tier=project.label_of(tier)))
    why = [] if placing.rule and by_rule == tier else [project.say("why_alike", tier=project.label_of(tier))]
    if not placing.rule:
        warnings.append(say("rule_needs_blank"))
    row = {id_: value for id_, value in placing.reasoning.values.items() if value is not None}
    sections = [Section(say("why_there"), [*why, *_rule_told(guide, placing)])]
    sections.append(Section(say("its_figures"), list(_beside_its_class(guide, row, tier))))
    headline = say("new_falls_in" if placing.rule else "new_likely", tier=project.label_of(tier))
    return Reply(headline, warnings, sections, tiers=(tier,), tier=tier, placing=placing)


def figure_question(guide: Guide, question: Question, placing: Placing) -> Ask:
    scale, values = question.type.scale, placing.reasoning.values
    rules = [rule for rule in placing.possible if question.id in guide.inputs_of(rule)]
    why = say("ask_why_rules", count=len(rules)) if rules and not placing.rule else say("ask_why_boundary")
    options = {**(scale.options if scale else {}), UNKNOWN: say("dont_know")}
    return Ask(question.id, question.ask.fill(values), options, None if scale else say("type_number"), why)


def _beyond_the_table(guide: Guide, figures: Mapping[str, Value]) -> Iterator[Text]:
    """A figure far beyond all that are seen is more likely in another unit."""
    project = guide.project
    for id_, value in figures.items():
        seen = project.members[id_]
        if isinstance(value, float) and (value > 2 * seen.max() > 0 or 0 < value < seen.min() / 2):
            ends = {"least": project.shown(id_, seen.min()), "most": project.shown(id_, seen.max())}
            yield say(
                "new_beyond", label=project.result.columns[id_].label, value=project.shown(id_, value), **ends
            )
