"""Reads a column as numbers in one unit. Its cells vote on the decimal mark, and on the unit."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..text.numerals import digit_readings
from ..text.quantities import STARTS_IN_DIGITS, Quantity, read_quantity
from ..text.units import factor_to, parse_unit
from ..wording import Text, say
from .cells import NO_NUMBER, is_blank, visible
from .spreadsheet import Column

#: So many of a column's first cells show its decimal mark.
_SAMPLE = 200
_BARE = re.compile(r"[-+]?(\d[\d.,]{0,30})")
_GROUPED_WITH_POINT = re.compile(r",\d{3}\.\d")
_COMMA_OF_NO_GROUP = re.compile(r"^(?![-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$).*,", re.MULTILINE)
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


def parse_figure(cell: str) -> Quantity | None:
    """The cell as one number in digits, with a known unit or none. In words it may be a name, as 九台 is."""
    if len(cell) > 60 or not STARTS_IN_DIGITS.match(cell := visible(cell)):
        return None
    figure = read_quantity(cell)
    return figure if figure and figure.is_simple else None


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
    elif _GROUPED_WITH_POINT.search(joined) and not _COMMA_OF_NO_GROUP.search(joined):
        cells = [cell.replace(",", "") for cell in cells]
    try:
        values = np.fromiter(map(float, map(_COMMON_BLANKS.get, cells, cells)), float, len(cells))
    except ValueError:
        return None
    return None if np.isinf(values).any() else values


def marks_shown(cells: list[str]) -> set[str]:
    """The decimal marks that one of the first cells can only be read with."""
    found = (digit_readings(number[1]) for cell in cells[:_SAMPLE] if (number := _BARE.fullmatch(cell)))
    return {mark for ways in found if len(ways) == 1 for mark in ways}


def file_decimal(columns: Iterable[list[str]], separator: str, chinese: bool) -> str:
    """The decimal mark for columns that do not show their own, or "" if the file gives no one answer."""
    if not separator:
        return "."
    marks = {mark for cells in columns for mark in marks_shown(cells)}
    if chinese and (separator != ";" or "," not in marks):
        return "."
    # Excel separates with semicolons where decimals take a comma, and with commas where they do not.
    if separator == "," or (not marks and separator != ";"):
        marks.add(".")
    return marks.pop() if len(marks) == 1 else ""


def decimal_mark(column: Column, figures: dict[str, Quantity]) -> tuple[str, Text | None]:
    """The decimal mark that the column's own cells show, or else the file's; and any doubt about it."""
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
    stated: str, figures: dict[str, Quantity], counts: Counter[str]
) -> tuple[str, dict[tuple[int, str], float | None], float]:
    """The column's unit, a factor for each multiple and unit in it, and the least clear bare number."""
    written = {(figure.multiple, figure.unit) for figure in figures.values()}
    if stated:
        return stated, {pair: factor_to(stated, *pair) for pair in written}, 0
    by_spelling, spellings, cells = Counter[str](), {}, Counter[str]()
    for cell, figure in figures.items():
        by_spelling[figure.unit] += counts[cell]
    for spelling, count in by_spelling.items():
        if spelling:
            cells[spellings.setdefault(parse_unit(spelling), spelling)] += count
    unit = max(cells, key=cells.__getitem__, default="")
    factors = {pair: factor_to(unit, *pair) for pair in written}
    if len(cells) > 1:
        factors |= {pair: None for pair in written if not pair[1]}
    # Beside 6万 a bare 5.7 may have lost its 万, and beside 12% a bare 0.13 may be 13%.
    largest = max((multiple for multiple, _ in written), default=1)
    return unit, factors, largest / 100 if largest > 1 else 1 if unit == "%" else 0
