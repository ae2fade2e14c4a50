"""A column of a file as the typed values of one of a pack's columns."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ..editing.records import MAX_CELL
from ..errors import Mistake
from ..language.types import Scale, Type, Value, read
from ..pack.column_ranges import unlikely
from ..pack.model import Pack
from ..pack.name_forms import Glossary
from ..pack.schema import CellSpec
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.cells import NO_NUMBER, NO_TEXT, is_blank, visible
from ..spreadsheets.figures import parse_figure
from ..text.spelling import name_key
from ..wording import Text, say, some_of
from .quantities import Quantities

_OPTIONS_NAMED = 16
_NONE = frozenset({"无", "没有", "none", "nil"})
_TICKS = dict.fromkeys("√✓✔1", True) | dict.fromkeys("×✗✘0无", False)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LIST = re.compile(r"[,;、/|+\n。]")
_AND = re.compile(r"\s+|以?及|[和与]|\band\b")
_RANGE = re.compile(r"(.*?\d[^-~—–至到]*?) ?(?:[-~—–]+|[至到]|to) ?(\d.*)")
_RANGE_END = re.compile(r"([\d.,]+)(.*)")


@dataclass(frozen=True)
class Values:
    #: One for each row: None where the cell is blank or bad, and () for a list that says "none".
    values: list[Value]
    #: What is wrong with each bad cell, by its index.
    faults: dict[int, Text]
    #: What a number with no unit of its own was read in.
    unit: str = ""


def read_column(pack: Pack, name: str, table: Spreadsheet, column: Column, unit: str = "") -> Values:
    """The cells as values of the pack's column `name`: in its stored unit, and within its `min` and `max`.

    Raises UnclearUnit where the file leaves the unit open; `unit` then answers it.
    """
    type_ = pack.scope.types[name]
    words = pack.cell_words.get(name) or pack.cell_words.get(type_.scale.name if type_.scale else "")
    distinct, words = dict.fromkeys(column.cells), words or CellSpec()
    marks = {"text": NO_TEXT, "choices": NO_NUMBER - _NONE}.get(type_.kind, NO_NUMBER)
    marks = NO_NUMBER - _TICKS.keys() if type_.kind == "yes_no" else marks
    marks -= type_.scale.spellings.keys() if type_.scale else set()
    marks |= {word.casefold() for word in words.blanks}
    filled = [cell for cell in distinct if not is_blank(cell, marks)]
    if type_.kind == "number":
        quantities = Quantities(pack, name, table, column, filled, unit)
        reader, unit = _number_reader(pack, name, quantities), quantities.stated
    else:
        reader, unit = _option_reader(type_, type_.scale, words) if type_.scale else _plain_reader(type_), ""
    values: dict[str, Value] = dict(distinct)
    faults: dict[str, Text] = {}
    for cell in filled:
        try:
            if len(cell) > MAX_CELL:
                raise Mistake("limit", say("edit_too_long", limit=MAX_CELL))
            values[cell] = reader(cell)
        except Mistake as mistake:
            faults[cell] = mistake.text
    bad = {i: faults[cell] for i, cell in enumerate(column.cells) if cell in faults} if faults else {}
    return Values(list(map(values.__getitem__, column.cells)), bad, unit)


def range_ends(column: Column) -> tuple[Column, Column]:
    """5.5-6.0万 as 5.5万 and 6.0万. A single figure is both ends."""

    def ends(cell: str) -> tuple[str, str]:
        if len(cell) > 60 or not (found := _RANGE.fullmatch(unicodedata.normalize("NFKC", cell))):
            return cell, cell
        low, high = parse_figure(found[1]), parse_figure(found[2])
        if not (low and high and (tail := _RANGE_END.fullmatch(found[2]))):
            return cell, cell
        if low.unit or low.multiple > 1:
            return found[1] + ("" if low.unit else high.unit), found[2]
        return found[1] + (tail[2] if low.value(".") < high.multiple / 10 else high.unit), found[2]

    both = {cell: ends(cell) for cell in set(column.cells)}
    low, high = (replace(column, cells=[both[cell][end] for cell in column.cells]) for end in (0, 1))
    return low, high


def _number_reader(pack: Pack, name: str, quantities: Quantities) -> Callable[[str], Value]:
    def number(cell: str) -> float:
        if (value := quantities.value(cell)) is None:
            unit = quantities.stated
            raise Mistake("wrong_type", say("load_not_in_unit" if unit else "load_not_number", unit=unit))
        if name in pack.columns and (fault := unlikely(pack, name, pack.columns[name], value, None)):
            raise Mistake("limit", fault)
        return value

    return number


def _plain_reader(type_: Type) -> Callable[[str], Value]:
    def value(cell: str) -> Value:
        text = " ".join(visible(cell).split())
        if _CONTROL.search(text):
            raise Mistake("wrong_type", say("load_unprintable"))
        if type_.kind == "yes_no" and text in _TICKS:
            return _TICKS[text]
        return read(type_, text.replace("；", ";") if type_.kind == "choices" else text)

    return value


def _option_reader(type_: Type, scale: Scale, words: CellSpec) -> Callable[[str], Value]:
    labels = {option: [label.en, label.zh] for option, label in scale.options.items()}
    halves = {option: [s for s, o in scale.spellings.items() if o == option] for option in scale.options}
    glossary = Glossary(
        [{option: [option] for option in labels}, labels, words.options, halves], words.fillers
    )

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
        text = unicodedata.normalize("NFKC", visible(cell)).strip()
        return scale.in_order(options(text)) if type_.kind == "choices" else option(text)

    return value


def _two_ends(glossary: Glossary[str], text: str) -> bool:
    ends = re.split(r"[/~至到、,?]|(?<![a-zA-Z])-|-(?![a-zA-Z])", text)
    return len(ends) > 1 and len({glossary.find(end) for end in ends}) > 1
