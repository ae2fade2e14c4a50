"""Finding the header among the first rows, and naming the columns from it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from .blanks import NO_NUMBER, is_blank
from .figures import parse_figure
from .grid import Grid, Row, filled
from .units import parse_unit, split_header

HEAD_ROWS = 100

_CAPTION = re.compile(r"[^\d:：(（]{1,30}[:：](?!//)")
_YEAR = re.compile(r"(19|20)\d\d\s*(年度?)?|\d\d?月份?")
_PERIOD = re.compile(r"[\d\W年月度份]+|q[1-4]|第?[一二三四]季度|[上下]半年", re.IGNORECASE)
_DEPENDENT = re.compile(r"[合小总]计|最[大小高低]值?|平均值?|[上下]限|(sub)?total|min|max|mean|average", re.I)
_STATED_UNITS = re.compile(r"(?:单位|\bunits?)\s*:\s*([^:()]+)", re.IGNORECASE)
_WRAPPED = re.compile(r"(?<=[^\x00-\u2e7f])\s*[\r\n]\s*(?=[^\x00-\u2e7f]|\()")


@dataclass(frozen=True)
class Header:
    """Indexes into the grid's rows: titles end at `start`, names at `end`, and data begin at `data`."""

    start: int
    end: int
    data: int


def is_caption(row: Row) -> bool:
    """A row such as 填报单位：某局, 单位：吨, with or without its values in cells of their own."""
    cells = filled(row)
    captions = [cell for cell in cells if _CAPTION.match(cell)]
    if len(cells) > 2 and all(cell.endswith((":", "：")) for cell in cells):
        return False
    return 2 * len(captions) >= len(cells) + (cells[0] not in captions and len(row) < 3)


def holds_data(row: Row) -> bool:
    """Whether the row has numbers, other than years or an even series such as 1, 2, 3."""
    figures = [f for cell in filled(row) if not _YEAR.fullmatch(cell) and (f := parse_figure(cell))]
    values = [figure.value(".") for figure in figures]
    steps = {after - before for before, after in pairwise(values)}
    return bool(values) and not (len(values) > 2 and len(steps) == 1 and steps.pop() > 0)


def find_header(rows: list[Row]) -> Header:
    """`rows` are the first of the grid, all of one length."""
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
    return is_caption(row) or filled(row)[0].startswith("# ") or (len(row) > 2 and len(set(row)) == 1)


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
    if lower[first]:
        return lower[first] == upper[first]
    recurs = any(
        cell and cell == row[i] for row in rows[index + 1 : index + 9] for i, cell in enumerate(lower)
    )
    return _spans(upper, lower) and not recurs


def _unbracketed(cell: str) -> str:
    return re.sub(r"^(?:单位|units?)\s*[:：]?", "", cell.strip("()（）[]【】"), flags=re.IGNORECASE).strip()


def _is_units_row(row: Row, below: list[Row]) -> bool:
    """Mostly units, and nothing but words over columns of numbers."""
    cells = {i: word for i, cell in enumerate(row) if not is_blank(word := _unbracketed(cell))}
    if not cells or 2 * sum(bool(parse_unit(word)) for word in cells.values()) < len(cells):
        return False
    for i, word in cells.items():
        under = [other[i] for other in below if not is_blank(other[i], NO_NUMBER)]
        if parse_figure(word) or (under and not any(map(parse_figure, under))):
            return False
    return bool(below)


def stated_units(titles: list[Row]) -> tuple[str, ...]:
    """The units in a line such as 单位：万吨、%. The office in 填报单位：某局 is not one."""
    lines = (unicodedata.normalize("NFKC", " ".join(filled(row))) for row in titles)
    lists = (text for line in lines for text in re.findall(f"(?={_STATED_UNITS.pattern})", line, re.I))
    parts = (part.strip() for text in lists for part in re.split(r"[,;、]", text))
    words = (word for part in parts for word in ([part] if parse_unit(part) else part.split()))
    return tuple(dict.fromkeys(word for word in words if parse_unit(word)))


def name_columns(grid: Grid, header: Header) -> list[tuple[str, str, str]]:
    """Each column's header, name and unit. A header may be empty or repeated."""
    tiers = [
        [" ".join(_WRAPPED.sub("", cell).split()) for cell in row]
        for row in grid.rows[header.start : header.end]
    ]
    for level, (upper, lower) in enumerate(pairwise(tiers)):
        number = grid.numbers[header.start + level]
        for i in range(1, len(upper)):
            if not upper[i] and ((number, i) in grid.merged if grid.merged else lower[i] and lower[i - 1]):
                upper[i] = upper[i - 1]
    paths = [list(dict.fromkeys(filter(None, parts))) for parts in zip(*tiers, strict=True)]
    lowest = Counter(path[-1].casefold() for path in paths if path)
    units = grid.rows[header.end] if header.data > header.end else [""] * len(paths)
    return [_named(path, _unbracketed(unit), lowest) for path, unit in zip(paths, units, strict=True)]


def _named(path: list[str], unit_below: str, lowest: Counter[str]) -> tuple[str, str, str]:
    if len(path) > 1 and parse_unit(_unbracketed(path[-1])) and not _PERIOD.fullmatch(path[-1]):
        path, unit_below = path[:-1], _unbracketed(path[-1])
    if not path:
        return "", "", ""
    parts = [split_header(part) for part in path]
    name = parts[-1][0]
    alone = lowest[path[-1].casefold()] < 2 and not _PERIOD.fullmatch(name) and not _DEPENDENT.fullmatch(name)
    kept = slice(-1 if alone else 0, None)
    units = [unit for _, unit in parts if unit] + ([] if is_blank(unit_below) else [unit_below])
    return " ".join(path[kept]), " ".join(name for name, _ in parts[kept]), units[-1] if units else ""
