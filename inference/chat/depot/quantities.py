"""Finds the numbers in a message about depots, each with and without its unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from text_to_num import alpha2digit

from ....knowledge.pack.words import Sense
from ....knowledge.text.numerals import NUMERAL, read_numeral
from ....knowledge.text.spelling import name_key, plain
from ....knowledge.text.units import parse_unit
from ....knowledge.text.word_lists import DEPOT_WORDS, phrases
from ...depots.guide import Guide
from ..tokens import Atoms, Span

#: 20.000 is twenty to some and twenty thousand to others.
_DOTTED = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00")
_YEAR = re.compile("20[1-4][0-9](?=年)")
#: In atoms: the longest unit or English number.
_LONGEST_PHRASE = 8
#: The unit of a figure that multiplies the present one.
TIMES = "×"


@dataclass(frozen=True)
class Figure:
    #: None where it is no one exact number, as 两三万 is.
    number: float | None
    unit: str = ""
    #: It was said with 万, k or the like.
    scaled: bool = False


def figures_in(guide: Guide, text: str, atoms: Atoms) -> Iterator[Span]:
    """A `figure` span for each reading. A year is none, and is out of scope unless it is the project's."""
    for at, (start, end) in enumerate(atoms):
        if year := _YEAR.match(text, start):
            yield Span(start, end, Sense("filler" if year[0] in guide.project.title.zh else "needs_figures"))
            continue
        for after, figure in _figures_at(guide, text, atoms, at):
            yield Span(start, atoms[after - 1][1], Sense("figure", value=figure), 0.1 if figure.unit else 0)


@cache
def _spoken_units() -> dict[str, str]:
    return {
        name_key(word): unit
        for unit, listed in DEPOT_WORDS.entries["units"].items()
        for word in phrases(listed)
    }


def _figures_at(guide: Guide, text: str, atoms: Atoms, at: int) -> Iterator[tuple[int, Figure]]:
    """The number that starts at this piece, without and with its unit; and the piece after each."""
    pieces = [text[start:end] for start, end in atoms]
    start, ends = atoms[at][0], {end: after for after, (_, end) in enumerate(atoms, start=1)}
    if numeral := NUMERAL.match(text, start):
        after, number = ends.get(numeral.end()), read_numeral(numeral[0])
    else:
        spans = range(min(at + _LONGEST_PHRASE, len(pieces)), at, -1) if pieces[at].isascii() else ()
        digits = ((end, alpha2digit(text[start : atoms[end - 1][1]], "en", 0)) for end in spans)
        after, number = next(
            ((end, float(d)) for end, d in digits if re.fullmatch(r"\d+(\.\d+)?", d)), (0, 0)
        )
    if not after:
        return
    scaled = bool(number and number >= 1000 and not (numeral and numeral[0].isascii()))
    if after < len(pieces) and (multiple := DEPOT_WORDS.entries["multiples"].get(pieces[after])):
        after, number, scaled = after + 1, number and number * multiple, True
    if re.search(r"(?<![a-z0-9])[-−]$|负$", text[:start]):
        number = number and -number
    elif re.search(r"([<>≤≥⩽⩾]=? ?|(?<!\w)\.)$", text[:start]) or re.match(
        r"[a-z]*\+", text[atoms[after - 1][1] :]
    ):
        number = None
    if text.endswith("百分之", 0, start):
        yield after, Figure(number, "%")
        return
    if number and number <= 10 and after < len(pieces) and pieces[after] == "成":  # tenths
        yield after + 1, Figure(number * 10, "%")
        return
    if after < len(pieces) and pieces[after] in DEPOT_WORDS.keys("times"):
        yield after + 1, Figure(number, TIMES)
    if not scaled and _DOTTED.fullmatch(pieces[at]):
        number = None
    yield after, Figure(None if pieces[at] == "半" else number, "", scaled)
    own = {plain(column.unit.zh) for column in guide.project.result.columns.values()}
    for end in range(after + 1, min(after + _LONGEST_PHRASE, len(pieces)) + 1):
        written = text[atoms[after - 1][1] : atoms[end - 1][1]].lstrip(" -")
        unit = parse_unit(written := _spoken_units().get(name_key(written), written))
        if written in own or (unit and not {unit.kind, unit.per} & {"years", "time"}):
            yield end, Figure(number, written, scaled)
            if end < len(pieces) and pieces[end] == "半" and not scaled:  # 一垧半
                yield end + 1, Figure(number and number + 0.5, written)
