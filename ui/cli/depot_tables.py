"""`import`, `table undo` and `cluster` for a table of depots or other rows: its roles, and what is told."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, get_args

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, Text, listed, say
from .options import echo_json, echo_lines

if TYPE_CHECKING:
    from ...knowledge.depots.tables.columns import Role
    from ...knowledge.depots.tables.remarks import Remark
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
