"""xlsx, xls and ods: choosing the sheet, and spreading its merged cells."""

import re
from itertools import islice

from ..errors import Refusal
from ..text.spelling import fold
from ..wording import listed, say, verbatim
from .archives import unpacked_size
from .grid import MAX_CELLS, Grid, filled
from .headers import HEAD_ROWS, is_caption
from .spreadsheet import OpenQuestion
from .unpacking import Book, opened

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COVER = re.compile(r"封面|目录|.*说明|备注|cover(sheet|page)?|contents|readme|notes?|about|instructions")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def workbook_grid(content: bytes, file: str, sheet: str | None) -> Grid:
    """The cells of the named sheet, or with None of the only one that holds a table."""
    unpacked = unpacked_size(content, file) if content.startswith(_ZIP) else len(content)
    with opened(content, file, unpacked) as book:
        return _chosen(book, file, sheet)


def _chosen(book: Book, file: str, wanted: str | None) -> Grid:
    """The sheet asked for, or the only one left once empty and hidden ones and covers are set aside."""
    sheets = book.sheets
    if wanted is not None:
        names = [wanted] if wanted in sheets else [name for name in sheets if fold(name) == fold(wanted)]
        if len(names) != 1:
            raise Refusal(say("sheet_unknown", file=file, sheet=wanted, sheets=listed(sheets)))
        return _grid(book, names[0], file)
    grids = {name: grid for name in sheets if (grid := _grid(book, name, file)).rows}
    names = list(grids)
    for likelier in (
        lambda name: sheets[name],
        lambda name: sum(len(filled(r)) > 1 and not is_caption(r) for r in grids[name].rows[:HEAD_ROWS]) > 1,
        lambda name: not _COVER.fullmatch(fold(name)),
    ):
        names = list(filter(likelier, names)) or names
    if not names:
        return Grid([], [])
    if len(names) > 1:
        text = say("sheet_which", file=file, sheets=listed(names), first=names[0])
        raise OpenQuestion(text, "", say("sheet_ask_which"), {name: verbatim(name) for name in names})
    if others := [name for name in grids if name != names[0]]:
        grids[names[0]].notes.append(say("sheet_chosen", sheet=names[0], others=listed(others)))
    return grids[names[0]]


def _grid(book: Book, name: str, file: str) -> Grid:
    """A sheet's cells, with each merged cell repeated down the rows that it covers."""
    rows, merges = book.sheet(name)
    head, last = set(islice(rows, HEAD_ROWS)), max(rows, default=0)
    merged, spread, covered = set(), dict[int, list[str]](), 0
    for (top, left), (bottom, right) in merges:
        if left >= len(first := rows.get(top + 1, ())):
            continue
        beside = range(left + 1, min(right + 1, len(first)) if top + 1 in head else 0)
        below = range(top + 2, min(bottom + 1, last) + 1)
        # Ranges that do not overlap cannot cover more than the sheet.
        if (covered := covered + len(beside) + len(below)) > min(MAX_CELLS, 2 * last * len(first)):
            raise Refusal(say("sheet_damaged", file=file))
        merged.update((top + 1, column) for column in beside)
        for number in filter(rows.__contains__, below):
            if number not in spread:
                spread[number] = list(rows[number])
            spread[number][left] = first[left]
    rows |= {number: tuple(row) for number, row in spread.items()}
    return Grid(list(rows.values()), list(rows), merged=merged)
