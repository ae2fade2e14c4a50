"""A column as numbers, in one unit."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..text.decimals import Readings, marks_shown, readings
from ..text.units import numerator, parse_unit, split_multiple, unit_factor
from ..wording import Text, say
from .cells import NO_NUMBER, is_blank, visible
from .spreadsheet import Column

_FIGURE = re.compile(
    r"(?:大?约|[~≈']|about|approx\.?)? ?(?P<sign>[-+−–]?)(?P<money>[¥$€]?) ?"
    r"(?P<digits>\.?\d(?:[\d.,'’]| (?=\d))*)(?P<power>e[-+]?\d+)? ?(?P<unit>.*?) ?(?:左右)?",
    re.IGNORECASE,
)
_START = re.compile(r"(?:大?约|[-+−–－＋~～≈'¥￥$€.．\s]|about|approx)*\d", re.IGNORECASE)
# Normalising would turn 10² into 102, and 5① into 51.
_RAISED = re.compile(r"(?<![a-zA-Z⁻-])[²³¹⁰⁴-⁹①-⑳]")
_UNCLEAR_COMMA = re.compile(r"^[-+]?(,|[1-9]\d{0,2},\d{3}$)", re.MULTILINE)
_COMMON_BLANKS: dict[str, str] = dict.fromkeys(("", "-", "—", "/", "?", "NA", "N/A"), "nan")


@dataclass(frozen=True)
class Numbers:
    #: In `unit`; NaN where a cell is blank or bad.
    values: np.ndarray
    unit: str
    #: Cells that are no number, or whose unit is unclear or does not convert.
    bad: list[int]
    #: Why the column as a whole cannot be trusted as numbers.
    doubt: Text | None = None


class Figure(NamedTuple):
    """-1.2万吨 has the sign "-", the readings {".": "1.2"}, the multiple 10,000 and the unit 吨."""

    sign: str
    readings: Readings
    power: str
    multiple: int
    unit: str

    def value(self, mark: str) -> float:
        return float(self.sign + self.readings[mark] + self.power) if mark in self.readings else math.nan


def parse_figure(cell: str) -> Figure | None:
    if len(cell) > 60 or not _START.match(cell := visible(cell)) or _RAISED.search(cell):
        return None
    found = _FIGURE.fullmatch(unicodedata.normalize("NFKC", cell))
    if not found or (found["unit"] and not parse_unit(found["unit"])):
        return None
    multiple, unit = split_multiple(found["unit"]) if found["unit"] else (1, "")
    sign = "-" if found["sign"].strip("+") else ""
    ways = readings(found["digits"])
    return Figure(sign, ways, found["power"] or "", multiple, unit or found["money"]) if ways else None


def numbers(column: Column) -> Numbers:
    if (values := _plain(column)) is not None:
        return Numbers(values, column.unit, [])
    counts = Counter(column.cells)
    figures = {cell: figure for cell in counts if (figure := parse_figure(cell))}
    mark, doubt = decimal_mark(column, figures)
    unit, factors, least_bare = _conversions(column.unit, figures, counts)
    read = {cell: math.nan for cell in counts if cell not in figures and is_blank(cell, NO_NUMBER)}
    for cell, figure in figures.items():
        value, factor = figure.value(mark), factors[figure.multiple, figure.unit]
        if figure.multiple == 1 and not figure.unit and 0 < abs(value) < least_bare:
            continue
        if factor is not None and math.isfinite(value * factor):
            read[cell] = value if factor == 1 else float(f"{value * factor:.15g}")
    values = np.array([read.get(cell, math.nan) for cell in column.cells], dtype=float)
    return Numbers(values, unit, [i for i, cell in enumerate(column.cells) if cell not in read], doubt)


def _plain(column: Column) -> np.ndarray | None:
    """The quick way, for a column in which Python's own `float` is right about every cell."""
    cells, joined = column.cells, "\n".join(column.cells)
    if "_" in joined or ("." in joined and column.decimal != "." and not marks_shown(cells)):
        return None
    if "," in joined and "." not in joined and not _UNCLEAR_COMMA.search(joined):
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        values = np.fromiter(map(float, map(_COMMON_BLANKS.get, cells, cells)), float, len(cells))
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def decimal_mark(column: Column, figures: dict[str, Figure]) -> tuple[str, Text | None]:
    """The mark that the column's own cells show, or else the file's."""
    votes = Counter(mark for f in figures.values() if len(f.readings) == 1 for mark in f.readings)
    either = [cell for cell, figure in figures.items() if len(set(figure.readings.values())) > 1]
    mark = max(".,", key=votes.__getitem__) if votes else column.decimal
    # A lone 12,50 among many like 12,500 may be a slip, so it does not overrule the file.
    proven = any("." in cell and "," in cell for cell in figures)
    outweighed = mark == "," != column.decimal and not proven and votes[mark] <= len(either)
    if not either or (mark and not outweighed and len(votes) < 2):
        return mark or ".", None
    small, large = sorted((figures[either[0]].value(way) for way in ".,"), key=abs)
    doubt = say("sheet_doubt", column=column.header, value=either[0], small=f"{small:g}", large=f"{large:g}")
    return mark or ".", doubt


def _conversions(
    stated: str, figures: dict[str, Figure], counts: Counter[str]
) -> tuple[str, dict[tuple[int, str], float | None], float]:
    """The column's unit, a factor for each multiple and unit in it, and the least clear bare number."""
    written = {(figure.multiple, figure.unit) for figure in figures.values()}
    if stated:
        return stated, {pair: _factor(*pair, stated) for pair in written}, 0
    spellings, cells = {}, Counter[str]()
    for cell, figure in figures.items():
        if figure.unit:
            cells[spellings.setdefault(parse_unit(figure.unit), figure.unit)] += counts[cell]
    unit = max(cells, key=cells.__getitem__, default="")
    factors = {pair: _factor(*pair, unit) for pair in written}
    if len(cells) > 1:
        factors |= {pair: None for pair in written if not pair[1]}
    # Beside 6万 a bare 5.7 may have lost its 万, and beside 12% a bare 0.13 may be 13%.
    largest = max((multiple for multiple, _ in written), default=1)
    return unit, factors, largest / 100 if largest > 1 else 1 if unit == "%" else 0


def _factor(multiple: int, unit: str, target: str) -> float | None:
    if not unit:
        return multiple / split_multiple(target)[0] if multiple > 1 else 1
    # Under 株/亩, a cell may say just 4000株.
    factor = unit_factor(unit, target) or unit_factor(unit, numerator(target))
    return factor and factor * multiple
