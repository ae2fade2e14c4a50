"""`grainsage import` and `export`: varieties, sites and tables of depots."""

from pathlib import Path
from typing import Any

import click

from ...knowledge.atomic_write import write_file
from ...knowledge.wording import Language, say
from .catalogue import PACK_TABLES, loosen_option, pairs_of, tell
from .depot_tables import remarks_json, role_option, roles_from, tell_imported
from .late import allow_late_option, consent_to_late
from .options import (
    FILE,
    INPUT_FILE,
    dry_run_option,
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
