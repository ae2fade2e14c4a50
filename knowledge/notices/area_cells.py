"""A list's cell that gives the approved area in a notice's words. It is read in full, or not at all."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..errors import Mistake
from ..language.types import Value
from ..wording import say
from .areas import ApprovedArea
from .passages import COVER, STOP, Passage, paste_of
from .phrasebook import Phrasebook
from .record import Doubt, Reading, number
from .sections import Notice, Section


@dataclass(frozen=True)
class AreaCell:
    #: By the keys of the phrasebook's `area.columns`.
    values: Mapping[str, Value]
    #: It leaves out the home province in so many words.
    barred: bool = False


def read_area(cell: str, book: Phrasebook, places: Mapping[str, str], home: str) -> AreaCell:
    """Reads a cell's approved area, or raises a Mistake.

    `home` is the home province's name. A zone that names no region lies there, but proves no approval.
    """
    words, text = book.area, paste_of("，".join(cell.splitlines()), book).text
    area = _area(text, book, places)
    regions = (*words.provinces.values(), *words.national_zones.values())
    if assumed := not area.barred and not any(region.search(area.granted.text) for region in regions):
        area = _area(f"{home},{text}" if area.granted.text[1] == COVER else home + text, book, places)
    findings, keys = list(area.findings()), {column: key for key, column in words.columns.items()}
    values = {keys[each.column]: each.value for each in findings if isinstance(each, Reading)}
    if unread := _unread(area):
        raise Mistake("unknown_option", say("load_area_unread", words=unread))
    heats = [number(found["low"] or found["high"]) for found in words.heat.finditer(area.granted.text)]
    if heats and "heat" not in values:
        values["heat"] = max(heats)
    local = area.granted.apart_from(*words.national_zones.values()).text
    zoned = {*values.get("zones", ())} & {*words.class_zones.values(), *area.national}
    unplaced = (words.classes.search(local, s.start, s.end) for s in area.stretches if s.province is None)
    if (
        any(unplaced)
        or any(isinstance(each, Doubt) and each.column != words.columns["zones"] for each in findings)
        or (area.reaches_home and words.classes.search(local) and not zoned)
        or (any(part.words.search(local) for part in words.parts) and "excluded" not in values)
        or (assumed and values.keys() <= {"fit", "provinces"})
    ):
        raise Mistake("unknown_option", say("load_area_unclear"))
    unproven = {"fit", "provinces"} if assumed else set[str]()
    return AreaCell({key: value for key, value in values.items() if key not in unproven}, bool(area.barred))


def _area(text: str, book: Phrasebook, places: Mapping[str, str]) -> ApprovedArea:
    whole = STOP + text.replace(STOP, ";") + STOP
    passage = Passage(whole, whole)
    return ApprovedArea(
        Notice(passage, (Section("area", (1, len(whole) - 1), (text,)),)), passage, book, places
    )


def _unread(area: ApprovedArea) -> str:
    """The words that are no place, zone or heat, and join none. An exclusion can hold only places."""
    words, whole = area.words, Passage(area.all.whole, area.all.whole)
    places = [*words.provinces.values(), *words.prefectures.values(), words.joining]
    zones = [*words.national_zones.values(), *words.zones.values(), *words.home_zones.values(), words.classes]
    limits = [words.heat, *words.warm_ends.values(), *(part.words for part in words.parts)]
    smaller = [re.compile(re.escape(place)) for place in area.places if place in whole.text]
    granted = _rest(whole.without(area.exclusions), [*places, *zones, *limits])
    excluded = _rest(whole.only(area.exclusions), [*places, *smaller, words.excluding])
    return "、".join([*granted, *excluded])


def _rest(passage: Passage, known: Iterable[re.Pattern[str]]) -> list[str]:
    rest = passage.without(span for pattern in known for span in passage.spans(pattern))
    return re.findall(rf"\w+|[^\s{COVER}{STOP},;:、/()]", rest.text)
