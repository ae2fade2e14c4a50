"""Importing and exporting tables of depots."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from ...knowledge.errors import Refusal
from ...knowledge.projects.storage import Projects
from ...knowledge.registers.columns import FIGURES, Layout, Register, Role, Subject, checked_name
from ...knowledge.registers.reading import Reading, read_register
from ...knowledge.registers.storage import Difference, Registers
from ...knowledge.spreadsheets import Spreadsheet, write_csv, write_workbook
from ...knowledge.store import Store
from ...knowledge.wording import listed, say
from .mining_projects import CATALOGUES, with_samples


@dataclass(frozen=True)
class Imported:
    table: str
    layout: Layout
    difference: Difference
    #: The projects on this table, and whether each is public.
    projects: Mapping[str, bool]


class _DryRun(Exception):
    """Ends a transaction without keeping it."""


@contextmanager
def _writing(*, dry_run: bool) -> Iterator[Store]:
    with with_samples() as store:
        try:
            with store.writing():
                yield store
                if dry_run:
                    raise _DryRun
        except _DryRun:
            return


def _own_table(typed: str) -> str:
    if (name := checked_name(typed)) in CATALOGUES:
        raise Refusal(say("name_taken", name=name))
    return name


def _imported(store: Store, name: str, difference: Difference) -> Imported:
    projects = {s.name: s.public for s in Projects(store.db).settings().values() if s.table == name}
    return Imported(name, Registers(store.db).layout(name), difference, projects)


def import_table(
    table: Spreadsheet,
    name: str,
    subject: Subject,
    roles: Mapping[str, Role],
    *,
    replace: bool,
    dry_run: bool,
) -> tuple[Reading, Imported]:
    """All or nothing. Rows are added or updated by id; `replace` also removes those that the file lacks."""
    name = _own_table(name)
    with _writing(dry_run=dry_run) as store:
        registers = Registers(store.db)
        earlier = registers.layouts().get(name)
        reading = read_register(table, earlier.subject if earlier else subject, roles, earlier)
        layout = reading.register.layout
        if earlier:
            _check_same_table(name, earlier, layout, replace=replace)
        register = Register(layout, reading.register.rows[~reading.copies])
        imported = _imported(store, name, registers.save(name, register, replace=replace))
    return reading, imported


def _check_same_table(name: str, earlier: Layout, new: Layout, *, replace: bool) -> None:
    def figures(layout: Layout) -> set[str]:
        return {column.header for column in layout.columns if column.role in FIGURES}

    if earlier.key.header != new.key.header or new.id_source not in ("file", earlier.id_source):
        raise Refusal(say("ids_differ", table=name, column=earlier.key.header))
    if figures(earlier) and figures(new) and figures(earlier).isdisjoint(figures(new)) and replace:
        raise Refusal(say("another_table", table=name, columns=listed(sorted(figures(earlier)))))
    if new.id_source == "row" and not replace:
        raise Refusal(say("numbered_needs_replace", table=name))


def undo_import(name: str, *, dry_run: bool) -> Imported:
    name = _own_table(name)
    with _writing(dry_run=dry_run) as store:
        imported = _imported(store, name, Registers(store.db).undo(name))
    return imported


def delete_table(name: str) -> None:
    name = _own_table(name)
    with _writing(dry_run=False) as store:
        Registers(store.db).layout(name)
        if users := [s.name for s in Projects(store.db).settings().values() if s.table == name]:
            raise Refusal(say("table_in_use", table=name, projects=listed(users)))
        Registers(store.db).delete(name)


def tables() -> dict[str, Layout]:
    with with_samples() as store:
        return Registers(store.db).layouts()


def export_table(name: str, *, excel: bool) -> bytes:
    """In the columns and units that it was imported with, so that it can be edited and imported again."""
    with with_samples() as store:
        register = Registers(store.db).read(checked_name(name))
    header = [f"{c.header}({c.unit.zh})" if c.unit_from_cells else c.header for c in register.layout.columns]
    rows = register.rows.to_numpy(dtype=object).tolist()
    return write_workbook({name: (header, rows)}) if excel else write_csv(header, rows)
