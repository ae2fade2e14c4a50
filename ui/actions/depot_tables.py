"""Tables of depots: importing and exporting them, and clustering a file without storing it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.settings import Settings
from ...knowledge.depots.tables.built_in import TEMPLATE, labelled
from ...knowledge.depots.tables.columns import FIGURES, DepotTable, Layout, Role, Subject, checked_name
from ...knowledge.depots.tables.reading import Reading, read_depot_table
from ...knowledge.errors import Refusal
from ...knowledge.spreadsheets import Spreadsheet, parse_spreadsheet, write_csv, write_workbook
from ...knowledge.store.depot_tables import DepotTables, Difference
from ...knowledge.store.projects import Projects
from ...knowledge.store.versions import Store
from ...knowledge.wording import listed, say, verbatim
from .mining_projects import CATALOGUE, with_samples
from .rights import User
from .store import depot_packs, depot_packs_in

if TYPE_CHECKING:
    from ...miner.tiers.fitting import Progress
    from ...miner.tiers.settings import Choices

#: The page takes less than the command line, as the server holds an upload in its memory.
#: A CSV file of 200,000 varieties has about 40.
LARGEST_UPLOAD_MB = 100
UPLOAD_KINDS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".geojson", ".json")


class Outdated(Refusal):
    pass


@dataclass(frozen=True)
class Imported:
    table: str
    layout: Layout
    difference: Difference
    projects: list[str]
    #: It was a public sample, and is now private.
    hidden: bool


@contextmanager
def _writing(*, dry_run: bool = False) -> Iterator[Store]:
    with with_samples() as store, store.writing():
        yield store
        if dry_run:
            store.db.rollback()


def _own_table(typed: str) -> str:
    if (name := checked_name(typed)) in (CATALOGUE, "sites"):  # `table undo` means the pack's by these
        raise Refusal(say("name_taken", name=name))
    return name


def _projects_of(store: Store, table: str) -> list[Settings]:
    return [settings for settings in Projects(store.db).settings().values() if settings.table == table]


def _imported(store: Store, name: str, difference: Difference, *, hidden: bool = False) -> Imported:
    projects = [settings.name for settings in _projects_of(store, name)]
    return Imported(name, DepotTables(store.db).layout(name), difference, projects, hidden)


def read_upload(user: User, content: bytes, file: str, sheet: str | None = None) -> Spreadsheet:
    user.require("staff")
    if not file.lower().endswith(UPLOAD_KINDS):
        raise Refusal(say("file_kind", path=file, choices=listed(UPLOAD_KINDS)))
    if len(content) > LARGEST_UPLOAD_MB * 2**20:
        raise Refusal(say("upload_too_large", limit=LARGEST_UPLOAD_MB))
    return parse_spreadsheet(content, file, sheet)


def import_table(
    user: User,
    table: Spreadsheet,
    name: str,
    subject: Subject,
    roles: Mapping[str, Role],
    *,
    replace: bool,
    dry_run: bool,
    previewed: Difference | None = None,
) -> tuple[Reading, Imported]:
    """Imports a file into a stored table.

    All or nothing. Rows are added or updated by id; `replace` also removes those that the file lacks.

    With `previewed`, it is refused if it would now do anything else.
    """
    user.require("staff")
    name = _own_table(name)
    with _writing(dry_run=dry_run) as store:
        tables = DepotTables(store.db)
        earlier = tables.layouts().get(name)
        reading = read_depot_table(
            table, earlier.subject if earlier else subject, roles, earlier, packs=depot_packs_in(store)
        )
        layout = reading.depot_table.layout
        if earlier:
            _check_same_ids(name, earlier, layout, replace=replace)
        depot_table = DepotTable(
            layout if earlier else labelled(layout, TEMPLATE), reading.without_copies().rows
        )
        difference = tables.save(name, depot_table, replace=replace)
        if previewed and difference != previewed:
            raise Outdated(say("preview_outdated"))
        if earlier:
            _check_same_table(name, earlier, depot_table, difference, replace=replace)
        hidden = bool(
            earlier and earlier.public and (difference.added or difference.changed or difference.new_columns)
        )
        if hidden:
            _make_private(store, name)
        return reading, _imported(store, name, difference, hidden=hidden)


def _make_private(store: Store, name: str) -> None:
    """Hides a public sample and its projects, as what a user has imported into it is private."""
    layout = DepotTables(store.db).layout(name)
    DepotTables(store.db).set_layout(name, layout.model_copy(update={"public": False, "title": None}))
    for settings in _projects_of(store, name):
        title = None if settings.title == layout.title else settings.title
        Projects(store.db).set_settings(settings.model_copy(update={"public": False, "title": title}))


def _check_same_ids(name: str, earlier: Layout, new: Layout, *, replace: bool) -> None:
    if earlier.key.header != new.key.header or new.id_source not in ("file", earlier.id_source):
        parts = (
            [earlier.key]
            if earlier.id_source == "file"
            else [earlier.of("name"), earlier.of("locality") or earlier.of("region")]
        )
        raise Refusal(
            say("ids_differ", table=name, column=listed(c.header for c in parts if c) or earlier.key.header)
        )
    if new.id_source == "row" and not replace:
        raise Refusal(say("numbered_needs_replace", table=name))


def _check_same_table(
    name: str, earlier: Layout, depot_table: DepotTable, found: Difference, *, replace: bool
) -> None:
    """Refuses a file that seems to be of another table.

    A file with none of the table's figures may only add columns to its rows.
    """
    old, new = (
        {c.header for c in layout.columns if c.role in FIGURES} for layout in (earlier, depot_table.layout)
    )
    if old and new and old.isdisjoint(new) and (replace or len(found.added) == len(depot_table.rows)):
        raise Refusal(say("another_table", table=name, columns=listed(sorted(old))))
    lacking = {id_.lstrip("0"): id_ for id_ in (*found.kept, *found.removed) if str(id_).startswith("0")}
    if lost := next((id_ for id_ in found.added if id_ in lacking), None):
        raise Refusal(say("zeros_lost", id=lost, stored=lacking[lost]))


def undo_import(user: User, name: str, *, dry_run: bool) -> Imported:
    user.require("staff")
    name = _own_table(name)
    with _writing(dry_run=dry_run) as store:
        return _imported(store, name, DepotTables(store.db).undo(name))


def delete_table(user: User, name: str) -> None:
    user.require("staff")
    name = _own_table(name)
    with _writing() as store:
        DepotTables(store.db).layout(name)
        if users := _projects_of(store, name):
            named = (say("aside", main=s.title, aside=s.name) if s.title else s.name for s in users)
            raise Refusal(say("table_in_use", table=name, projects=listed(named)))
        DepotTables(store.db).delete(name)


def tables(user: User) -> dict[str, Layout]:
    user.require("staff")
    with with_samples() as store:
        return DepotTables(store.db).layouts()


def export_table(user: User, name: str, *, excel: bool) -> bytes:
    """Writes a stored table in the columns and units that it was imported with, to edit and import again."""
    user.require("staff")
    with with_samples() as store:
        header, rows = DepotTables(store.db).as_stored(checked_name(name))
    return write_workbook({name: (header, rows)}) if excel else write_csv(header, rows)


@dataclass(frozen=True, eq=False)
class Clustered:
    table: Spreadsheet
    reading: Reading
    project: Project

    def column(self, name: str) -> list[Any]:
        """A column of the members for each of the file's rows, with None for one that the filter left out."""
        members = self.project.members
        by_id = dict(zip(members["id"].tolist(), members[name].tolist(), strict=True))
        return list(map(by_id.get, self.reading.depot_table.texts("id")))

    def written(self, *, excel: bool) -> bytes:
        """The file's rows as they were, with their classes, outlier flags and any confidence.

        A column of the same name from before is renamed.
        """
        flags = [flag if flag is None else int(flag) for flag in self.column("outlier")]
        added = {"cluster": self.column("tier"), "outlier": flags}
        if CONFIDENCE in self.project.members:
            added["confidence"] = self.column(CONFIDENCE)
        header = [
            f"{c.header} (earlier)" if c.header.lower() in added else c.header for c in self.table.columns
        ]
        header += added
        rows = zip(*(column.cells for column in self.table.columns), *added.values(), strict=True)
        return write_workbook({"clusters": (header, rows)}) if excel else write_csv(header, rows)


def cluster_table(
    user: User,
    table: Spreadsheet,
    subject: Subject | None,
    roles: Mapping[str, Role],
    choices: "Choices",
    progress: "Progress",
) -> Clustered:
    """Finds the classes in a file. Nothing is stored."""
    from ...miner.tiers.fitting import fit_project
    from ...miner.tiers.members import Plan
    from ...miner.tiers.settings import settings_for

    user.require("staff")
    packs = depot_packs()
    reading = read_depot_table(table, subject, roles, ignored=choices.ignored, packs=packs)
    depot_table = reading.without_copies()
    settings = settings_for(depot_table, "file", table.file, choices)
    settings = settings.model_copy(update={"title": verbatim(table.file)})
    plan = Plan(settings, depot_table.layout, packs)
    return Clustered(table, reading, fit_project(plan, depot_table, None, "first", progress))
