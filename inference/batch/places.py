"""Reads a field's place from one column or from several: its region, the place itself, and a township."""

from ...knowledge.errors import Refusal
from ...knowledge.language.types import Value
from ...knowledge.pack.answers import MAX_LENGTH, read_answer, show_answer
from ...knowledge.pack.model import Pack, Question
from ...knowledge.pack.site_names import site_names
from ...knowledge.wording import Text, listed, say


def place_of(pack: Pack, question: Question, region: str, place: str, township: str) -> tuple[Value, bool]:
    """The site, and whether the township counted. Any of the three may be empty."""
    if not place and not township:
        return read_answer(pack, question, region), False
    if not place:
        # A township may have the name of a county elsewhere, so nothing but a township will do.
        if len(found := _townships(pack, region + township)) == 1:
            return min(found), True
        if len(site_names(pack).named(region)) != 1:
            raise Refusal(say("batch_township_alone", typed=township, label=pack.label(question.id)))
        region, place = "", region
    site = _in_region(pack, question, region, place) if region else read_answer(pack, question, place)
    if site is None or not township:
        return site, False
    # It may be written with its county, or be the site itself.
    named = _townships(pack, site + township) | _townships(pack, township)
    within = {key for key in named if pack.sites and site in (key, pack.sites.parents[key])}
    return (min(within), True) if len(within) == 1 else (site, False)


def township_elsewhere(pack: Pack, question: Question, site: Value, township: str) -> Text | None:
    """A warning that a township which did not count lies in other counties. Townships can share a name."""
    parents = pack.sites.parents if pack.sites else {}
    others = sorted({parents[key] for key in _townships(pack, township)}) if township else []
    if site is None or not others or site in others:
        return None
    homes, place = listed(show_answer(question, key) for key in others), show_answer(question, site)
    return say("batch_township_elsewhere", typed=township[:MAX_LENGTH], homes=homes, place=place)


def _townships(pack: Pack, typed: str) -> set[str]:
    return set(site_names(pack).named(typed[:MAX_LENGTH]) & site_names(pack).sites.parents.keys())


def _in_region(pack: Pack, question: Question, region: str, place: str) -> Value:
    names, region, place = site_names(pack), region[:MAX_LENGTH], place[:MAX_LENGTH]
    if len(found := names.named(region + place)) == 1:
        return min(found)
    inside = names.named(region)
    if len(found := inside & names.named(place)) == 1:
        return min(found)
    site = read_answer(pack, question, place)
    if site is None or inside & {site, names.sites.parents.get(site)} or names.is_province(region):
        return site
    raise Refusal(say("batch_place_elsewhere", place=show_answer(question, site), region=region))
