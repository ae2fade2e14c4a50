"""Reads a whole file as columns of a pack's table, before its rows are matched with the stored ones."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..editing.records import Records
from ..errors import Mistake, Refusal
from ..language.types import TEXT, Type, Value, read
from ..notices.areas import AreaCell
from ..pack.model import Pack
from ..pack.schema import CellSpec
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.binding import by_header
from ..spreadsheets.spreadsheet import name_rows
from ..wording import Text, listed, say
from .approvals import phrasebook_for, read_areas
from .cells import Faults, Values, range_ends, read_column
from .headers import PackColumn, column_named, match_headers
from .places import read_parents

#: Two columns of one figure, such as yields by the 亩 and by the hectare, may differ by their rounding.
_ROUNDING = 0.005
_HEADING = re.compile(r"[一二三四五六七八九十]+[、.．].*|[(（][一二三四五六七八九十]+[)）].*")


@dataclass(frozen=True)
class Choices:
    """What the user said about a file."""

    #: The file is the whole table: rows that it lacks are removed, and its blanks count.
    replace: bool = False
    #: A blank cell erases the stored value.
    clear: bool = False
    #: By header: the pack's column, or "ignore"; and the unit.
    columns: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    #: By the pack's column: a value for the file's rows that would otherwise have none.
    fill: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Source:
    """How one of the file's columns was read."""

    header: str
    names: tuple[str, ...]
    unit: str


@dataclass(frozen=True)
class Reading:
    """A file's values by the pack's columns, with its bad cells and how it was read."""

    table: Spreadsheet
    #: By the pack's full column name: a value for each of the file's rows.
    values: dict[str, list[Value]]
    fill: dict[str, Value]
    sources: list[Source]
    ignored: list[str]
    #: The columns whose header could also mean something else.
    vague: set[str]
    faults: Faults
    #: The indexes of the rows that hold data.
    rows: list[int]
    notes: list[Text]
    #: What a row's approved area says besides its zones, by the row's index.
    areas: dict[int, AreaCell]


def column_names(records: Records) -> list[str]:
    parent = [f"{records.spec.of}.{records.spec.parent}"] if records.spec.parent else []
    return list(dict.fromkeys([*records.columns.values(), *parent]))


def read_rows(pack: Pack, records: Records, table: Spreadsheet, choices: Choices) -> Reading:
    names, faults, units = column_names(records), Faults(table), by_header(table, choices.units)
    matches, ignored = match_headers(pack, names, table, choices.columns)
    stated = {target.name for target, _ in matches if not target.span}
    values, sources = dict[str, list[Value]](), list[Source]()
    book, areas, remarks = phrasebook_for(pack, records), dict[int, AreaCell](), list[Text]()
    for target, binding in matches:
        header, taken, unit = binding.column.header, list[str](), ""
        for name, column in _parts(pack, target, binding.column_with_unit):
            if target.span and name in stated:
                continue
            found = _read_safely(pack, name, table, column, units.get(header, ""), remarks)
            if book and name == f"variety.{book.area.columns['zones']}" and name not in values:
                areas = read_areas(pack, book, column, found)
            if name == f"site.{records.spec.parent}":
                found = read_parents(pack, found)
            faults.add_all(header, _with_stored(pack.scope.types[name], records, table, column, found).faults)
            if name in values:
                joins = pack.scope.types[name] == TEXT and name not in _naming(records)
                faults.add_all(header, _merged(values[name], found, faults.headers[name], joins=joins))
            values.setdefault(name, found.values)
            faults.headers.setdefault(name, header)
            taken, unit = [*taken, name], found.unit
        if taken:
            sources.append(Source(header, tuple(taken), unit))
        else:
            ignored.append(header)
    _check_named(pack, records, table, values)
    vague = {target.name for target, _ in matches if target.vague}
    fill = dict(_fill(pack, records, table, choices.fill))
    rows, notes = _data_rows(table, values)
    notes = [*table.notes, *notes, *remarks]
    return Reading(table, values, fill, sources, ignored, vague, faults, rows, notes, areas)


def _read_safely(
    pack: Pack, name: str, table: Spreadsheet, column: Column, unit: str, notes: list[Text]
) -> Values:
    """Reads a column, taking of each range the end that the pack calls safe. Both ends must be fit values."""
    end = pack.cell_words.get(name, CellSpec()).safe_end if pack.scope.types[name].kind == "number" else None
    ends = range_ends(column) if end else (column, column)
    first = read_column(pack, name, table, ends[0], unit)
    if ends[0].cells == ends[1].cells:
        return first
    second, pick = read_column(pack, name, table, ends[1], unit), max if end == "high" else min
    pairs: list[tuple[Value, Value]] = list(zip(first.values, second.values, strict=True))
    if ranges := [table.rows[index] for index, (one, other) in enumerate(pairs) if one != other]:
        notes.append(say(f"load_note_{end}_end", column=column.header, rows=name_rows(ranges)))
    return Values(
        [None if None in pair else pick(pair) for pair in pairs], first.faults | second.faults, first.unit
    )


def _parts(pack: Pack, target: PackColumn, column: Column) -> list[tuple[str, Column]]:
    """The pack's columns that a file's column fills: two, if it holds ranges."""
    if target.span and (high := pack.columns[target.name].not_above):
        return list(zip((target.name, high), range_ends(column), strict=True))
    return [(target.name, column)]


def _with_stored(type_: Type, records: Records, table: Spreadsheet, column: Column, found: Values) -> Values:
    """Accepts odd cells that equal the stored ones, so that an export comes back as it went."""
    keys = next((each.cells for each in table.columns if each.header == records.spec.key), None)
    if keys is None or column.header not in records.columns:
        return found
    pairs = set(zip(column.cells, found.values, strict=True))
    odd = {cell for cell, value in pairs if cell and (value is None or (type_ == TEXT and value != cell))}
    values, faults = found.values, found.faults
    for index in (i for i, cell in enumerate(column.cells) if cell in odd) if odd else ():
        with suppress(Mistake):
            (stored,) = records.column(column.header, [keys[index]])
            if stored and read(type_, stored) == read(type_, column.cells[index]):
                values[index] = read(type_, stored)
                faults.pop(index, None)
    return found


def _merged(earlier: list[Value], found: Values, header: str, *, joins: bool) -> dict[int, Text]:
    """Fills the blanks of `earlier` from a second column of the same thing, and says where the two differ."""
    faults = {}
    for index, (first, second) in enumerate(zip(earlier, found.values, strict=True)):
        close = isinstance(first, float) and second and math.isclose(first, second, rel_tol=_ROUNDING)
        if first is None:
            earlier[index] = second
        elif second not in (None, first) and joins:
            earlier[index] = f"{first}; {second}"
        elif second not in (None, first) and not close:
            faults[index] = say("load_columns_differ", other=header)
    return faults


def _naming(records: Records) -> list[str]:
    """The columns that say which row is which."""
    spec = records.spec
    return [f"{spec.of}.{name}" for name in (spec.key, spec.name, spec.parent) if name]


def _check_named(pack: Pack, records: Records, table: Spreadsheet, values: Mapping[str, object]) -> None:
    spec, naming = records.spec, _naming(records)
    if values.keys().isdisjoint(naming):
        headers = listed(column.header for column in table.columns[:20])
        label = pack.label(naming[0])
        raise Refusal(say("load_no_key", file=table.file, label=label, key=spec.key, headers=headers))


def _fill(
    pack: Pack, records: Records, table: Spreadsheet, typed: Mapping[str, str]
) -> Iterator[tuple[str, Value]]:
    names = [name for name in column_names(records) if name != records.columns[records.spec.key]]
    for word, cell in typed.items():
        name = column_named(pack, names, word)
        header = name.partition(".")[2]
        found = read_column(pack, name, replace(table, units=()), Column(header, header, "", [cell]))
        if name == f"site.{records.spec.parent}":
            found = read_parents(pack, found)
        if found.faults:
            raise Refusal(say("labelled", label=pack.label(name), value=found.faults[0]))
        yield name, found.values[0]


def _data_rows(table: Spreadsheet, values: Mapping[str, list[Value]]) -> tuple[list[int], list[Text]]:
    """The rows that hold data: not headings such as 一、早熟品种 (1. early varieties), nor row numbers."""
    first, *others = (column.cells for column in table.columns)
    lone = (i for i in range(len(first)) if not any(cells[i] for cells in others))
    unread = [i for i in lone if _HEADING.fullmatch(first[i]) or all(v[i] is None for v in values.values())]
    left_out = set(unread)
    notes = [say("load_note_empty", rows=name_rows([table.rows[i] for i in unread]))] if unread else []
    return [index for index in range(len(first)) if index not in left_out], notes
