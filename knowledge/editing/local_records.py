"""Where a pack keeps a station's own records, and how they are rewritten. docs/local.md names the columns."""

from collections.abc import Mapping

from ..errors import Refusal
from ..pack.column_ranges import unlikely
from ..pack.documents import Files, read_entries
from ..pack.model import Pack
from ..pack.tables import Sheet, write_sheet
from ..wording import say
from .records import Cells, Records, records_of

#: For each variety, its new cells by header.
Edits = Mapping[str, Cells]


def header(column: str) -> str:
    return column.removeprefix("variety.")


def varieties_in(files: Files) -> Records:
    return next(it for it in records_of(files).values() if it.spec.of == "variety" and not it.spec.joined)


def sheet_with(files: Files, column: str) -> Sheet | None:
    return next((sheet for sheet in varieties_in(files).sheets if header(column) in sheet.header), None)


def cells_under(files: Files, column: str) -> dict[str, str]:
    """The filled cells, but for those of a removed variety, whose row may linger in a joined table."""
    records = varieties_in(files)
    cells = records.column(header(column), records.keys)
    return {name: cell for name, cell in zip(records.keys, cells, strict=True) if cell}


def with_edits(files: Files, edits: Edits) -> dict[str, str]:
    """Writes new cells into the tables of varieties.

    Only the tables that hold these cells are rewritten. A joined table keeps no empty row.
    """
    records, edited = varieties_in(files), dict(files)
    for sheet in records.sheets:
        rows = dict(sheet.rows)
        for name, cells in edits.items():
            if own := {key: cell for key, cell in cells.items() if key in sheet.header}:
                rows[name] = {**dict.fromkeys(sheet.header, ""), **rows.get(name, {}), **own}
                rows[name][records.spec.key] = name
                if sheet is not records.sheets[0] and sum(map(bool, rows[name].values())) == 1:
                    del rows[name]
        if rows != sheet.rows:
            edited[sheet.file] = write_sheet(sheet.header, rows.values())
    return edited


def check_figure(files: Files, pack: Pack, column: str, figure: float) -> None:
    """Refuses a figure outside the column's `min` and `max`."""
    entry = read_entries(files)["columns"].get(column)
    if entry and (fault := unlikely(pack, column, entry.spec, figure, None)):
        raise Refusal(fault)


def withdrawal_column(files: Files) -> str | None:
    """The pack's `binding` column of years."""
    columns = read_entries(files)["columns"]
    binding = (name for name, entry in columns.items() if entry.spec.binding and entry.spec.type == "number")
    return next((name for name in binding if name.startswith("variety.") and sheet_with(files, name)), None)


def withdrawals(files: Files) -> dict[str, str]:
    """Each withdrawn variety's year."""
    column = withdrawal_column(files)
    return cells_under(files, column) if column else {}


def not_kept(pack: Pack, what: str) -> Refusal:
    """Words the refusal of a pack that has no columns for sales, trials or withdrawals."""
    return Refusal(say(f"local_no_{what}", pack=pack.settings.title))
