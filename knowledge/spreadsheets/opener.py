"""The program that opens a workbook for `workbooks.py`. It imports nothing of the package, to start quickly.

It reads and writes pickles. Given the file's content, it answers with the sheets, or with "locked". Given a
sheet's name, it answers with the extent, then with the merged ranges and the rows in batches, and then None.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from datetime import datetime, time

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_CELLS_IN_A_BATCH = 200_000


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell.strip()
        case float():
            # Excel shows 15 digits; beyond them lies the noise of its arithmetic.
            return f"{cell:.0f}" if 1e15 <= cell < 1e21 else f"{cell:.15g}"
        case bool():
            return str(cell).upper()
        case datetime() if cell.time() == time():
            return str(cell.date())
        case CellError():
            return cell.value
    return str(cell)


def _batches(sheet: CalamineSheet) -> Iterator[dict[int, tuple[str, ...]]]:
    """The rows that hold anything, by number. Equal cells of a batch are one object."""
    batch, seen = {}, dict[str, str]()
    if sheet.start is None:
        return
    margin = ("",) * sheet.start[1]  # `iter_rows` starts at the first row, but at the first used column
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        row = list(map(_text, cells)) if cells.count("") < len(cells) else []
        if any(row):
            batch[number] = (*margin, *map(seen.setdefault, row, row))
            if len(batch) * len(row) > _CELLS_IN_A_BATCH:
                yield batch
                batch, seen = {}, {}
    yield batch


def _sheet(book: CalamineWorkbook, name: str) -> Iterator[object]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), []
    yield (0, 0) if sheet.end is None else (sheet.end[0] + 1, sheet.end[1] + 1)
    yield merges
    yield from _batches(sheet)
    yield None


def _answers() -> Iterator[object]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(pickle.load(sys.stdin.buffer)))
    except PasswordError:
        yield "locked"
        return
    sheets = (sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
    yield {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}
    while True:
        yield from _sheet(book, pickle.load(sys.stdin.buffer))


if __name__ == "__main__":
    for answer in _answers():
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
