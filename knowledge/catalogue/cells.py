"""Turns the cells of a file's column into values of one of a pack's columns, and collects the bad ones."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from ..editing.records import MAX_CELL
from ..errors import Mistake, Refusal
from ..language.types import Scale, Type, Value, read
from ..pack.column_ranges import range_fault, wrong_unit
from ..pack.model import Pack
from ..pack.schema import CellSpec
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.cells import NO_NUMBER, NO_TEXT, TICKS, CellReader, CellValues, ticked
from ..spreadsheets.spreadsheet import shortened
from ..text.glossary import Glossary
from ..text.quantities import split_range
from ..text.spelling import name_key
from ..wording import Text, listed, say, some_of
from .quantities import Quantities

_OPTIONS_NAMED = 16
_NONE = frozenset({"无", "没有", "none", "nil"})
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LIST = re.compile(r"[,;、/|+\n。]")
_AND = re.compile(r"\s+|以?及|[和与]|\band\b")
_NAMED = 20


@dataclass(frozen=True)
class Values(CellValues[Value]):
    """A column's values, with () for a list that says "none"."""

    #: What a number with no unit of its own was read in.
    unit: str = ""


def read_column(pack: Pack, name: str, table: Spreadsheet, column: Column, unit: str = "") -> Values:
    """The cells as values of the pack's column `name`: in its stored unit, and within its `min` and `max`.

    Raises UnclearUnit where the file leaves the unit open; `unit` then answers it.
    """
    type_ = pack.scope.types[name]
    words = pack.cell_words.get(name) or pack.cell_words.get(type_.scale.name if type_.scale else "")
    words = words or CellSpec()
    cells = CellReader(column, _blank_marks(type_, words))
    if type_.kind == "number":
        quantities = Quantities(pack, name, table, column, cells.filled, unit)
        reader, unit = _number_reader(pack, name, quantities), quantities.stated
    else:
        reader, unit = _option_reader(type_, type_.scale, words) if type_.scale else _plain_reader(type_), ""

    def value(cell: str) -> Value:
        if len(cell) > MAX_CELL:
            raise Mistake("limit", say("edit_too_long", limit=MAX_CELL))
        return reader(cell)

    found = cells.read(value)
    return Values(found.values, found.faults, unit)


def _blank_marks(type_: Type, words: CellSpec) -> frozenset[str]:
    """The marks for an empty cell, less those that are values of this type, as 无 (none) may be."""
    by_kind = {"text": NO_TEXT, "choices": NO_NUMBER - _NONE, "yes_no": NO_NUMBER.difference(TICKS)}
    marks = by_kind.get(type_.kind, NO_NUMBER).difference(type_.scale.spellings if type_.scale else ())
    return marks.union(word.casefold() for word in words.blanks)


def range_ends(column: Column) -> tuple[Column, Column]:
    """Splits a column of ranges into their ends: 5.5-6.0万 (万 is 10,000) gives 5.5万 and 6.0万.

    A single figure is both ends.
    """
    both = {cell: split_range(cell) or (cell, cell) for cell in set(column.cells)}
    low, high = (replace(column, cells=[both[cell][end] for cell in column.cells]) for end in (0, 1))
    return low, high


def _number_reader(pack: Pack, name: str, quantities: Quantities) -> Callable[[str], Value]:
    def number(cell: str) -> float:
        if (value := quantities.value(cell)) is None:
            unit = quantities.stated
            raise Mistake("wrong_type", say("load_not_in_unit" if unit else "load_not_number", unit=unit))
        if fault := range_fault(pack, name, value):
            raise Mistake("limit", fault)
        if name in pack.columns and quantities.is_bare(cell) and (fault := wrong_unit(pack, name, value)):
            raise Mistake("limit", fault)
        return value

    return number


def _plain_reader(type_: Type) -> Callable[[str], Value]:
    def value(cell: str) -> Value:
        text = " ".join(cell.split())
        if _CONTROL.search(text):
            raise Mistake("wrong_type", say("load_unprintable"))
        if type_.kind == "yes_no" and (tick := ticked(text)) is not None:
            return tick
        return read(type_, text.replace("；", ";") if type_.kind == "choices" else text)

    return value


def _option_reader(type_: Type, scale: Scale, words: CellSpec) -> Callable[[str], Value]:
    ranks = (
        ((option, option) for option in scale.options),
        ((word, option) for option, label in scale.options.items() for word in (label.en, label.zh)),
        ((word, option) for option, some in words.options.items() for word in some),
        scale.spellings.items(),
    )
    glossary = Glossary(ranks, words.fillers)

    def option(text: str) -> str:
        # "抗-中抗" and "R/MR" are two answers, though their letters together might spell one.
        whole = scale.options.get(text) and text
        found = {whole or glossary.find(text)}
        if found == {None}:  # 中抗(MR)
            found = {glossary.find(part) for part in re.split(r"[()\s]+", text) if name_key(part)}
        if len(found) != 1 or (one := found.pop()) is None or (not whole and _two_ends(glossary, text)):
            shown = some_of(list(scale.options.values())[:_OPTIONS_NAMED], len(scale.options))
            raise Mistake("unknown_option", say("load_not_option", part=text, choices=shown))
        return one

    def options(text: str) -> list[str]:
        if text.casefold() in _NONE and glossary.find(text) is None:
            return []
        found = []
        for part in filter(name_key, _LIST.split(text)):
            with suppress(Mistake):
                found.append(option(part.strip()))
                continue
            found += [option(word) for word in _AND.split(part) if name_key(word)]
        return found

    def value(cell: str) -> Value:
        text = unicodedata.normalize("NFKC", cell).strip()
        return scale.in_order(options(text)) if type_.kind == "choices" else option(text)

    return value


def _two_ends(glossary: Glossary[str], text: str) -> bool:
    """Whether the text is a range of two options, as 抗-中抗 (resistant to moderately resistant) is."""
    ends = re.split(r"[/~至到、,?]|(?<![a-zA-Z])-|-(?![a-zA-Z])", text)
    return len(ends) > 1 and len({glossary.find(end) for end in ends}) > 1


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
