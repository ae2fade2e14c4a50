"""Figures for an area of land, such as the stand, brought to one hectare."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..language.types import spell
from ..pack.schema import ColumnSpec
from ..wording import paragraph, say
from .passages import Passage
from .phrasebook import Phrasebook, Rates
from .record import Doubt, Finding, Reading, number, quotes
from .traits import unread


def per_hectare(
    column: str, found: re.Match[str], end: str, unit: str | None, rates: Rates, limits: ColumnSpec | None
) -> Reading | None:
    """With no area named, there is a value only if a single area brings it within the column's limits."""
    given, factor = number(found[end]), rates.units.get((unit or "").casefold(), 1)
    named = {rates.areas[area] for area in found.group("area", "area_before", "area_after") if area}
    low, high = (limits.min or 0, limits.max or float("inf")) if limits else (0, float("inf"))
    areas = named or {area for area in rates.areas.values() if low <= given * factor * area <= high}
    if len(areas) != 1:
        return None
    factors = [each for each in (factor, *areas) if each != 1]
    value = round(given * factor * min(areas), 2)
    worked = f"{' × '.join(map(spell, map(float, [given, *factors])))} = {spell(value)}"
    steps = [] if named else [say("notice_area_inferred")]
    steps += [say("notice_per_hectare", sum=worked)] if factors else []
    return Reading(column, value, found[0], paragraph(steps) if steps else None)


def read_stand(passage: Passage, book: Phrasebook, limits: ColumnSpec | None) -> Iterator[Finding]:
    """Stands for richer and poorer land make one range."""
    thinnest, thickest = book.stand.columns
    ends: list[Reading | None] = []
    for found in book.stand.pattern.finditer(passage.text):
        # 5.5-6万 has its unit once; 55000-6万 does not share it.
        shared = found["unit"] if number(found["low"]) <= number(found["high"] or found["low"]) else None
        ends.append(per_hectare(thinnest, found, "low", found["low_unit"] or shared, book.rates, limits))
        if found["high"]:
            ends.append(per_hectare(thinnest, found, "high", found["unit"], book.rates, limits))
    if readings := all(ends) and sorted(filter(None, ends), key=lambda reading: reading.value):
        if limits and (readings[0].value < (limits.min or 0) or readings[-1].value > (limits.max or 1e9)):
            yield Doubt(thinnest, quotes(readings), say("notice_unread"))
            return
        yield readings[0]
        yield replace(readings[-1], column=thickest)
    else:
        yield from unread(thinnest, book.stand.cue, passage)
