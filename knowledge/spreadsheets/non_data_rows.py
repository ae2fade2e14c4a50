"""Finds the rows under the header that are not data: totals, footnotes, and the header over again."""

import math
import re
from collections.abc import Iterator
from functools import cache

from ..text.spelling import fold
from .cells import NO_NUMBER, is_blank
from .figures import parse_figure
from .headers import is_caption
from .spreadsheet import Grid, Row, filled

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
