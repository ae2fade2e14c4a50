"""A file's cells as text, before anything is known about its header, and the limits on their number."""

from dataclasses import dataclass, field
from typing import TypeAlias

from ..errors import Refusal
from ..wording import Text, say

MAX_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 1500 * 2**20
MAX_ROWS = 1_100_000
MAX_COLUMNS = 5_000
MAX_CELLS = 30_000_000

Row: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, stripped, with their numbers. Those of a text file may be ragged."""

    rows: list[Row]
    numbers: list[int]
    #: Empty unless the file is delimited text.
    separator: str = ""
    #: The row number and column index of each cell that is merged with its left neighbour.
    merged: set[tuple[int, int]] = field(default_factory=set)
    notes: list[Text] = field(default_factory=list)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def check_extent(file: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        limits = {"max_rows": MAX_ROWS, "max_columns": MAX_COLUMNS, "max_cells": MAX_CELLS}
        raise Refusal(say("sheet_too_many_cells", file=file, rows=rows, columns=columns, **limits))
