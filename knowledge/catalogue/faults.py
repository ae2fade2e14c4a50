"""Collects a file's bad cells, so that one refusal names them all."""

from collections.abc import Mapping

from ..errors import Refusal
from ..spreadsheets import Spreadsheet
from ..spreadsheets.spreadsheet import shortened
from ..wording import Text, listed, say

_NAMED = 20


class BadCells(Refusal):
    """Refuses a file, with a line for each of its first bad cells."""

    def __init__(self, lines: list[Text], reasons: list[Text]) -> None:
        super().__init__(listed(lines, en="\n", zh="\n"))
        #: `reasons` say what is wrong without saying where, for a form.
        self.lines, self.reasons = lines, reasons


class Faults:
    """Collects a file's bad cells, so that one refusal names them all."""

    def __init__(self, table: Spreadsheet) -> None:
        self._table, self._found = table, dict[tuple[int, str], Text]()
        #: The header that each of the pack's columns was read from.
        self.headers: dict[str, str] = {}

    def add(self, index: int, column: str, fault: Text) -> None:
        """Notes a bad cell. `column` is a header of the file, or one of the pack's columns."""
        self._found.setdefault((index, self.headers.get(column, column)), fault)

    def add_all(self, column: str, faults: Mapping[int, Text]) -> None:
        for index, fault in faults.items():
            self.add(index, column, fault)

    def refuse_any(self) -> None:
        if not self._found:
            return
        table, cells = self._table, {column.header: column.cells for column in self._table.columns}
        first, lines = sorted(self._found)[:_NAMED], list[Text]()
        for index, header in first:
            cell = shortened(cells[header][index]) if header in cells else ""
            place = {"file": table.file, "row": table.rows[index], "column": header, "value": cell}
            key = "load_bad_cell" if cell else "load_bad_blank" if header in cells else "load_bad_row"
            lines.append(say(key, fault=self._found[index, header], **place))
        more = [say("load_more_cells", count=len(self._found) - _NAMED)] if len(self._found) > _NAMED else []
        raise BadCells([*lines, *more, say("load_refused")], [self._found[place] for place in first])
