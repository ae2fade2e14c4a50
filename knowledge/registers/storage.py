"""Registers in the store. Each is an ordinary table, `data_NAME`, which other programs may edit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sqlite_utils import Database

from ..errors import Refusal
from ..wording import listed, say
from .columns import FIGURES, NUMBERS, Column, Layout, Register

MAX_COLUMNS = 500


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def table_of(name: str) -> str:
    return f"data_{name}"


@dataclass(frozen=True)
class Difference:
    """What saving a register changed, by id and by header."""

    added: list[str]
    changed: list[str]
    removed: list[str]
    #: Stored rows that the register lacks, and that stay.
    kept: list[str]
    new_columns: list[str]
    kept_columns: list[str]
    rows: int


class Registers:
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

    def read(self, name: str, columns: list[Column] | None = None, among: str | None = None) -> Register:
        """All columns or some, of all rows or of those whose ids are in the table `among`."""
        layout = self.layout(name)
        layout = layout.model_copy(update={"columns": columns or layout.columns})
        return self._read(table_of(name), layout, among)

    def _read(self, table: str, layout: Layout, among: str | None = None) -> Register:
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
        return Register(layout, rows)

    def save(self, name: str, register: Register, *, replace: bool) -> Difference:
        """Writes only what differs. With `replace`, rows that the register lacks are removed.

        Call it inside a transaction. The table as it was is kept for `undo`.
        """
        table, new = table_of(name), register.layout
        if len(new.columns) > MAX_COLUMNS:
            raise Refusal(say("too_many_columns", count=len(new.columns), limit=MAX_COLUMNS))
        earlier = self.layouts().get(name)
        stored = {column.name.casefold() for column in self.db.table(table).columns}
        if not stored:
            self.db.execute(
                f"CREATE TABLE {quoted(table)} ({quoted(new.key.header)} TEXT PRIMARY KEY NOT NULL)"
            )
        before = [c for c in earlier.columns if c.header.casefold() in stored] if earlier else []
        for column in new.columns:
            if column.header.casefold() not in stored and (stored or column.role != "id"):
                kind = "REAL" if column.role in NUMBERS else "TEXT"
                self.db.execute(f"ALTER TABLE {quoted(table)} ADD COLUMN {quoted(column.header)} {kind}")
        columns = {column.header: column for column in (*before, *new.columns)}
        for header, column in columns.items():  # a role that was given to another column
            if header not in register.rows and column.role == "size" and new.of("size"):
                columns[header] = column.model_copy(update={"role": "business"})
        layout = (earlier or new).model_copy(
            update={"columns": [*columns.values()], "in_jilin": new.in_jilin}
        )

        cells = ", ".join(quoted(column.header) for column in new.columns)
        found = self.db.execute(f"SELECT {cells} FROM {quoted(table)}").fetchall()
        old = pd.DataFrame(found, columns=[column.header for column in new.columns], dtype=object)
        old = old.drop_duplicates(new.key.header).set_index(new.key.header, drop=False)
        rows = register.rows[old.columns].astype(object).set_index(new.key.header, drop=False)
        rows = rows.where(rows.notna(), None)
        known, absent = rows.index.isin(old.index), old.index[~old.index.isin(rows.index)].tolist()
        differs = rows[known].to_numpy() != old.loc[rows.index[known]].to_numpy()
        fresh = [header for header in rows if header not in {column.header for column in before}]
        edited = differs[:, ~rows.columns.isin(fresh)].any(axis=1)

        if earlier and (differs.any() or not known.all() or (replace and absent) or layout != earlier):
            self._keep_for_undo(name, earlier)
        key = quoted(new.key.header)
        if replace:
            self.db.conn.executemany(f"DELETE FROM {quoted(table)} WHERE {key} = ?", zip(absent))
        for at in np.flatnonzero(differs.any(axis=0)):
            cell = rows[known].iloc[differs[:, at], at]
            update = f"UPDATE {quoted(table)} SET {quoted(str(cell.name))} = ? WHERE {key} = ?"
            self.db.conn.executemany(update, zip(cell, cell.index, strict=True))
        insert = f"INSERT INTO {quoted(table)} ({cells}) VALUES ({', '.join('?' * len(new.columns))})"
        self.db.conn.executemany(insert, rows[~known].to_numpy().tolist())
        self.set_layout(name, layout)
        return Difference(
            added=rows.index[~known].tolist(),
            changed=rows.index[known][edited].tolist(),
            removed=absent if replace else [],
            kept=[] if replace else absent,
            new_columns=fresh if earlier else [],
            kept_columns=[header for header in columns if header not in rows],
            rows=len(rows) + (0 if replace else len(absent)),
        )

    def _keep_for_undo(self, name: str, layout: Layout) -> None:
        self.db.execute(f"DROP TABLE IF EXISTS {quoted('undo_' + name)}")
        self.db.execute(f"CREATE TABLE {quoted('undo_' + name)} AS SELECT * FROM {quoted(table_of(name))}")
        self.db.table("registers").update(name, {"earlier_layout": layout.model_dump_json()})

    def undo(self, name: str) -> Difference:
        """Puts the table back as it was before the last import. Undoing again redoes the import."""
        self.layout(name)
        if not (earlier := self.db.table("registers").get(name)["earlier_layout"]):
            raise Refusal(say("nothing_to_undo", table=name))
        register = self._read(f"undo_{name}", Layout.model_validate_json(earlier))
        difference = self.save(name, register, replace=True)
        self.set_layout(name, register.layout)
        return difference

    def delete(self, name: str) -> None:
        for table in (table_of(name), f"undo_{name}"):
            self.db.execute(f"DROP TABLE IF EXISTS {quoted(table)}")
        self.db.execute("DELETE FROM registers WHERE name = ?", [name])


def _numbers(cells: pd.Series, ids: pd.Series, column: Column, table: str) -> np.ndarray:
    """Another program may have written text. That stops a figure, but only loses a position."""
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
