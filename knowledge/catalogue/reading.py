"""Reads a file as columns of a pack's table: matches its headers, and reads the cells under them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..editing.records import Records
from ..errors import Mistake, Refusal, did_you_mean, quoted
from ..language.types import TEXT, Type, Value, read
from ..notices.areas import AreaCell
from ..pack.model import Pack
from ..pack.schema import CellSpec, HeaderSpec
from ..pack.site_names import site_names
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.binding import Binder, Binding, Target, UnitKind, by_header
from ..spreadsheets.spreadsheet import name_rows
from ..text.spelling import name_key
from ..text.units import split_header
from ..wording import Text, listed, say
from .approvals import phrasebook_for, read_areas
from .cells import Faults, Values, range_ends, read_column
from .quantities import is_rate

#: Given in place of a column, for a header that is to be left out.
IGNORE = "ignore"


class PackColumn(NamedTuple):
    """The column of a pack that a header stands for."""

    name: str
    #: The header is over ranges, whose high ends go to the column that this one is `not_above`.
    span: bool = False
    #: The header may also mean something else.
    vague: bool = False


def match_headers(
    pack: Pack, names: Sequence[str], table: Spreadsheet, chosen: Mapping[str, str]
) -> tuple[list[tuple[PackColumn, Binding[PackColumn]]], list[str]]:
    """The file's columns that stand for one of `names`, and the headers of the rest.

    `chosen` gives some headers a column, by its id or label, or IGNORE.
    """
    common = pack.headers.get(names[0].partition(".")[0], HeaderSpec())
    binder, given = Binder(_targets(pack, names), common.fillers), by_header(table, chosen)
    matches, ignored = [], []
    for column in table.columns:
        if (typed := given.get(column.header)) is None:
            binding = binder.bind(column)
            target = None if _is_of_something_else(binding, common) else binding.target
        elif typed == IGNORE:
            binding = target = None
        else:
            target = _column_named(pack, names, binder, typed)._replace(vague=False)
            binding = binder.bind_to(column, target)
        if binding and target:
            matches.append((target, binding))
        else:
            ignored.append(column.header)
    return matches, ignored


def column_named(pack: Pack, names: Sequence[str], typed: str) -> str:
    """The one of `names` that a user means by its id, its label or another word for it."""
    return _column_named(pack, names, Binder(_targets(pack, names)), typed).name


def _column_named(pack: Pack, names: Sequence[str], binder: Binder[PackColumn], typed: str) -> PackColumn:
    if len(found := binder.named(typed)) != 1:
        labels = {name.partition(".")[2]: pack.label(name) for name in names}
        raise Refusal(say("load_no_column", name=quoted(typed), hint=did_you_mean(typed, labels, labels)))
    return found[0]


def _is_of_something_else(binding: Binding[PackColumn], common: HeaderSpec) -> bool:
    """Whether the unread part has one of the pack's `foreign` words, such as 对照 (the check variety)."""
    return any(name_key(word) in name_key(part) for word in common.foreign for part in binding.unread)


def _targets(pack: Pack, names: Sequence[str]) -> Iterator[Target[PackColumn]]:
    """Lists the names of the pack's columns. Ids outrank the pack's words, and those outrank labels."""
    for name in names:
        spec, label = pack.headers.get(name, HeaderSpec()), pack.label(name)
        kind = UnitKind.PER_AREA if is_rate(pack, name) else UnitKind.AMOUNT
        ids, labels = [name, name.partition(".")[2]], [] if spec.by_id else [label.en, label.zh]
        unitless = [split_header(word)[0] for word in (*ids, *labels)]
        yield Target(PackColumn(name), ids, 0, kind)
        yield Target(PackColumn(name), [*spec.words, *unitless], 1, kind)
        yield Target(PackColumn(name, span=True), spec.spans, 1, kind)
        yield Target(PackColumn(name, vague=True), spec.vague, 1, kind)
        yield Target(PackColumn(name), labels, 2, kind)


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


def site_label(pack: Pack, key: str) -> Text:
    scale = pack.scope.types[pack.place_question].scale if pack.place_question else None
    return scale.options[key] if scale and key in scale.options else Text(key, key)


def sites_named(pack: Pack, typed: str) -> set[str]:
    return set(site_names(pack).named(typed)) if pack.place_question else set()


def read_parents(pack: Pack, read: Values) -> Values:
    """Counties' keys for their names. What names none is left as it is, as the file may bring that county."""
    inner = pack.sites.parents if pack.sites else {}
    found = {cell: sites_named(pack, cell) - inner.keys() for cell in set(read.values) if cell}
    unclear = {
        cell: say("load_which_county", choices=listed(site_label(pack, key) for key in sorted(keys)))
        for cell, keys in found.items()
        if len(keys) > 1
    }
    keys = {cell: min(keys) for cell, keys in found.items() if len(keys) == 1}
    faults = {index: unclear[cell] for index, cell in enumerate(read.values) if cell in unclear}
    return replace(read, values=[keys.get(cell, cell) for cell in read.values], faults=read.faults | faults)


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
