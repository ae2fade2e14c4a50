"""xlsx, xls and ods: choosing the sheet, and its cells as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime, time

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..errors import Refusal
from ..values import fold
from ..wording import listed, say
from .grid import MAX_UNPACKED_BYTES, Grid, check_extent, filled
from .headers import HEAD_ROWS, is_caption

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_COVER = re.compile(r"封面|目录|.*说明|备注|cover(sheet|page)?|contents|readme|notes?|about|instructions")
_WIDE_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>/]*>')
_USED_ROW = re.compile(rb' r="[A-Z]+(\d{1,12})"[^<>/]*>')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def workbook_grid(content: bytes, file: str, sheet: str | None) -> Grid:
    try:
        if content.startswith(_ZIP):
            _check_archive(content, file)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            return _chosen(book, file, sheet)
    except PasswordError as error:
        raise Refusal(say("sheet_locked", file=file)) from error
    except BaseException as error:
        # A panic in calamine arrives as a BaseException whose class cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal(say("sheet_damaged", file=file)) from error
        raise


def _check_archive(content: bytes, file: str) -> None:
    """Calamine allots a sheet's whole rectangle at once, so one far cell could take all the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(say("sheet_unpacks_too_large", file=file, limit=MAX_UNPACKED_BYTES // 2**20))
        for name in archive.namelist():
            if "worksheets/" in name and (letters := set(_found(_WIDE_COLUMN, archive, name))):
                last = max(letters, key=lambda column: (len(column), column))
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
                check_extent(file, max(map(int, _found(_USED_ROW, archive, name)), default=1), columns)


def _found(pattern: re.Pattern[bytes], archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as member:
        chunk = b""
        while more := member.read(2**22):
            chunk = chunk[-200:] + more
            yield from set(pattern.findall(chunk))


def _chosen(book: CalamineWorkbook, file: str, wanted: str | None) -> Grid:
    """The sheet asked for, or the only one left once empty and hidden ones and covers are set aside."""
    sheets = {sheet.name: sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet}
    if wanted is not None:
        names = [wanted] if wanted in sheets else [name for name in sheets if fold(name) == fold(wanted)]
        if len(names) != 1:
            raise Refusal(say("sheet_unknown", file=file, sheet=wanted, sheets=listed(sheets)))
        return _grid(book, names[0], file)
    grids = {name: grid for name in sheets if (grid := _grid(book, name, file)).rows}
    names = list(grids)
    for likelier in (
        lambda name: sheets[name].visible == SheetVisibleEnum.Visible,
        lambda name: sum(len(filled(r)) > 1 and not is_caption(r) for r in grids[name].rows[:HEAD_ROWS]) > 1,
        lambda name: not _COVER.fullmatch(fold(name)),
    ):
        names = list(filter(likelier, names)) or names
    if not names:
        return Grid([], [])
    if len(names) > 1:
        raise Refusal(say("sheet_which", file=file, sheets=listed(names), first=names[0]))
    if others := [name for name in grids if name != names[0]]:
        grids[names[0]].notes.append(say("sheet_chosen", sheet=names[0], others=listed(others)))
    return grids[names[0]]


def _grid(book: CalamineWorkbook, name: str, file: str) -> Grid:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merges = book.get_sheet_by_name(name, load_merged_cells=False), []
    if sheet.end is None:
        return Grid([], [])
    check_extent(file, sheet.end[0] + 1, sheet.end[1] + 1)
    lines = enumerate(sheet.to_python(skip_empty_area=False, preserve_errors=True), 1)
    used = ((number, tuple(map(_text, cells))) for number, cells in lines if cells.count("") < len(cells))
    rows = {number: row for number, row in used if any(row)}
    merged = set()
    for (top, left), (bottom, right) in merges:
        if top + 1 in rows and left <= sheet.end[1]:
            merged.update((top + 1, column) for column in range(left + 1, min(right, sheet.end[1]) + 1))
            for number in range(top + 2, min(bottom, sheet.end[0]) + 2):
                if row := rows.get(number):
                    rows[number] = (*row[:left], rows[top + 1][left], *row[left + 1 :])
    return Grid(list(rows.values()), list(rows), merged=merged)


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
