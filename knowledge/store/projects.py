"""Projects in the store: their settings and results, their memberships, and the delta that triggers fill."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import feather
from sqlite_utils import Database

from ..depots.project import TEXT_CELLS, Project, among
from ..depots.results import Result
from ..depots.settings import Settings
from ..depots.tables.columns import Column
from .database import as_written
from .depot_tables import quoted, table_of

#: How many rows of each kind of change are stored. Mining itself reports them all.
_CHANGES_KEPT = 100
#: The columns of the members that any update may change.
_CLASSES = ["tier", "rule_tier", "outlier", "micro", "fitted_row"]


def delta_of(name: str) -> str:
    return f"delta_{name}"


def _watchers(settings: Settings, columns: Sequence[Column]) -> dict[str, str]:
    """The SQL of the delta table and its triggers, by name. The delta is a set of ids."""
    delta, table = quoted(delta_of(settings.name)), quoted(table_of(settings.table))
    key = quoted(next(column.header for column in columns if column.role == "id"))
    old, new = (", ".join(f"{row}.{quoted(column.header)}" for column in columns) for row in ("old", "new"))
    # The roles are part of the SQL, so that `watched` notices when one changes.
    roles = " ".join(column.role for column in columns)
    made = {delta_of(settings.name): f"CREATE TABLE {delta} (id TEXT PRIMARY KEY /* {roles} */)"}
    for event, rows, when in (
        ("insert", ["new"], ""),
        ("delete", ["old"], ""),
        ("update", ["old", "new"], f"WHEN ({old}) IS NOT ({new}) "),
    ):
        # Not INSERT OR IGNORE: the conflict clause of the statement that fires a trigger overrides its own.
        body = "".join(
            f"INSERT INTO {delta} SELECT {row}.{key} "
            f"WHERE NOT EXISTS (SELECT 1 FROM {delta} WHERE id = {row}.{key}); "
            for row in rows
        )
        name = f"on_{event}_{settings.name}"
        made[name] = f"CREATE TRIGGER {quoted(name)} AFTER {event.upper()} ON {table} {when}BEGIN {body}END"
    return made


def _packed(rows: pd.DataFrame) -> bytes:
    sink = pa.BufferOutputStream()
    table = pa.Table.from_pandas(rows, preserve_index=False, nthreads=1).replace_schema_metadata()
    feather.write_feather(table, sink, "lz4", chunksize=max(1, len(rows)))
    return sink.getvalue().to_pybytes()


def _unpacked(content: bytes) -> pa.Table:
    return feather.read_table(pa.py_buffer(content))


class Projects:
    """The table of projects. Call whatever writes inside a transaction."""

    def __init__(self, db: Database) -> None:
        self.db = db

    @as_written()
    def settings(self) -> dict[str, Settings]:
        rows = self.db.execute("SELECT name, settings FROM projects ORDER BY name")
        return {name: Settings.model_validate_json(settings) for name, settings in rows}

    def set_settings(self, settings: Settings) -> None:
        self.db.table("projects").update(settings.name, {"settings": settings.model_dump_json()})

    def stamp(self, name: str) -> tuple[str, str]:
        """A value that differs whenever the project does."""
        query = "SELECT settings, json_extract(result, '$.mined') FROM projects WHERE name = ?"
        return self.db.execute(query, [name]).fetchone()

    @as_written()
    def load(self, name: str) -> Project:
        query = "SELECT settings, result, classes, later_rows FROM projects WHERE name = ?"
        settings, result, classes, later = self.db.execute(query, [name]).fetchone()
        (fitted,) = self.db.execute("SELECT rows FROM fitted_rows WHERE name = ?", [name]).fetchone()
        classes, rows = _unpacked(classes), _unpacked(fitted)
        staying = np.zeros(len(rows), dtype=bool)
        places = classes["fitted_row"].to_numpy()
        staying[places[places >= 0]] = True
        rows = pa.concat_tables([rows.filter(staying), _unpacked(later)])
        members = pa.table([*rows.columns, *classes.columns], [*rows.column_names, *classes.column_names])
        members = members.to_pandas(types_mapper={pa.large_string(): TEXT_CELLS}.get, split_blocks=True)
        return Project(Settings.model_validate_json(settings), Result.model_validate_json(result), members)

    def save(self, project: Project) -> None:
        """Stores a project.

        The rows of the last full fit are stored apart, so that an update writes only later ones.
        """
        name, changes, members = project.settings.name, project.result.changes, project.members
        kept = {key: getattr(changes, key)[:_CHANGES_KEPT] for key in changes.counts}
        result = project.result.model_copy(update={"changes": changes.model_copy(update=kept)})
        rows = members.drop(columns=_CLASSES, errors="ignore")
        if "fitted_row" not in members:
            self.db.execute("INSERT OR REPLACE INTO fitted_rows VALUES (?, ?)", [name, _packed(rows)])
            members = members.assign(fitted_row=np.arange(len(members)))
        later = rows.iloc[np.count_nonzero(members["fitted_row"] >= 0) :]
        documents = project.settings.model_dump_json(), result.model_dump_json()
        row = [name, *documents, _packed(members[_CLASSES]), _packed(later)]
        self.db.execute("INSERT OR REPLACE INTO projects VALUES (?, ?, ?, ?, ?)", row)

    def forget_removed(self, name: str) -> None:
        """Drops from the last changes who the removed rows were, and keeps their count."""
        query = (
            "UPDATE projects SET result = json_set(result, '$.changes.removed', json('[]')) WHERE name = ?"
        )
        self.db.execute(query, [name])

    def save_memberships(self, project: Project, before: Project | None = None) -> None:
        """Writes each row's class into the table of members.

        With `before`, only the facts that differ are written.
        """
        name, members = f"members_{project.settings.name}", project.members[["id", "tier", "outlier"]]
        table = quoted(name)
        if before and self.db.table(name).exists():
            gone = [move.id for move in project.result.changes.removed]
            self.db.conn.executemany(f"DELETE FROM {table} WHERE id = ?", zip(gone))
            changes = project.result.changes
            flagged = [each.members["id"].loc[each.members["outlier"]].tolist() for each in (before, project)]
            news = {move.id for move in (*changes.added, *changes.moved)} | ({*flagged[0]} ^ {*flagged[1]})
            members = members.loc[among(members["id"], list(news))]
        else:
            self.db.execute(f"DROP TABLE IF EXISTS {table}")
            self.db.execute(
                f"CREATE TABLE {table} (id TEXT PRIMARY KEY, class INTEGER, outlier INTEGER) WITHOUT ROWID"
            )
        facts = zip(*(members[column].tolist() for column in members), strict=True)
        self.db.conn.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", facts)

    def watch(self, settings: Settings, columns: Sequence[Column]) -> None:
        """Starts an empty delta, which records each row in which one of the columns changes."""
        self._unwatch(settings.name)
        for sql in _watchers(settings, columns).values():
            self.db.execute(sql)

    def watched(self, settings: Settings, columns: Sequence[Column]) -> bool:
        """Whether the delta still records changes to these columns.

        Another program that rebuilds the table drops its triggers.
        """
        present = dict(self.db.execute("SELECT name, sql FROM sqlite_master").fetchall())
        return _watchers(settings, columns).items() <= present.items()

    def _unwatch(self, name: str) -> None:
        for event in ("insert", "delete", "update"):
            self.db.execute(f"DROP TRIGGER IF EXISTS {quoted(f'on_{event}_{name}')}")
        self.db.execute(f"DROP TABLE IF EXISTS {quoted(delta_of(name))}")

    def delta(self, name: str) -> list[str]:
        if not self.db.table(delta_of(name)).exists():
            return []
        return [id_ for (id_,) in self.db.execute(f"SELECT trim(id) FROM {quoted(delta_of(name))}")]

    def consume_delta(self, name: str) -> None:
        self.db.execute(f"DELETE FROM {quoted(delta_of(name))}")

    def delete(self, name: str) -> None:
        """Deletes a project and its pack, since the rules of a private project tell of its rows."""
        self._unwatch(name)
        self.db.execute(f"DROP TABLE IF EXISTS {quoted(f'members_{name}')}")
        for table in ("versions", "used_numbers"):
            self.db.execute(f"DELETE FROM {table} WHERE pack = ?", [name])
        for table in ("projects", "fitted_rows"):
            self.db.execute(f"DELETE FROM {table} WHERE name = ?", [name])
        self.db.execute("DELETE FROM contents WHERE hash NOT IN (SELECT hash FROM used_contents)")
