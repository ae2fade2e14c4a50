"""Explains why one depot is in its class, and what would move it."""

from collections.abc import Iterator, Mapping, Sequence

from ...knowledge.depots.methods import CENTRED
from ...knowledge.depots.project import CONFIDENCE, amount, member_label, percent, with_unit
from ...knowledge.depots.tables.positions import EXACT
from ...knowledge.language.types import Value
from ...knowledge.wording import Text, listed, paragraph, say
from .describing import confidence_line, evidence_of, leading_columns
from .guide import Guide, Placing
from .move_up import Step, rule_passed_sooner, steps_up
from .reply import Reply, Section


def about_member(guide: Guide, id_: str, *, steps_first: bool) -> Reply:
    """The reply about one member. With `steps_first`, the way up comes before the reasons."""
    project, row = guide.project, guide.member(id_)
    figures, tier = guide.figures_of(row), row["tier"]
    placing, name = guide.place(figures), member_label(id_, row["name"])
    blank = all(row[each] is None for each in project.result.indicators)
    headline = say("member_guess" if blank else "member_is_in", name=name, tier=project.label_of(tier))
    top = tier == 1 and project.ranked
    fits = guide.nearest_tier(figures)
    held = fits is not None and fits != tier and (fits < tier or not project.ranked)
    steps = [] if top or held else steps_up(guide, figures, tier)
    if held and fits:
        ways = [say("step_held", tier=project.label_of(fits))]
    else:
        ways = [say("step_top")] if top else list(_steps_told(guide, figures, steps))
    constraints = list(_constraints_on(guide, id_))
    forced = bool(constraints and fits and fits != tier)
    why = [*constraints, *_why(guide, tier, fits, placing, forced=forced, blank=blank)]
    place = [project.place(name) for name in dict.fromkeys([row["locality"], row["region"]]) if name]
    place = [say("place_in", locality=place[0], region=place[1])] if len(place) > 1 else place
    where = [say("member_lies_in", place=name) for name in place]
    if row["position"] != EXACT and project.has_positions:
        where.append(say(f"position_{row['position']}"))
    sections = [
        Section(say("why_there"), why),
        Section(say("way_up" if project.ranked else "way_across"), ways),
    ][:: -1 if steps_first else 1]
    sections.append(Section(say("its_figures"), [*beside_its_class(guide, row, tier), *where]))
    warnings = list(_doubts(guide, row, placing, forced=forced))
    return Reply(headline, warnings, sections, tier=tier, placing=placing, steps=steps)


def rule_told(guide: Guide, placing: Placing) -> list[Text]:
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


def _constraints_on(guide: Guide, id_: str) -> Iterator[Text]:
    """Says which members the settings keep this one with, or apart from."""
    settings = guide.project.settings
    for key, groups in (("kept_with", settings.together), ("kept_from", settings.apart)):
        if others := [other for group in groups if id_ in group for other in group if other != id_]:
            yield say(key, names=listed(others))


def _why(
    guide: Guide, tier: int, fits: int | None, placing: Placing, *, forced: bool, blank: bool
) -> Iterator[Text]:
    """The reasons for a class. `fits` is the class that the figures alone would give."""
    project = guide.project
    if forced and fits:
        yield say("why_constrained", tier=project.label_of(tier), fits=project.label_of(fits))
        yield from rule_told(guide, placing)
    elif placing.rule and placing.rule.tier == tier:
        yield from rule_told(guide, placing)
    elif blank:
        yield project.say("why_guess")
    else:
        yield project.say("why_alike" if fits in (None, tier) else "why_held", tier=project.label_of(tier))
        yield from rule_told(guide, placing)


def _doubts(guide: Guide, row: Mapping[str, Value], placing: Placing, *, forced: bool) -> Iterator[Text]:
    """The warnings: a rule that disagrees, blank figures, low confidence, an outlier."""
    project, result = guide.project, guide.project.result
    blanks = [result.columns[id_].label for id_ in result.scaling.weights if row[id_] is None]
    if placing.rule and placing.rule.tier != row["tier"]:
        labels = {"by_rule": project.label_of(placing.rule.tier), "tier": project.label_of(row["tier"])}
        yield say("rule_overruled" if forced else "rule_disagrees", **labels)
    if blanks and len(blanks) < len(result.scaling.weights):
        yield say("blanks_estimated" if result.scaling.covariance else "blanks_usual", labels=listed(blanks))
        if not placing.rule:
            yield say("rule_needs_blank")
    if (share := row.get(CONFIDENCE)) is not None and "one_member" not in result.account.notes:
        yield confidence_line(project, share)
    if row["outlier"] and not forced:
        yield project.say("member_outlier")


def beside_its_class(guide: Guide, row: Mapping[str, Value], tier: int) -> Iterator[Text]:
    """Each figure of a row, beside the median of its class."""
    project = guide.project
    for id_ in [id_ for id_ in leading_columns(project) if id_ in row][:12]:
        column, value = project.result.columns[id_], project.shown(id_, row[id_])
        if spread := project.result.tiers[tier - 1].figures.get(id_):
            value = say("beside_median", value=value, median=with_unit(column, amount(spread.median)))
        yield say("labelled", label=column.label, value=value)


def _steps_told(guide: Guide, figures: Mapping[str, Value], steps: Sequence[Step]) -> Iterator[Text]:
    """Each way up as a sentence, and then how far to trust them."""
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
        hedge = say("step_would" if project.method in CENTRED else "step_might")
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
        say("step_caveat" if project.method in CENTRED else "step_rough")
        if steps
        else say("step_none" if any(v is not None for v in figures.values()) else "step_blank")
    )
