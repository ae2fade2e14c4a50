"""Exports a pack's table as an office file that imports again unchanged, and makes blank forms to fill in."""

from collections.abc import Mapping, Sequence

from ..editing.records import Records
from ..language.types import NUMBER, read
from ..pack.model import Pack
from ..pack.phrasing import stored_unit
from ..spreadsheets import Column, Spreadsheet, write_csv, write_workbook
from ..spreadsheets.writing import Cell
from ..wording import Language, Text, listed, say
from .reading import column_names


def exported(pack: Pack, records: Records, *, excel: bool) -> bytes:
    """The main table, in its own columns and units. A workbook holds figures as numbers, and ids as text."""
    sheet = records.sheets[0]
    if not excel:
        return write_csv(sheet.header, sheet.cells.values())
    figures = [pack.scope.types[records.columns[name]].kind == "number" for name in sheet.header]
    rows = (
        [read(NUMBER, cell) if cell and figure else cell for cell, figure in zip(row, figures, strict=True)]
        for row in sheet.cells.values()
    )
    return write_workbook({records.name: (sheet.header, rows)})


def template(pack: Pack, records: Records, language: Language) -> bytes:
    """A workbook with the headers in words, and a sheet that says what each column takes."""
    names = template_columns(pack, records)
    headers = [header_in_words(pack, name)[language] for name in names]
    help_rows: list[Sequence[Cell]] = [
        (header, _takes(pack, name, language)) for header, name in zip(headers, names, strict=True)
    ]
    heads = [say(key)[language] for key in ("load_template_column", "load_template_takes")]
    sheets = {say(f"load_table_{records.spec.of}")[language]: (headers, [])}
    return write_workbook(sheets | {say("load_template_notes")[language]: (heads, help_rows)})


def template_columns(pack: Pack, records: Records) -> list[str]:
    common = pack.headers.get(records.spec.of)
    return (common and common.template) or column_names(records)


def header_in_words(pack: Pack, name: str) -> Text:
    label, stored = pack.label(name), stored_unit(pack.scope.types[name])
    return say("aside", main=label, aside=stored) if stored else label


def _takes(pack: Pack, name: str, language: Language) -> str:
    type_, spec = pack.scope.types[name], pack.columns[name]
    if type_.scale:
        options = listed(type_.scale.options.values())
        return say(f"load_takes_{type_.kind}", choices=options)[language]
    if spec.min is not None and spec.max is not None:
        return say("load_takes_range", low=f"{spec.min:g}", high=f"{spec.max:g}")[language]
    return say(f"load_takes_{type_.kind}", choices=say("load_takes_text"))[language]


def as_spreadsheet(rows: Sequence[Mapping[str, str]]) -> Spreadsheet:
    """A form's rows, by the pack's headers, as a table to import. A bare figure is in the stored unit."""
    headers = dict.fromkeys(header for row in rows for header in row)
    columns = [
        Column(header, header, "", [row.get(header, "").strip() for row in rows]) for header in headers
    ]
    return Spreadsheet("", columns, list(range(1, len(rows) + 1)), [])
