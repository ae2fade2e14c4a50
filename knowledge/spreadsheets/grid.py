"""A file's cells as text, before anything is known about its header, and the limits on their number."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from ..errors import Refusal
from ..wording import Text, say

MAX_BYTES = 500 * 2**20
MAX_ROWS = 1_100_000
MAX_COLUMNS = 5_000
MAX_CELLS = 30_000_000
#: In characters, as in Excel.
MAX_CELL_LENGTH = 32_767

Row: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """A file's cells as text, before anything is known about its header.

    It has the rows that hold anything, stripped, with their numbers. Those of a text file may be ragged.
    """

    rows: list[Row]
    numbers: list[int]
    #: Empty unless the file is delimited text.
    separator: str = ""
    #: The row number and column index of each cell in the first rows that is merged with its left neighbour.
    merged: set[tuple[int, int]] = field(default_factory=set)
    notes: list[Text] = field(default_factory=list)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def check_lengths(file: str, rows: Iterable[tuple[int, Row]]) -> None:
    for number, row in rows:
        # Joining is quicker than measuring each cell.
        if len("".join(row)) > MAX_CELL_LENGTH and max(map(len, row)) > MAX_CELL_LENGTH:
            raise Refusal(say("sheet_long_cell", file=file, row=number, limit=MAX_CELL_LENGTH))


def check_extent(file: str, rows: int, columns: int, other_cells: int = 0) -> None:
    """Refuses a table with too many rows or cells. `other_cells` are those of sheets already read."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns + other_cells > MAX_CELLS:
        limits = {"max_rows": MAX_ROWS, "max_columns": MAX_COLUMNS, "max_cells": MAX_CELLS}
        raise Refusal(say("sheet_too_many_cells", file=file, rows=rows, columns=columns, **limits))
