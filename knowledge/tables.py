"""A pack's CSV tables: as rows of text, and as typed columns joined into a catalogue."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import StringIO
from itertools import islice
from pathlib import PurePosixPath

from .documents import Entry, Files
from .errors import BrokenPack, Mistake, Problem, did_you_mean, quoted
from .schema import TableSpec
from .values import Type, Value, read
from .wording import Text, say

_TITLE_ROWS = 20
_TOTALS = ("total", "合计", "总计")


@dataclass(frozen=True)
class Sheet:
    """A table as text: each row by its key, and the line that it stands on."""

    file: str
    header: list[str]
    rows: dict[str, dict[str, str]]
    lines: dict[str, int]


@dataclass(frozen=True, eq=False)
class Table:
    """Typed columns under their full names (`variety.use`), with rows in the order of their keys."""

    spec: TableSpec
    keys: tuple[str, ...]
    columns: Mapping[str, Sequence[Value]]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {key: position for position, key in enumerate(self.keys)}

    def row(self, key: str) -> dict[str, Value]:
        position = self.positions[key]
        return {name: column[position] for name, column in self.columns.items()}


def table_file(files: Files, table: str) -> str | None:
    """A table is the file of its name, in any folder of the pack."""
    paths = sorted(path for path in files if PurePosixPath(path).name.lower() == f"{table}.csv".lower())
    if len(paths) > 1:
        raise BrokenPack(Problem(paths[1], 1, table, "repeated_id", say("fault_table_twice", file=paths[0])))
    return paths[0] if paths else None


def read_sheet(file: str, text: str, key: str) -> Sheet:
    """The header is the first row that names the key column; it also tells which separator is used."""

    def refuse(line: int, message: Text) -> BrokenPack:
        return BrokenPack(Problem(file, line, "", "table", message))

    for separator in ",;\t":
        reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            tops = ([cell.strip().lower() for cell in cells] for cells in islice(reader, _TITLE_ROWS))
            header = next((cells for cells in tops if key in cells), None)
            if header is None:
                continue
            names = [name for name in header if name]
            if repeated := {name for name in names if names.count(name) > 1}:
                raise refuse(reader.line_num, say("fault_column_twice", name=min(repeated)))
            sheet = Sheet(file, names, {}, {})
            for cells in reader:
                line, cells = reader.line_num, [cell.strip() for cell in cells]
                if not any(cells):
                    continue
                row = {name: cell for name, cell in zip(header, cells, strict=False) if name}
                stray = sum(map(bool, cells)) > sum(map(bool, row.values()))
                if len(row) < len(names) or len(cells) > len(header) or stray:
                    raise refuse(line, say("fault_row_cells", cells=len(cells), columns=len(names)))
                if not row[key]:
                    raise refuse(line, say("fault_key_blank", key=key))
                if row[key].casefold() in _TOTALS or not row[key].isprintable():
                    raise refuse(line, say("fault_key_unfit", value=quoted(row[key]), key=key))
                if (first := sheet.lines.setdefault(row[key], line)) != line:
                    raise refuse(line, say("fault_key_used", key=key, value=quoted(row[key]), line=first))
                sheet.rows[row[key]] = row
            return sheet
        except csv.Error as error:
            raise refuse(reader.line_num, say("fault_not_csv", cause=error)) from None
    raise refuse(1, say("fault_no_header", key=key))


_cached_sheet = lru_cache(maxsize=12)(read_sheet)


def shared_sheet(files: Files, table: Entry[TableSpec]) -> Sheet | None:
    """None if the table has no file. Callers share it, and must not change it."""
    path = table_file(files, table.id)
    return _cached_sheet(path, files[path], table.spec.key) if path else None


def write_sheet(header: Sequence[str], rows: Iterable[Mapping[str, str]]) -> str:
    text = StringIO()
    writer = csv.DictWriter(text, header, lineterminator="\n", extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _typed_column(sheet: Sheet, name: str, type_: Type) -> dict[str, Value]:
    """A blank cell is unknown; in a column of lists it is the empty list."""
    seen: dict[str, Value] = {"": () if type_.kind == "choices" else None}
    for key, row in sheet.rows.items():
        if row[name] not in seen:
            try:
                seen[row[name]] = read(type_, row[name])
            except Mistake as mistake:
                text = say("fault_at", key=name, fault=mistake.text)
                raise BrokenPack(Problem(sheet.file, sheet.lines[key], key, mistake.kind, text)) from None
    return {key: seen[row[name]] for key, row in sheet.rows.items()}


def load_table(
    files: Files,
    entries: Sequence[Entry[TableSpec]],
    types: Mapping[str, Type],
    labels: Mapping[str, Text] | None = None,
) -> Table:
    """The one main table of `entries`, with the columns of the joined ones looked up by their keys."""
    main, *joined = sorted(entries, key=lambda entry: (entry.spec.joined, entry.id))
    for entry in (main, *joined):
        if entry.spec.joined == (entry is main):
            raise BrokenPack(entry.problem("table", say("fault_one_main_table", of=entry.spec.of)))
    keys: list[str] = []
    columns: dict[str, Sequence[Value]] = {}
    for entry in (main, *joined):
        spec, file = entry.spec, table_file(files, entry.id)
        if file is None:
            if spec.mined:
                continue
            raise BrokenPack(entry.problem("table", say("fault_file_missing", name=entry.id)))
        sheet = read_sheet(file, files[file], spec.key)
        if entry is main:
            keys = sorted(sheet.rows)
        links = keys if entry is main else columns.get(f"{spec.of}.{spec.key}")
        if links is None:
            raise BrokenPack(entry.problem("table", say("fault_no_join", table=main.id, key=spec.key), "key"))
        for name in sheet.header:
            full = f"{spec.of}.{name}"
            if spec.joined and name == spec.key:
                continue
            if full not in types or full in columns:
                key = "fault_column_elsewhere" if full in columns else "fault_column_undeclared"
                text = say(key, name=full, hint=did_you_mean(full, types, labels))
                raise BrokenPack(Problem(file, 1, entry.id, "unknown_name", text))
            values = _typed_column(sheet, name, types[full])
            columns[full] = [values.get(link) for link in links]
    return Table(main.spec, tuple(keys), columns)
