"""Uploading a table: the choices, a preview, and then the import."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import get_args

import streamlit as st
from streamlit.typing import UploadedFile

from ....knowledge.depots.tables.columns import Role, checked_name
from ....knowledge.errors import Refusal
from ....knowledge.spreadsheets import Spreadsheet
from ....knowledge.wording import Text, say, some_of, verbatim
from ...actions import depot_tables
from ...render.imports import change_lines, role_lines
from ..choices import radio, select
from ..context import PageContext
from ..upload import kept, upload_box

_IDS_SHOWN = 10
#: Each takes a box on the page. The roles of later columns are set from the command line.
_COLUMNS_SHOWN = 80


def preview_lines(imported: depot_tables.Imported) -> list[Text]:
    return change_lines(imported) + [
        say(f"preview_{kind}", ids=some_of(map(verbatim, ids[:_IDS_SHOWN]), len(ids)))
        for kind in ("added", "changed", "removed")
        if (ids := getattr(imported.difference, kind))
    ]


def show_import(page: PageContext, tables: Sequence[str]) -> None:
    limit, done = depot_tables.LARGEST_UPLOAD_MB, st.session_state.get("uploads-done", 0)
    page.show("heading", say("upload_title"), say("upload_hint", limit=limit))
    file = upload_box(page, f"upload-{done}")
    if file is None:
        for slot in ("upload-read", "upload-preview"):
            st.session_state.pop(slot, None)
        return
    with page.refusals_shown():
        imported = _show_choices(page, file, tables)
        if imported:
            st.session_state["uploads-done"] = done + 1
            st.query_params["table"] = imported.table
            page.tell(*change_lines(imported))


def _show_choices(
    page: PageContext, file: UploadedFile, tables: Sequence[str]
) -> depot_tables.Imported | None:
    suggested = "-".join(re.findall(r"[^\W_]+", PurePath(file.name).stem.lower()))[:60]
    labels = {"": say("upload_new_table")} | {name: verbatim(name) for name in tables}
    into = radio(
        page, say("upload_into"), labels, f"into-{file.file_id}", suggested if suggested in tables else ""
    )
    replace = bool(into) and st.checkbox(page.label("upload_replace"), key=f"replace-{file.file_id}-{into}")
    name = into or st.text_input(
        page.label("upload_name"), suggested, key=f"name-{file.file_id}", autocomplete="off"
    )
    options = st.expander(page.label("upload_options"))
    sheet = options.text_input(page.label("upload_sheet"), key=f"sheet-{file.file_id}").strip() or None
    read = partial(depot_tables.read_upload, page.user, file.getvalue(), file.name, sheet)
    table = kept("upload-read", (file.file_id, sheet), read)
    with options:
        other = not into and st.checkbox(page.label("upload_not_depots"), key=f"rows-{file.file_id}")
        subject = "rows" if other else "depots"
        roles = _roles(page, table, file.file_id)
    if not into and checked_name(name) in tables:
        raise Refusal(say("name_taken", name=name))

    run = partial(depot_tables.import_table, page.user, table, name, subject, roles, replace=replace)
    choices = file.file_id, sheet, name, subject, roles, replace
    reading, preview = kept("upload-preview", choices, partial(run, dry_run=True))
    above = st.container()
    if st.button(page.label("upload_run"), type="primary", width="stretch"):
        try:
            return run(dry_run=False, previewed=preview.difference)[1]
        except depot_tables.Outdated as outdated:
            del st.session_state["upload-preview"]
            page.tell(outdated.text)
    with above:
        page.show("heading", say("preview_title"), say("preview_unsaved"))
        page.show("bullets", preview_lines(preview))
        page.show("warnings", [*table.notes, *(remark.text for remark in reading.remarks)])
        page.show("points", say("preview_columns"), list(role_lines(preview.layout)))
    return None


def _roles(page: PageContext, table: Spreadsheet, upload: str) -> dict[str, Role]:
    labels = {"": say("upload_automatic")} | {role: say(f"role_{role}") for role in get_args(Role)}
    chosen = {
        column.header: select(page, verbatim(column.header), labels, f"role-{upload}-{column.header}", "")
        for column in table.columns[:_COLUMNS_SHOWN]
    }
    return {header: role for header, typed in chosen.items() for role in get_args(Role) if role == typed}
