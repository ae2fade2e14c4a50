"""Finds the numbers in a message about depots, each with and without its unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from ....knowledge.pack.words import Sense
from ....knowledge.text.quantities import Quantity, scan_quantities
from ....knowledge.text.spelling import plain
from ....knowledge.text.units import parse_unit, unit_factor
from ....knowledge.text.word_lists import DEPOT_WORDS, phrases
from ...depots.guide import Guide
from ..tokens import Atoms, Span

_YEAR = re.compile("20[1-4][0-9]")
#: In atoms: the longest number with its unit.
_LONGEST_PHRASE = 16
#: Numerals that may as well be two figures: 300,5 and 101 205, but not 2,5 or 30,000 or 20 000.
_PARTED_BY_COMMA = re.compile(r"(?![0-9]{1,3},[0-9]{3}$)(?:[0-9]{3,},[0-9]+|[0-9]+,[0-9]{4,})")
_PARTED_BY_SPACE = re.compile(r"[0-9]+ [1-9].*")
#: In characters: what may stand between a column's name and its figure, as " is about " does.
_LONGEST_LINK = 12
#: The unit of a figure that multiplies the present one.
TIMES = "×"


@dataclass(frozen=True)
class Figure:
    #: None where it is no one exact number, as 两三万 (twenty or thirty thousand) is.
    number: float | None
    unit: str = ""
    #: It was said with 万 (10,000), k or the like.
    scaled: bool = False


def figures_in(guide: Guide, text: str, atoms: Atoms, words: Sequence[Span]) -> Iterator[Span]:
    """A `figure` span for each reading. A year is none, and is out of scope unless it is the project's."""
    own = {plain(column.unit.zh) for column in guide.project.result.columns.values()}
    known = {*own, *_spoken_units(), *_factors()}
    shorthand = DEPOT_WORDS.entries["multiples"]
    spelt = re.sub("[a-z]+", lambda word: shorthand.get(word[0], word[0]), text)
    spelt = re.sub("(?<=[0-9])-(?=[a-z])", " ", spelt)  # a 20,000-tonne depot
    labels = [word.end for word in words if word.sense.role == "column"]
    for at, (start, end) in enumerate(atoms):
        if (year := _YEAR.match(text, start)) and text.startswith(_listed("after_years"), year.end()):
            yield Span(start, end, Sense("filler" if year[0] in guide.project.title.zh else "needs_figures"))
            continue
        labelled = any(0 <= start - label <= _LONGEST_LINK for label in labels)
        ends = [end for _, end in atoms[at : at + _LONGEST_PHRASE]]
        found = list(scan_quantities(spelt, start, ends, known))
        for quantity in found:
            if not _is_one_figure(spelt, quantity) or _is_two_figures(quantity, found, labelled=labelled):
                continue
            if figure := _figure(text, quantity, own):
                yield Span(start, quantity.end, Sense("figure", value=figure), 0.1 if figure.unit else 0)


def _listed(name: str) -> tuple[str, ...]:
    return tuple(DEPOT_WORDS.keys(name))


@cache
def _spoken_units() -> dict[str, str]:
    return {word: unit for unit, listed in DEPOT_WORDS.entries["units"].items() for word in phrases(listed)}


def _factors() -> set[str]:
    """The words that make a number a factor or a share: "times", and 成 (tenths)."""
    return {*_listed("times"), *_listed("tenths")}


def _is_one_figure(text: str, quantity: Quantity) -> bool:
    """Whether it runs from its numeral to its unit, and takes in no neighbour: 500吨3个仓 (500 t, 3 bins)."""
    written, numeral = text[quantity.start : quantity.end], quantity.numeral
    if not numeral or not written.startswith(numeral) or quantity.rest:
        return False
    if not quantity.readings and re.search("[0-9][,. ]", numeral):
        return False
    ends_the_clause = not text[quantity.end :].strip()[:1].isalnum()
    return ends_the_clause or not quantity.unit or written.endswith((quantity.unit, *_listed("halves")))


def _is_two_figures(quantity: Quantity, readings: Sequence[Quantity], *, labelled: bool) -> bool:
    """Whether a comma or a space parts two figures: 30000,5个仓 (30,000, five bins), or depots 101 205."""
    if _PARTED_BY_COMMA.fullmatch(quantity.numeral):
        units = (each.unit for each in readings if each.numeral == quantity.numeral)
        return not labelled or any(unit_factor(unit, "count") for unit in units)
    return bool(_PARTED_BY_SPACE.fullmatch(quantity.numeral)) and not (labelled or quantity.unit)


def _number(text: str, quantity: Quantity) -> float | None:
    """Its value with the sign before it; None if it may be two, or is only a bound such as >5 or 5+."""
    before, number = text[: quantity.start], quantity.sole_number
    bounded = re.search(r"([<>≤≥⩽⩾]=? ?|(?<![a-z0-9.])\.)$", before) or re.match(
        r"[a-z]*\+", text[quantity.end :]
    )
    if bounded or number is None or (quantity.numeral in _listed("halves") and not quantity.unit):
        return None
    negative = re.search(r"(?<![a-z0-9])[-−]$", before) or before.endswith(_listed("minus"))
    return -number if negative else number


def _figure(text: str, quantity: Quantity, own: set[str]) -> Figure | None:
    """The quantity as a figure, unless it is a length of time that no column holds."""
    number, unit = _number(text, quantity), _spoken_units().get(quantity.unit, quantity.unit)
    if text.endswith(_listed("per_cent"), 0, quantity.start):
        return None if unit else Figure(number, "%")
    if unit in _listed("tenths"):
        return Figure(number * 10, "%") if number and number <= 10 else None
    if unit in _factors():
        return Figure(number, TIMES)
    if unit not in own and (known := parse_unit(unit)) and {known.kind, known.per} & {"years", "time"}:
        return None
    return Figure(number, unit, quantity.multiple > 1)
