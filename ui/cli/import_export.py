"""`grainsage import` and `export`: varieties, sites and tables of depots.

`table undo` and `cluster` share their options, and what they print.
"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, Text, listed, say
from .options import (
    FILE,
    INPUT_FILE,
    allow_late_option,
    consent_to_late,
    dry_run_option,
    echo_json,
    echo_lines,
    force_option,
    json_option,
    language_option,
    only_for,
    output_file,
    pack_option,
    sheet_option,
    shell_user,
)

if TYPE_CHECKING:
    from ..actions.catalogue import Preview

PACK_TABLES = ("varieties", "sites")

loosen_option = click.option(
    "--update-cases",
    "loosen",
    is_flag=True,
    help="Varieties and sites: go ahead even if a case says that a variety must never be offered.",
)


def pairs_of(settings: Sequence[str], option: str) -> dict[str, str]:
    pairs = {}
    for typed in settings:
        name, _, value = typed.replace("＝", "=").rpartition("=")
        if not (name.strip() and value.strip()):
            raise Refusal(say("load_needs_equals", option=option, typed=typed))
        pairs[name.strip()] = value.strip()
    return pairs


def tell(preview: "Preview", pack: str, language: Language, *, dry_run: bool, as_json: bool) -> None:
    from ..render import imports

    if as_json:
        echo_json(
            {"pack": pack, "table": preview.kind, "dry_run": dry_run} | imports.as_json(preview, language)
        )
        return
    sections = [
        (heading, [listed([name, *cells], en=" · ", zh=" · ") for name, cells in rows])
        for heading, rows in imports.row_sections(preview)
    ]
    sections += [(say("preview_columns"), lines)] if (lines := imports.source_lines(preview)) else []
    sections += [(say("load_bars"), lines)] if (lines := imports.bar_lines(preview)) else []
    echo_lines([imports.headline(preview)[language]])
    for heading, lines in sections:
        echo_lines([heading[language], *(f"  {line[language]}" for line in lines)])
    echo_lines(f"! {line[language]}" for line in imports.remarks(preview, cases_follow=True))
    if dry_run:
        echo_lines([say("import_dry")[language]])
    elif preview.version:
        echo_lines([say("load_published", pack=pack, version=preview.version, kind=preview.kind)[language]])


if TYPE_CHECKING:
    from ...knowledge.depots.tables.columns import Role
    from ...knowledge.depots.tables.row_checks import Remark
    from ..actions.depot_tables import Imported

role_option = click.option(
    "--role", "roles", multiple=True, metavar="COLUMN=ROLE", help="Say what a column is."
)


def roles_from(settings: Sequence[str]) -> dict[str, "Role"]:
    from ...knowledge.depots.tables.columns import Role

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


def tell_imported(
    imported: "Imported", remarks: list[dict[str, Any]], language: Language, *, dry_run: bool, as_json: bool
) -> None:
    from ..render.imports import change_lines, counts_of, role_lines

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


_KINDS = click.Choice([*PACK_TABLES, "depots", "rows"])

_name_option = click.option(
    "--name", default="depots", show_default=True, metavar="TABLE", help="The stored table."
)


@click.command("import")
@click.argument("kind", type=_KINDS)
@click.argument("file", type=INPUT_FILE)
@_name_option
@click.option("--replace", is_flag=True, help="The file is a whole snapshot: remove the rows that it lacks.")
@dry_run_option
@sheet_option
@role_option
@pack_option
@click.option("--unit", "units", multiple=True, metavar="HEADER=UNIT", help="Say what unit a column is in.")
@click.option(
    "--column", "columns", multiple=True, metavar="HEADER=COLUMN", help="Say what a header is, or `ignore`."
)
@click.option("--fill", multiple=True, metavar="COLUMN=VALUE", help="A value for the rows that have none.")
@click.option("--clear-blanks", "clear", is_flag=True, help="A blank cell erases the stored value.")
@loosen_option
@allow_late_option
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
    pack: str,
    units: tuple[str, ...],
    columns: tuple[str, ...],
    fill: tuple[str, ...],
    clear: bool,
    loosen: bool,
    allow_late: bool,
    language: Language,
    as_json: bool,
) -> None:
    """Add or update varieties, sites, or a table of depots or other rows, from CSV or Excel.

    --name and --role are for depots and rows. --pack and the options after it are for varieties and sites.
    """
    from ...knowledge.spreadsheets import read_spreadsheet

    if kind in PACK_TABLES:
        from ...knowledge.catalogue.reading import Choices
        from ..actions.catalogue import import_now

        only_for(kind, "name", "roles")
        said = pairs_of(columns, "--column"), pairs_of(units, "--unit"), pairs_of(fill, "--fill")
        table, choices = read_spreadsheet(file, sheet), Choices(replace, clear, *said)
        consent = consent_to_late(language, allowed=allow_late or dry_run)
        preview = import_now(
            shell_user(), pack, kind, table, choices, dry_run=dry_run, loosen=loosen, consent=consent
        )
        tell(preview, pack, language, dry_run=dry_run, as_json=as_json)
        return
    from ..actions import depot_tables

    only_for(kind, "pack", "units", "columns", "fill", "clear", "loosen", "allow_late")
    table = read_spreadsheet(file, sheet)
    reading, imported = depot_tables.import_table(
        shell_user(), table, name, kind, roles_from(roles), replace=replace, dry_run=dry_run
    )
    tell_imported(
        imported,
        remarks_json(table.notes, reading.remarks, language),
        language,
        dry_run=dry_run,
        as_json=as_json,
    )


@click.command()
@click.argument("kind", type=_KINDS)
@click.argument("file", type=FILE)
@_name_option
@pack_option
@click.option("--template", is_flag=True, help="Varieties and sites: a blank workbook to fill in.")
@force_option
@language_option
def export(
    kind: str, file: Path, name: str, pack: str, template: bool, force: bool, language: Language
) -> None:
    """Write varieties, sites or a stored table as .csv or .xlsx, to edit and import again."""
    from ..actions import catalogue, depot_tables

    only_for(kind, *(["name"] if kind in PACK_TABLES else ["pack", "template"]))
    excel = output_file(file, (".xlsx",) if template else (".csv", ".xlsx"), force=force) == ".xlsx"
    if template:
        content = catalogue.template(shell_user(), pack, kind, language)
    elif kind in PACK_TABLES:
        content = catalogue.export(shell_user(), pack, kind, excel=excel)
    else:
        content = depot_tables.export_table(shell_user(), name, excel=excel)
    write_file(file, content)
    echo_lines([say("wrote_file", path=file)[language]])
