"""Tables of depots in the store. Each is an ordinary table, `data_NAME`, which other programs may edit."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sqlite_utils import Database

from ..depots.tables.columns import FIGURES, NUMBERS, SINGLE, Column, DepotTable, Layout, cells_of
from ..errors import Refusal
from ..wording import listed, say

MAX_COLUMNS = 500


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def table_of(name: str) -> str:
    return f"data_{name}"


@dataclass(frozen=True)
class Difference:
    """What saving a depot table changed, by id and by header."""

    added: list[str]
    changed: list[str]
    removed: list[str]
    #: Stored rows that the depot table lacks, and that stay.
    kept: list[str]
    new_columns: list[str]
    kept_columns: list[str]
    rows: int


class DepotTables:
    def __init__(self, db: Database) -> None:
        self.db = db

    def layouts(self) -> dict[str, Layout]:
        rows = self.db.execute("SELECT name, layout FROM registers ORDER BY name")
        return {name: Layout.model_validate_json(layout) for name, layout in rows}

    def layout(self, name: str) -> Layout:
        if name not in (layouts := self.layouts()):
            raise Refusal(say("table_unknown", typed=name, choices=listed(layouts)))
        return layouts[name]

    def set_layout(self, name: str, layout: Layout) -> None:
        self.db.table("registers").upsert({"name": name, "layout": layout.model_dump_json()}, pk="name")

    def read(self, name: str, columns: list[Column] | None = None, among: str | None = None) -> DepotTable:
        """All columns or some, of all rows or of those whose ids are in the table `among`."""
        layout = self.layout(name)
        layout = layout.model_copy(update={"columns": columns or layout.columns})
        return self._read(table_of(name), layout, among)

    def as_stored(self, name: str) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The headers and cells, whatever another program has made of them. Units go into the headers."""
        units = {c.header: f"({c.unit.zh})" for c in self.layout(name).columns if c.unit_from_cells}
        found = self.db.execute(f"SELECT * FROM {quoted(table_of(name))}")
        return [header + units.get(header, "") for header, *_ in found.description], found.fetchall()

    def _read(self, table: str, layout: Layout, among: str | None = None) -> DepotTable:
        present = {column.name.casefold() for column in self.db.table(table).columns}
        if gone := [column.header for column in layout.columns if column.header.casefold() not in present]:
            raise Refusal(say("columns_gone", table=table, columns=listed(gone)))
        key = quoted(layout.key.header)
        cells = ", ".join(
            quoted(c.header) if c.role in NUMBERS else f"nullif(trim({quoted(c.header)}), '')"
            for c in layout.columns
        )
        where = f"WHERE {key} IN (SELECT id FROM {quoted(among)})" if among else ""
        found = self.db.execute(f"SELECT {cells} FROM {quoted(table)} {where}").fetchall()
        rows = pd.DataFrame(found, columns=[column.header for column in layout.columns], dtype=object)
        ids = rows[layout.key.header]
        if (unfit := ids[ids.isna() | ids.duplicated()]).size:
            raise Refusal(say("stored_id_unfit", table=table, id=unfit.iloc[0] or say("none")))
        for column in layout.columns:
            if column.role in NUMBERS:
                rows[column.header] = _numbers(rows[column.header], ids, column, table)
        return DepotTable(layout, rows)

    def save(self, name: str, depot_table: DepotTable, *, replace: bool) -> Difference:
        """Writes only what differs. With `replace`, rows that the depot table lacks are removed.

        Call it inside a transaction. The table as it was is kept for `undo`.
        """
        new, earlier, table = depot_table.layout, self.layouts().get(name), quoted(table_of(name))
        stored = self._make_room(table_of(name), new)
        before = {c.header: c for c in (earlier.columns if earlier else ()) if c.header.casefold() in stored}
        layout = (earlier or new).model_copy(
            update={"columns": _joined(before, new), "gazetteer": new.gazetteer}
        )

        headers = [column.header for column in new.columns]
        cells, key, at = (
            ", ".join(map(quoted, headers)),
            quoted(new.key.header),
            headers.index(new.key.header),
        )
        old = {row[at]: row for row in self.db.execute(f"SELECT {cells} FROM {table}")}
        given = zip(*(cells_of(depot_table.rows[header]) for header in headers), strict=True)
        rows = {row[at]: row for row in given}
        added, absent = [id_ for id_ in rows if id_ not in old], [id_ for id_ in old if id_ not in rows]
        differing = [id_ for id_, row in rows.items() if old.get(id_, row) != row]
        # Filling a new column is no edit.
        known = [at for at, header in enumerate(headers) if header in before]
        changed = [id_ for id_ in differing if any(rows[id_][at] != old[id_][at] for at in known)]
        removed, kept = (absent, []) if replace else ([], absent)

        if earlier and (added or differing or removed or layout != earlier):
            self._keep_for_undo(name, earlier)
        marks, write = ", ".join("?" * len(headers)), self.db.conn.executemany
        write(f"DELETE FROM {table} WHERE {key} IS ?", zip(removed))
        if replace:  # another program may have rebuilt the table without its key
            self.db.execute(
                f"DELETE FROM {table} WHERE rowid NOT IN (SELECT max(rowid) FROM {table} GROUP BY {key})"
            )
        write(f"UPDATE {table} SET ({cells}) = ({marks}) WHERE {key} = ?", ((*rows[i], i) for i in differing))
        write(f"INSERT INTO {table} ({cells}) VALUES ({marks})", map(rows.__getitem__, added))
        self.set_layout(name, layout)
        new_columns = [header for header in headers if earlier and header not in before]
        kept_columns = [header for header in before if header not in headers]
        return Difference(added, changed, removed, kept, new_columns, kept_columns, len(rows) + len(kept))

    def _make_room(self, table: str, layout: Layout) -> set[str]:
        """Creates the table and the columns that it lacks. Returns those that it had, in lower case."""
        stored = {column.name.casefold() for column in self.db.table(table).columns}
        missing = [column for column in layout.columns if column.header.casefold() not in stored]
        if (count := len(stored) + len(missing)) > MAX_COLUMNS:
            raise Refusal(say("too_many_columns", count=count, limit=MAX_COLUMNS))
        kinds = {"id": "TEXT PRIMARY KEY NOT NULL"} | dict.fromkeys(NUMBERS, "REAL")
        columns = [f"{quoted(column.header)} {kinds.get(column.role, 'TEXT')}" for column in missing]
        if not stored:
            self.db.execute(f"CREATE TABLE {quoted(table)} ({', '.join(columns)})")
        for column in columns if stored else ():
            self.db.execute(f"ALTER TABLE {quoted(table)} ADD COLUMN {column}")
        return stored

    def _keep_for_undo(self, name: str, layout: Layout) -> None:
        self.db.execute(f"DROP TABLE IF EXISTS {quoted('undo_' + name)}")
        self.db.execute(f"CREATE TABLE {quoted('undo_' + name)} AS SELECT * FROM {quoted(table_of(name))}")
        self.db.table("registers").update(name, {"earlier_layout": layout.model_dump_json()})

    def undo(self, name: str) -> Difference:
        """Puts the table back as it was before the last import. Undoing again redoes the import."""
        self.layout(name)
        if not (earlier := self.db.table("registers").get(name)["earlier_layout"]):
            raise Refusal(say("nothing_to_undo", table=name))
        depot_table = self._read(f"undo_{name}", Layout.model_validate_json(earlier))
        difference = self.save(name, depot_table, replace=True)
        self.set_layout(name, depot_table.layout)
        for header in difference.kept_columns:
            with suppress(sqlite3.OperationalError):  # a project's triggers still read it
                self.db.execute(f"ALTER TABLE {quoted(table_of(name))} DROP COLUMN {quoted(header)}")
        return replace(difference, kept_columns=[])

    def delete(self, name: str) -> None:
        for table in (table_of(name), f"undo_{name}"):
            self.db.execute(f"DROP TABLE IF EXISTS {quoted(table)}")
        self.db.execute("DELETE FROM registers WHERE name = ?", [name])


def _joined(before: dict[str, Column], new: Layout) -> list[Column]:
    """The stored columns and the new ones. A stored one gives up a single role that a new one has taken."""
    columns = before | {column.header: column for column in new.columns}
    for header, column in columns.items():
        if column.role in SINGLE and (new.of(column.role) or column) is not column:
            columns[header] = column.model_copy(
                update={"role": "business" if column.role == "size" else "other"}
            )
    return list(columns.values())


def _numbers(cells: pd.Series, ids: pd.Series, column: Column, table: str) -> np.ndarray:
    """Reads a stored column as numbers.

    Another program may have written text. That stops a figure, but only loses a position.
    """
    values = np.array(pd.to_numeric(cells, errors="coerce"), dtype=float)
    values[np.abs(values) >= 1e15] = np.nan
    for at in np.flatnonzero(np.isnan(values) & cells.notna().to_numpy()) if column.role in FIGURES else ():
        if str(cells.iloc[at]).strip():
            raise Refusal(
                say(
                    "stored_not_number",
                    table=table,
                    id=ids.iloc[at],
                    column=column.header,
                    cell=cells.iloc[at],
                )
            )
    return values
