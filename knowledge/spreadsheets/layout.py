"""Finds a table's layout: its header, with the names and units in its tiers, and the rows that are no data.

Those are titles, totals, footnotes, and the header over again.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ..text.spelling import fold
from ..text.units import parse_unit, split_header
from .cells import NO_NUMBER, is_blank, visible
from .figures import parse_figure
from .spreadsheet import Grid, Row, filled

HEAD_ROWS = 100

_CAPTION = re.compile(r"[(（]?[^\d:：(（\[［【]{1,30}(：|:(?![A-Za-z/]))")
_UNIT_LABEL = re.compile(r"^(?:[单單]位|units?)\s*[:：]?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d\s*(年度?)?|\d\d?月份?")
# Under an upper header, a period or a word such as 小计 (subtotal) means nothing alone.
_PERIOD = re.compile(r"[\d\W年月度份]+|q[1-4]|第?[一二三四]季度|[上下]半年", re.IGNORECASE)
_DEPENDENT = re.compile(r"[合小总]计|最[大小高低]值?|平均值?|[上下]限|(sub)?total|min|max|mean|average", re.I)
_STATED_UNITS = re.compile(r"(?=(?:[单單]位|\bunits?)\s*:\s*([^:()]{1,80}))", re.IGNORECASE)
_WRAPPED = re.compile(r"(?<=[^\x00-\u2e7f])\s*[\r\n]\s*(?=[^\x00-\u2e7f]|\()")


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


def stated_units(titles: list[Row]) -> tuple[str, ...]:
    """The units in a line above the header, such as 单位：万吨、% (units: 10,000 t, %).

    The office in 填报单位：某局 (filed by: a bureau) is not one.
    """
    lines = (unicodedata.normalize("NFKC", " ".join(filled(row))) for row in titles)
    lists = (text for line in lines for text in _STATED_UNITS.findall(line))
    parts = (part.strip() for text in lists for part in re.split(r"[,;、]", text))
    words = (word for part in parts for word in ([part] if parse_unit(part) else part.split()))
    bracketed = (split_header(cell)[1] for row in titles for cell in row if cell.endswith((")", "）")))
    return tuple(dict.fromkeys(filter(parse_unit, (*words, *bracketed))))


def name_columns(grid: Grid, header: Header) -> list[tuple[str, str, str, str]]:
    """Each column's header, name, unit and group. A header may be empty or repeated."""
    tiers = [
        [" ".join(_WRAPPED.sub("", visible(cell)).split()) for cell in row]
        for row in grid.rows[header.start : header.end]
    ]
    for level, (upper, lower) in enumerate(pairwise(tiers)):
        merged = {i for number, i in grid.merged if number == grid.numbers[header.start + level]}
        for i in range(1, len(upper)):
            if not upper[i] and (i in merged if merged else lower[i] and lower[i - 1]):
                upper[i] = upper[i - 1]
    paths = [list(dict.fromkeys(filter(None, parts))) for parts in zip(*tiers, strict=True)]
    lowest = Counter(path[-1].casefold() for path in paths if path)
    units = grid.rows[header.end] if header.data > header.end else [""] * len(paths)
    return [_named(path, unbracketed(unit), lowest) for path, unit in zip(paths, units, strict=True)]


def _named(path: list[str], unit_below: str, lowest: Counter[str]) -> tuple[str, str, str, str]:
    if len(path) > 1 and parse_unit(unbracketed(path[-1])) and not _PERIOD.fullmatch(path[-1]):
        path, unit_below = path[:-1], unbracketed(path[-1])
    if not path:
        return "", "", "", ""
    parts = [split_header(part) for part in path]
    name = parts[-1][0]
    alone = lowest[path[-1].casefold()] < 2 and not _PERIOD.fullmatch(name) and not _DEPENDENT.fullmatch(name)
    kept = slice(-1 if alone else 0, None)
    units = [unit for _, unit in parts if unit] + ([] if is_blank(unit_below) else [unit_below])
    group = " ".join(name for name, _ in parts[:-1]) if alone else ""
    return " ".join(path[kept]), " ".join(name for name, _ in parts[kept]), units[-1] if units else "", group


_LABEL_CELLS = 3
_HINT = re.compile("计|計|总|均|total|sum|mean|average")
_TAIL = r"(\(.*\))?:?"
_SURE_TOTAL = re.compile(rf"(.{{0,20}}([合小总]计|[合小總]計|subtotal)|共计|总和|grandtotal){_TAIL}")
_TOTAL = re.compile(rf"(totals?|sum|汇总|累计|总数){_TAIL}")
_MEAN = re.compile(rf"(平均[值数]?|均值|mean|average){_TAIL}")
_MAYBE_TOTAL = re.compile(
    r"(?!.*(ltd|limited|inc|llc|co|corp|company)\.?$)(total.*|.*(total|汇总):?|[合小总共]计[:\d].*)"
)
# Statistical forms number their columns in a row under the header.
_COLUMN_NUMBERS = re.compile(r"栏\s*次|甲乙[丙1]")
_NOTE = re.compile(
    r"[(（]?(备?注|附注|注释|说明|(数据|资料)?来源|(填表|填报|制表|审核|负责|联系)(人|单位|日期|时间)?|单位负责人"
    r"|(foot)?notes?|(data )?sources?|remarks?|(prepared|checked) by)\s*\d?\s*[:：]",
    re.IGNORECASE,
)
_STARRED = re.compile(r"[*＊※#]+\s*[^\d\s*#].{5}")
_SENTENCE = re.compile(
    r"\W{3,}|.*[。！]|(\S+\s+){3,}[a-z\d]{4,}[.!]|共\s*\d+\s*[条行].*|\(?\d+ (rows?|records?)\b.*"
)


def find_non_data_rows(grid: Grid, start: int) -> dict[int, str]:
    """The kind of each row from `start` on that is not plain data. A `doubtful` row is to be kept."""
    rows, head = grid.rows, grid.rows[:start]
    single = max(len(filled(row)) for row in head) == 1
    non_data, labels = {}, {}
    for index in range(start, len(rows)):
        row = rows[index]
        lead = "".join([*filter(None, row)][:_LABEL_CELLS])
        if (row in head and not single) or (index == start and _COLUMN_NUMBERS.match(lead)):
            non_data[index] = "repeated"
        elif not lead.strip("-—") and not single and all(map(is_blank, row)):
            non_data[index] = "empty"
        elif _NOTE.match(lead) and not any(map(parse_figure, filled(row)[1:2])):
            non_data[index] = "footnote"
        elif _HINT.search(lead.lower()) and (column := _label_column(row)) is not None:
            labels[index] = column
    if not single:
        non_data |= dict.fromkeys(_footnotes(grid, start, non_data), "footnote")
    labels = {index: column for index, column in labels.items() if index not in non_data}
    return non_data | dict(_totals(rows, start, labels, non_data))


def _footnotes(grid: Grid, start: int, known: dict[int, str]) -> Iterator[int]:
    """The lines at the foot that read as remarks, or go on from one. A row with only a name is data."""
    end = len(grid.rows)
    while end > start and (end - 1 in known or _is_line(grid.rows[end - 1])):
        end -= 1
    begun = False
    for index in range(end, len(grid.rows)):
        row = grid.rows[index]
        text, apart = filled(row)[0], grid.numbers[index] > grid.numbers[index - 1] + 1
        wordy = is_caption(row) or len(text.split()) > 6
        remark = _STARRED.match(text) or _SENTENCE.fullmatch(text[:500]) or (apart and wordy)
        begun = begun or known.get(index) == "footnote" or bool(remark)
        if begun and index not in known:
            yield index


def _is_line(row: Row) -> bool:
    return len(filled(row)) == 1 or all(is_caption((cell,)) for cell in filled(row))


def _label_column(row: Row) -> int | None:
    for column in [i for i, cell in enumerate(row) if cell][:_LABEL_CELLS]:
        word = fold(row[column][:80])
        if any(label.fullmatch(word) for label in (_SURE_TOTAL, _MAYBE_TOTAL, _TOTAL, _MEAN)):
            return column
    return None


def _value(cell: str) -> float:
    figure = parse_figure(cell)
    return figure.value(next(iter(figure.readings))) * figure.multiple if figure else 0


def _totals(
    rows: list[Row], start: int, labels: dict[int, int], others: dict[int, str]
) -> Iterator[tuple[int, str]]:
    """The labelled rows that are totals, or may be.

    A label that could also be a name or a category needs the row's shape or its sums to bear it out.
    """

    @cache
    def total(column: int, first: int, last: int) -> float:
        cells = [rows[i][column] for i in range(first, last) if i not in labels and i not in others]
        return sum(map(_value, cells)) if len(cells) > 1 else math.nan

    edges = [start - 1, *labels, len(rows)]
    last_plain = next((i for i in reversed(range(len(rows))) if i not in labels and i not in others), 0)
    for before, index, after in zip(edges, edges[1:], edges[2:], strict=False):
        row, column = rows[index], labels[index]
        word, leads = fold(row[column][:80]), not any(row[:column])
        rest = {i: row[i] for i in range(column + 1, len(row)) if not is_blank(row[i], NO_NUMBER)}
        values = {i: _value(cell) for i, cell in rest.items() if parse_figure(cell)}
        wordless = len(values) == len(rest)
        blocks = ((before + 1, index), (index + 1, after), (start, len(rows)))
        if _SURE_TOTAL.fullmatch(word):
            is_total = leads or bool(values)
        elif _MEAN.fullmatch(word):
            alone = sum(rows[i][column] == row[column] for i in edges[1:-1][-9:]) == 1
            is_total = leads and wordless and bool(values) and alone and index > last_plain >= start
        elif _TOTAL.fullmatch(word) and leads and wordless:
            is_total = True
        else:
            # A firm's name may begin with Total, and its one figure may be a sum by chance.
            sparse = any(not cell and rows[last_plain][i] for i, cell in enumerate(row))
            sums = (math.isclose(v, total(i, *block)) for i, v in values.items() if v for block in blocks)
            grouped = leads or row[:column] in (other[:column] for other in rows[index - 1 : index + 2 : 2])
            shaped = (leads or sparse) if _TOTAL.fullmatch(word) else (sparse and grouped and wordless)
            is_total = shaped and any(sums)
        if is_total:
            yield index, "total"
        elif wordless and values and not _MEAN.fullmatch(word):
            yield index, "doubtful"
