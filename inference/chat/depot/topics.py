"""Decides what a message without figures is about: a place, a member or the classes."""

from dataclasses import replace

from ....knowledge.depots.project import member_label
from ....knowledge.errors import Refusal
from ....knowledge.wording import Text, listed, say
from ...depots.guide import Guide
from ...depots.inquiry import Inquiry, Topic
from ...depots.reply import NotUnderstood
from .answers import members_line
from .figures import example_figure
from .sentence import Sentence
from .subjects import Named

OF_MEMBERS = ("why", "which_class", "up")
OF_ALL = ("classes", "counted_classes")

#: An inquiry, and what to say before its answer.
Answer = tuple[Inquiry, list[Text]]


def about_subject(guide: Guide, before: Inquiry, sentence: Sentence, named: Named, wanted: Topic) -> Answer:
    """The inquiry of a message without figures. `wanted` is the topic that its words point to."""
    has, project = sentence.of, guide.project
    all_but = "region" in named.denied and not (named.member or named.region or named.unclear)
    if all_but and (named.tiers or has("depot")):
        raise NotUnderstood(project.say("depot_no_search"), recognised=True)
    if "tier" in named.denied and has("why"):
        wanted = "move_up"
    elif named.denied and not (named.member or named.region or named.unclear or named.tiers or has("list")):
        again: dict[str, Topic] = {
            "member": "move_up" if before.topic == "move_up" else "depot",
            "tier": "class",
        }
        return Inquiry(again.get(min(named.denied), "region")), []
    if has("list") and has("none", "not", "vague", "value", "column") and not has("wrong"):
        raise NotUnderstood(project.say("depot_no_search"), recognised=True)
    if has("suppose") and has("column") and not has("up"):
        raise Refusal(say("depot_one_figure"))
    if named.unclear:
        return Inquiry(wanted, named.tier if wanted == "region" else None, unclear=named.unclear), []
    if named.region:
        return _about_place(before, sentence, named, named.region, wanted), []
    return _about_one(guide, before, sentence, named, wanted) or _about_classes(
        guide, before, sentence, named, wanted
    )


def _about_place(before: Inquiry, sentence: Sentence, named: Named, place: str, wanted: Topic) -> Inquiry:
    """The inquiry about a place. "Why is TOWN in class 3?" offers the depots that lie there."""
    has, of_all = sentence.of, sentence.of("list", *OF_ALL)
    one = sentence.kind_beside(has("named")[-1], 1, skipping=()) == "depot" and has("which_class")
    if (has("why", "up") or one) and not of_all:
        return Inquiry("move_up" if wanted == "move_up" else "depot", unclear=place.partition(" / ")[0])
    kept = before.tier if before.topic == "region" and not of_all else None
    return Inquiry("region", (named.tier or kept) if len(named.tiers) < 2 else None, region=place)


def _about_one(
    guide: Guide, before: Inquiry, sentence: Sentence, named: Named, wanted: Topic
) -> Answer | None:
    """The answer about the member that is named or was last spoken of; None if it is about neither."""
    has, project, tier = sentence.of, guide.project, named.tier
    of_class = has("list", "which_class", "why") or (has("marks") and not (named.member or has("it")))
    wished = bool(tier and sentence.says("wishes") and not of_class)
    of_others = has("new", *OF_ALL) or (not has("why", "up") and not wished if tier else has("depot"))
    refers = has("it") or (has("this_class") and not tier)
    member = named.member or (before.member if refers or not of_others else None)
    if has("this_class") and not (tier or has(*OF_MEMBERS)):
        tier = guide.member(member)["tier"] if member else before.tier
        return Inquiry("class", tier), [members_line(project, tier)] if tier and has("list") else []
    if member is None or (has("list") and has("region") and not named.member):
        return None
    if tier and wished and project.ranked and tier < guide.member(member)["tier"]:
        return _about_member(guide, member, "move_up", tier)
    if not (named.member or has(*OF_MEMBERS, "it", "column")):
        return None
    if before.figures and not named.member and wanted != "move_up" and not has("column"):
        return before, []
    return _about_member(guide, member, wanted, tier)


def _about_classes(guide: Guide, before: Inquiry, sentence: Sentence, named: Named, wanted: Topic) -> Answer:
    """The answer to a message that names no member or place. A question about one gets asked which."""
    has = sentence.of
    if inquiry := _opens_a_question(before, sentence, named, wanted):
        return inquiry, []
    refers_back = has("it", "list", "marks") and not has("which_class")
    if tier := named.tier or (before.tier if refers_back else None):
        return _about_a_class(guide, before, sentence, tier)
    if inquiry := _without_a_subject(before, sentence):
        return inquiry, []
    if has("column"):
        labels = listed(guide.project.result.columns[id_].label for id_ in has("column")[0].value)
        raise Refusal(say("depot_figure_wanted", label=labels, example=example_figure(guide)))
    raise NotUnderstood(say("depot_not_understood"))


def _opens_a_question(before: Inquiry, sentence: Sentence, named: Named, wanted: Topic) -> Inquiry | None:
    """新建一个库 (a new depot), 仓容错了 (the capacity is wrong), 分几类 (what classes are there?)."""
    has = sentence.of
    if has("new"):
        return Inquiry("new")
    if has("column") and has("wrong") and before.figures:
        wrong = {id_ for token in has("column") for id_ in token.value}
        return replace(before, figures={k: v for k, v in before.figures.items() if k not in wrong})
    if wanted == "move_up":
        return Inquiry("move_up")
    if has("region") and not named.tier:
        return Inquiry("region")
    of_all = len(named.tiers) > 1 or (has("compare", *OF_ALL) and not named.tier)
    return Inquiry() if of_all else None


def _about_a_class(guide: Guide, before: Inquiry, sentence: Sentence, tier: int) -> Answer:
    """二类有啥特点 (what marks class 2?). 二类呢 (and class 2?) stays in the region that was asked about."""
    has = sentence.of
    follows_up = sentence.says("follow_ups") or len(sentence.tokens) == 1 or has("list")
    if before.region and follows_up and not has("marks"):
        return Inquiry("region", tier, region=before.region), []
    return Inquiry("class", tier), [members_line(guide.project, tier)] if has("list") else []


def _without_a_subject(before: Inquiry, sentence: Sentence) -> Inquiry | None:
    """为啥 (why?), 啥标准 (by what standard?), 有哪些库 (what depots are there?)."""
    has = sentence.of
    if before.figures and has("why", "which_class") and not has("depot"):
        return before
    if has("marks"):
        of_one = not has("column", "depot") or has("class", "which_class")
        return Inquiry("class") if of_one else Inquiry()
    if has("why", "which_class") and has("it", "depot"):
        return Inquiry("depot")
    bare = has("list", "depot") and not has("strange")
    if bare or has("which_class", "class") or (has("why") and before.topic == "classes"):
        return Inquiry()
    return before if has("why") and before.tier and not before.region else None


def _about_member(guide: Guide, member: str, wanted: Topic, tier: int | None) -> Answer:
    """The answer about a member. `tier` is the class that the user takes it to be in, or wants."""
    project, row = guide.project, guide.member(member)
    inquiry = Inquiry("move_up" if wanted == "move_up" else "depot", member=member)
    if tier in (None, row["tier"]) or (wanted == "move_up" and tier == row["tier"] - 1):
        return inquiry, []
    labels = {"tier": project.label_of(row["tier"]), "other": project.label_of(tier or 1)}
    key = "depot_first_step" if wanted == "move_up" else "depot_not_in"
    return inquiry, [say(key, name=member_label(member, row["name"]), **labels)]
