"""Writes CSV files and workbooks that open correctly in Chinese Excel, and in which no cell is a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import TypeAlias

import numpy as np
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from ..errors import Refusal
from ..text.csv_injection import defuse
from ..wording import say

Cell: TypeAlias = str | float | int | bool | None
Rows: TypeAlias = Iterable[Sequence[Cell]]

_ROWS_MEASURED = 200
_NAME_LENGTH = 31


def write_csv(header: Sequence[str], rows: Rows) -> bytes:
    """A CSV file in UTF-8, with the byte-order mark without which Chinese Excel shows garbage."""
    out = io.StringIO(newline="")
    csv.writer(out).writerows(map(_spelled, row) for row in chain([header], rows))
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _plain(cell: Cell) -> Cell:
    value = cell.item() if isinstance(cell, np.generic) else cell
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _spelled(cell: Cell) -> str:
    value = cell if isinstance(cell, str) else _plain(cell)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float | int):
        return repr(value).removesuffix(".0")
    return "" if value is None else defuse(str(value))


def write_workbook(sheets: Mapping[str, tuple[Sequence[str], Rows]]) -> bytes:
    """An xlsx file, from each sheet's header and rows by its name."""
    out = io.BytesIO()
    with Workbook(out, {"constant_memory": True, "use_zip64": True}) as book:
        bold, taken = book.add_format({"bold": True}), {"history"}
        for name, (header, rows) in sheets.items():
            sheet = book.add_worksheet(_legal_name(name, taken))
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, bold)
            rest = chain([header], rows)
            first = list(islice(rest, _ROWS_MEASURED))
            for column in range(len(header)):
                shown = (_spelled(row[column]) for row in first if column < len(row))
                # A Chinese character is two columns wide, and two bytes long in GB 18030.
                width = max(len(text.encode("gb18030", errors="replace")) for text in shown)
                sheet.set_column(column, column, min(max(width + 2, 8), 60))
            for number, row in enumerate(chain(first, rest)):
                for column, cell in enumerate(row):
                    if _write(sheet, number, column, _plain(cell)):
                        raise Refusal(say("sheet_exceeds_excel", sheet=name, row=number + 1))
    return out.getvalue()


def _write(sheet: Worksheet, row: int, column: int, value: Cell) -> int:
    """Writes one cell. The result is nonzero if Excel has no room for it."""
    match value:
        case None | "":
            return 0
        case bool():
            return sheet.write_boolean(row, column, value)
        case float() | int() if isinstance(value, float) or abs(value) < 10**15:
            return sheet.write_number(row, column, value)
    text = str(value)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and leave it unescaped.
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text)


def _legal_name(name: str, taken: set[str]) -> str:
    stem = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:_NAME_LENGTH].strip("' ") or "Sheet"
    legal, copy = stem, 1
    while legal.lower() in taken:
        copy += 1
        legal = f"{stem[: _NAME_LENGTH - len(str(copy)) - 1]} {copy}"
    taken.add(legal.lower())
    return legal
