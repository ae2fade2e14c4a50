"""Brings a notice's figures for an area of land, such as the stand, to one hectare."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..language.types import spell
from ..pack.schema import ColumnSpec
from ..text.units import split_multiple, unit_factor
from ..wording import paragraph, say
from .passages import Doubt, Finding, Passage, Reading, number, quotes
from .phrasebook import Phrasebook, Rates
from .traits import unread


def _to_a_hectare(area: str, rates: Rates) -> float:
    """How many of this unit of area make a hectare; 0 if it is not known."""
    return rates.areas.get(area) or unit_factor("ha", area) or 0


def per_hectare(
    column: str, found: re.Match[str], end: str, unit: str | None, rates: Rates, limits: ColumnSpec | None
) -> Reading | None:
    """The figure for a hectare. With no area named, only if a single area brings it within the limits."""
    given, factor = number(found[end]), unit_factor(unit or "", "kg") or split_multiple(unit or "")[0]
    named = {_to_a_hectare(area, rates) for area in found.group("area", "area_before", "area_after") if area}
    usual = {_to_a_hectare(area, rates) for area in rates.usual_areas}
    low, high = (limits.min or 0, limits.max or float("inf")) if limits else (0, float("inf"))
    areas = named or {area for area in usual if low <= given * factor * area <= high}
    if len(areas) != 1 or 0 in areas:
        return None
    factors = [each for each in (factor, *areas) if each != 1]
    value = round(given * factor * min(areas), 2)
    worked = f"{' × '.join(map(spell, map(float, [given, *factors])))} = {spell(value)}"
    steps = [] if named else [say("notice_area_inferred")]
    steps += [say("notice_per_hectare", sum=worked)] if factors else []
    return Reading(column, value, found[0], paragraph(steps) if steps else None)


def read_stand(passage: Passage, book: Phrasebook, limits: ColumnSpec | None) -> Iterator[Finding]:
    """The thinnest and the thickest stand. Those for richer and poorer land make one range."""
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
