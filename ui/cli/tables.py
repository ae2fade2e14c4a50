"""`grainsage import`, `export` and `table`: tables of depots."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, Text, listed, say
from .options import (
    echo_json,
    echo_lines,
    force_option,
    json_option,
    language_option,
    output_file,
    shell_user,
    write_file,
)

if TYPE_CHECKING:
    from ...knowledge.registers.columns import Role
    from ...knowledge.registers.remarks import Remark
    from ..actions.registers import Imported

input_file = click.Path(exists=True, dir_okay=False, path_type=Path)
sheet_option = click.option("--sheet", metavar="NAME", help="The workbook's sheet to read.")
role_option = click.option(
    "--role", "roles", multiple=True, metavar="COLUMN=ROLE", help="Say what a column is."
)
_name_option = click.option(
    "--name", default="depots", show_default=True, metavar="TABLE", help="The stored table."
)
_dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would change, and save nothing.")


def roles_from(settings: Sequence[str]) -> dict[str, "Role"]:
    from ...knowledge.registers.columns import Role

    roles: dict[str, Any] = {}
    for typed in settings:
        column, _, role = typed.replace("＝", "=").rpartition("=")
        if not column or (role := role.strip().lower()) not in get_args(Role):
            raise Refusal(say("role_unusable", typed=typed, choices=listed(get_args(Role))))
        roles[column] = role
    return roles


def remarks_json(
    notes: Sequence[Text], remarks: Sequence["Remark"], language: Language
) -> list[dict[str, Any]]:
    left_out = [{"kind": "left_out", "rows": [], "text": note[language]} for note in notes]
    return left_out + [{"kind": r.kind, "rows": r.rows, "text": r.text[language]} for r in remarks]


def _tell(
    imported: "Imported", remarks: list[dict[str, Any]], language: Language, *, dry_run: bool, as_json: bool
) -> None:
    from ..views.imports import change_lines, counts_of, role_lines

    found, counts = imported.difference, counts_of(imported)
    if as_json:
        ids = {kind: getattr(found, kind) for kind in counts}
        columns = {column.header: column.role for column in imported.layout.columns}
        head = {"table": imported.table, "dry_run": dry_run}
        echo_json(head | asdict(found) | counts | {"ids": ids, "columns": columns, "remarks": remarks})
        return
    lines = change_lines(imported)
    closing = [say("import_then_mine", name=name) for name in imported.projects]
    closing = [say("import_dry")] if dry_run else closing or [say("import_then_create", table=imported.table)]
    echo_lines([
        *(line[language] for line in lines),
        *(f"  {line[language]}" for line in role_lines(imported.layout)),
        *(f"! {remark['text']}" for remark in remarks),
        *(line[language] for line in closing),
    ])  # fmt: skip


@click.command("import")
@click.argument("kind", type=click.Choice(["depots", "rows"]))
@click.argument("file", type=input_file)
@_name_option
@click.option("--replace", is_flag=True, help="The file is a whole snapshot: remove the rows that it lacks.")
@_dry_run_option
@sheet_option
@role_option
@language_option
@json_option
def import_(
    kind: Any,
    file: Path,
    name: str,
    replace: bool,
    dry_run: bool,
    sheet: str | None,
    roles: tuple[str, ...],
    language: Language,
    as_json: bool,
) -> None:
    """Add or update a table of depots, or of any other rows, from CSV or Excel."""
    from ...knowledge.spreadsheets import read_spreadsheet
    from ..actions import registers

    table = read_spreadsheet(file, sheet)
    reading, imported = registers.import_table(
        shell_user(), table, name, kind, roles_from(roles), replace=replace, dry_run=dry_run
    )
    _tell(
        imported,
        remarks_json(table.notes, reading.remarks, language),
        language,
        dry_run=dry_run,
        as_json=as_json,
    )


@click.command()
@click.argument("kind", type=click.Choice(["depots", "rows"]), expose_value=False)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_name_option
@force_option
@language_option
def export(file: Path, name: str, force: bool, language: Language) -> None:
    """Write a stored table as .csv or .xlsx, to edit and import again."""
    from ..actions import registers

    excel = output_file(file, (".csv", ".xlsx"), force=force) == ".xlsx"
    write_file(file, registers.export_table(shell_user(), name, excel=excel))
    echo_lines([say("wrote_file", path=file)[language]])


@click.group()
def table() -> None:
    """List and delete imported tables, or undo an import."""


@table.command("list")
@language_option
def list_(language: Language) -> None:
    """List the tables, with the ids of their columns."""
    from ..actions import registers

    for name, layout in registers.tables(shell_user()).items():
        echo_lines([say("aside", main=name, aside=layout.title)[language] if layout.title else name])
        echo_lines(f"  {c.id:<28} {c.role:<10} {c.header}" for c in layout.columns)


@table.command()
@click.argument("name")
@_dry_run_option
@language_option
@json_option
def undo(name: str, dry_run: bool, language: Language, as_json: bool) -> None:
    """Put a table back as it was before its last import."""
    from ..actions import registers

    undone = remarks_json([say("undone")], [], language)
    _tell(
        registers.undo_import(shell_user(), name, dry_run=dry_run),
        undone,
        language,
        dry_run=dry_run,
        as_json=as_json,
    )


@table.command()
@click.argument("name")
@language_option
def delete(name: str, language: Language) -> None:
    """Delete a table that no project uses."""
    from ..actions import registers

    registers.delete_table(shell_user(), name)
    echo_lines([say("deleted", name=name)[language]])
