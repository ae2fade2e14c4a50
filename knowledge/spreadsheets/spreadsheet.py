"""A table once it is read, and how a place in it is named to the user."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import Refusal
from ..wording import Text, listed, say

_ROWS_NAMED = 8


@dataclass(frozen=True)
class Column:
    """One column of a table, with its cells as text.

    `header` is unique in its table, even ignoring case; `name` is the header without its unit.
    """

    header: str
    name: str
    unit: str
    cells: list[str]
    #: The decimal mark that the file as a whole suggests, or "" if it leaves that open.
    decimal: str = "."
    #: The upper parts of a header of several rows, where `name` leaves them out.
    group: str = ""


@dataclass(frozen=True)
class Spreadsheet:
    """A table as it was read from a file: its columns, and notes on the rows that were left out."""

    file: str
    columns: list[Column]
    #: Each data row's number, as Excel shows it.
    rows: list[int]
    #: What was left out, and why.
    notes: list[Text]
    #: Units from a line such as 单位：万吨 (unit: 10,000 t) above the header. The caller picks their columns.
    units: tuple[str, ...] = ()
    #: A workbook gives its stored values, so a cell that shows 2.5% is 0.025.
    workbook: bool = False
    #: Rows with cells past the header's end, by number. Only the table of a `ShiftedRows` has any.
    shifted: Mapping[int, Text] = field(default_factory=dict)


class OpenQuestion(Refusal):
    """A refusal that one of `choices` lifts. A page asks `question`; `text` says how a command answers it."""

    def __init__(self, text: Text, about: str, question: Text, choices: Mapping[str, Text]) -> None:
        super().__init__(text)
        #: `about` tells a file's questions apart: it is a column's header, or "" for the whole file.
        self.about, self.question, self.choices = about, question, choices


class ShiftedRows(Refusal):
    """Refuses a file with cells past the header's end. It has the table, for callers that skip those rows."""

    def __init__(self, table: Spreadsheet) -> None:
        super().__init__(next(iter(table.shifted.values())))
        self.table = table


def shortened(cell: str) -> str:
    """A cell on one short line, for a message."""
    line = " ".join(cell.split())
    return line if len(line) <= 40 else f"{line[:39]}…"


def name_rows(rows: Sequence[int]) -> Text:
    """Rows by their numbers, in words. Of many, only the first are named."""
    shown = listed(map(str, rows[:_ROWS_NAMED]))
    if len(rows) > _ROWS_NAMED:
        return say("sheet_many_rows", rows=shown, more=len(rows) - _ROWS_NAMED)
    return say("sheet_row" if len(rows) == 1 else "sheet_rows", rows=shown)


def bad_cell(table: Spreadsheet, column: Column, indexes: list[int]) -> Refusal:
    """The refusal for cells that had to be numbers, such as those in `Numbers.bad`."""
    first, *others = indexes
    return Refusal(
        say(
            "sheet_bad_cell",
            file=table.file,
            row=table.rows[first],
            column=column.header,
            value=shortened(column.cells[first]),
            fix=say("sheet_fix_in_unit", unit=column.unit) if column.unit else say("sheet_fix_number"),
            others=say("sheet_also", rows=name_rows([table.rows[i] for i in others])) if others else "",
        )
    )
