"""Answers an inquiry: a pure function of the project as it was mined and of what was asked."""

from ....knowledge.depots.project import Project, amount, member_label, percent
from ....knowledge.wording import Text, listed, say, some_of
from ...depots import describing
from ...depots.explain_depot import about_member
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry
from ...depots.new_depot import about_new
from ...depots.reply import Ask, Reply, Section
from .ambiguity import question_back

_OFFERED = 12
_NAMED = 20


def reply_to(guide: Guide, inquiry: Inquiry) -> Reply:
    """The answer to an inquiry, or the question for what it still lacks."""
    project = guide.project
    tiers = project.result.tiers
    if back := question_back(guide, inquiry):
        return Reply(ask=back)
    match inquiry.topic:
        case "class" if inquiry.tier:
            return _about_class(guide, inquiry.tier)
        case "class":
            options = {str(tier.number): project.label_of(tier.number) for tier in tiers}
            return Reply(ask=Ask("class", say("ask_class"), options))
        case "depot" | "move_up" if inquiry.member:
            return about_member(guide, inquiry.member, steps_first=inquiry.topic == "move_up")
        case "depot" | "move_up":
            examples = (guide.member(tier.typical[0]) for tier in tiers[:4])
            options = {row["id"]: member_label(row["id"], row["name"]) for row in examples}
            return Reply(ask=Ask("depot", project.say("ask_member"), options, say("type_member")))
        case "region" if inquiry.region:
            return _about_region(guide, inquiry.region, inquiry.tier)
        case "region":
            largest = project.members["region"].value_counts().index[:_OFFERED]
            options = {str(region): project.place(str(region)) for region in largest}
            return Reply(ask=Ask("region", say("ask_region"), options, say("type_region")))
        case "new":
            return about_new(guide, inquiry)
    return about_classes(project)


def open_question(guide: Guide, inquiry: Inquiry) -> Ask | None:
    """The question that `reply_to` would ask, without working out an answer that has none."""
    subjects = {
        "class": inquiry.tier,
        "depot": inquiry.member,
        "move_up": inquiry.member,
        "region": inquiry.region,
    }
    settled = (inquiry.topic == "classes" or subjects.get(inquiry.topic)) and not inquiry.unclear
    return None if settled else reply_to(guide, inquiry).ask


def about_classes(project: Project) -> Reply:
    sections = [
        Section(project.label_of(t.number), describing.brief_points(project, t.number), t.number)
        for t in project.result.tiers
    ]
    sections.append(Section(say("how_classed"), describing.basis(project)))
    return Reply(describing.count_line(project), describing.caveats(project), sections)


def _about_class(guide: Guide, tier: int) -> Reply:
    project = guide.project
    size, *profile = describing.tier_points(project, tier)
    sections = [
        Section(say("what_marks_it"), describing.rule_points(project, tier)),
        Section(say("its_profile"), profile),
    ]
    return Reply(
        say("labelled", label=project.label_of(tier), value=size), (), sections, tiers=(tier,), tier=tier
    )


def members_line(project: Project, tier: int) -> Text:
    """The members of a class, largest first."""
    rows, tonnage = project.members.loc[project.members["tier"] == tier], project.result.tonnage
    rows = rows.sort_values(tonnage, ascending=False, kind="stable") if tonnage else rows
    names = [member_label(id_, name) for id_, name in rows[["id", "name"]][:_NAMED].to_numpy()]
    return say("depot_members_of", tier=project.label_of(tier), names=some_of(names, len(rows)))


def _about_region(guide: Guide, region: str, only: int | None) -> Reply:
    project, tonnage = guide.project, guide.project.result.tonnage
    here = project.members_in(region)
    here = here.sort_values(tonnage, ascending=False, kind="stable") if tonnage else here
    groups, sections = {int(tier): rows for tier, rows in here.groupby("tier")}, []  # pyright: ignore[reportArgumentType]
    for tier, rows in groups.items():
        shares = {
            "here": percent(len(rows) / len(here)),
            "all": percent(project.result.tiers[tier - 1].size / len(project.members)),
        }
        names = [member_label(id_, name) for id_, name in rows[["id", "name"]].to_numpy()[:_NAMED]]
        points = [project.say("region_class", count=amount(len(rows)), **shares), some_of(names, len(rows))]
        sections += [Section(project.label_of(tier), points, tier)] if only in (None, tier) else []
    if absent := [
        project.label_of(tier.number) for tier in project.result.tiers if tier.number not in groups
    ]:
        sections.append(Section(say("region_lacks"), [listed(absent)]))
    parts = {
        "region": project.place(region),
        "rows": amount(len(here)),
        "tier": project.label_of(min(groups)),
    }
    headline = project.say(
        "region_count" if len(groups) > 1 else "region_one_class", count=len(groups), **parts
    )
    members = {tier: rows["id"].tolist() for tier, rows in groups.items()}
    return Reply(headline, (), sections, tiers=(only,) if only else (), members=members)
