"""Finding the header among the first rows."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..text.units import parse_unit
from .cells import NO_NUMBER, is_blank
from .figures import parse_figure
from .grid import Row, filled

HEAD_ROWS = 100

_CAPTION = re.compile(r"[(（]?[^\d:：(（\[［【]{1,30}(：|:(?![A-Za-z/]))")
_UNIT_LABEL = re.compile(r"^(?:[单單]位|units?)\s*[:：]?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d\s*(年度?)?|\d\d?月份?")


@dataclass(frozen=True)
class Header:
    """Where the header is, by row index: titles end at `start`, names at `end`; data begin at `data`."""

    start: int
    end: int
    data: int


def is_caption(row: Row) -> bool:
    """Whether the row is a caption, such as 填报单位：某局 (filed by: a bureau) or 单位：吨 (unit: tonnes).

    Its values may stand in cells of their own.
    """
    cells = filled(row)
    if len(cells) > 2 and all(cell.endswith((":", "：")) for cell in cells):
        return False
    return 2 * sum(bool(_CAPTION.match(cell)) for cell in cells) >= len(cells) + (
        not _CAPTION.match(cells[0])
    )


def holds_data(row: Row) -> bool:
    """Whether the row has numbers, other than years or an even series such as 1, 2, 3."""
    figures = [f for cell in filled(row) if not _YEAR.fullmatch(cell) and (f := parse_figure(cell))]
    values = [figure.value(".") for figure in figures]
    steps = {after - before for before, after in pairwise(values)}
    return bool(values) and not (len(values) > 2 and len(steps) == 1 and steps.pop() > 0)


def find_header(rows: list[Row]) -> Header:
    """Finds the header among the grid's first rows, which are all of one length."""
    widths = [0 if _is_title(row) else len(filled(row)) for row in rows]
    # Where only the odd row has a second cell, the table has one column.
    several = sum(width > 1 for width in widths) > 1 or widths.count(1) < 2
    least = max(min(2, max(widths)), max(widths) / 2) if several else 1
    start = next(i for i, width in enumerate(widths) if width >= least)
    end = start + 1
    while start and _groups(rows[start - 1], rows[start]):
        start -= 1
    while end < len(rows) and not _is_units_row(rows[end], rows[end + 1 :]) and _continues(rows, end):
        end += 1
    return Header(start, end, end + (end < len(rows) and _is_units_row(rows[end], rows[end + 1 :])))


def _is_title(row: Row) -> bool:
    comment = row[0].startswith("# ") and not all(row)
    return comment or is_caption(row) or (len(row) > 2 and len(set(row)) == 1)


def _is_numeric(rows: list[Row], column: int) -> bool:
    cells = [row[column] for row in rows[:10] if not is_blank(row[column], NO_NUMBER)]
    return 2 * sum(bool(parse_figure(cell)) for cell in cells) > len(cells)


def _first(*rows: Row) -> int:
    return next(i for i, cells in enumerate(zip(*rows, strict=True)) if any(cells))


def _spans(upper: Row, lower: Row) -> bool:
    """Whether some upper cell stands over two lower ones."""
    pairs = pairwise(zip(upper, lower, strict=True))
    return any(a and b in ("", a) and x and y for (a, x), (b, y) in pairs)


def _groups(upper: Row, lower: Row) -> bool:
    """Whether a sparse row above the header names groups of its columns, and is no title."""
    first = _first(upper, lower)
    beside = not upper[first] or (lower[first] in ("", upper[first]) and len(filled(upper)) > 1)
    return beside and _spans(upper, lower) and not is_caption(upper)


def _continues(rows: list[Row], index: int) -> bool:
    """Whether this row is a lower tier of the header above it."""
    upper, lower = rows[index - 1], rows[index]
    first = _first(*rows[index - 1 :])
    if holds_data(lower) or lower == upper or len(lower) == 1:
        return False
    words = [i for i, cell in enumerate(lower) if not is_blank(cell, NO_NUMBER) and not parse_figure(cell)]
    over_numbers = [i for i in words if _is_numeric(rows[index + 1 :], i)]
    fills_gap = any(not upper[i] and any(row[i] for row in rows[index + 1 :]) for i in words)
    if fills_gap and (len(over_numbers) > 1 or any(not upper[i] for i in over_numbers)):
        return True
    if lower[first]:
        return lower[first] == upper[first] and (bool(over_numbers) or _spans(upper, lower))
    recurs = any(
        cell and cell == row[i] for row in rows[index + 1 : index + 9] for i, cell in enumerate(lower)
    )
    return _spans(upper, lower) and not recurs


def unbracketed(cell: str) -> str:
    """A cell of a row of units, without its brackets and a leading "unit:"."""
    return _UNIT_LABEL.sub("", cell.strip("()（）[]［］【】")).strip()


def _is_units_row(row: Row, below: list[Row]) -> bool:
    """Whether the row gives units: it has mostly units, and only words over columns of numbers."""
    cells = {i: word for i, cell in enumerate(row) if not is_blank(word := unbracketed(cell))}
    if not cells or 2 * sum(bool(parse_unit(word)) for word in cells.values()) < len(cells):
        return False
    for i, word in cells.items():
        under = [other[i] for other in below if not is_blank(other[i], NO_NUMBER)]
        if parse_figure(word) or (under and not any(map(parse_figure, under))):
            return False
    return bool(below)
