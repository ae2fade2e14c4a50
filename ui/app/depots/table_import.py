"""Uploading a table: the choices, a preview, and then the import."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import get_args

import streamlit as st

from ....knowledge.depots.tables.columns import Role, checked_name
from ....knowledge.errors import Refusal
from ....knowledge.wording import Text, say, some_of, verbatim
from ...actions import depot_tables
from ...render.imports import change_lines, role_lines
from ..choices import radio
from ..context import PageContext
from ..upload import Upload, show_upload

_IDS_SHOWN = 10


def preview_lines(imported: depot_tables.Imported) -> list[Text]:
    return change_lines(imported) + [
        say(f"preview_{kind}", ids=some_of(map(verbatim, ids[:_IDS_SHOWN]), len(ids)))
        for kind in ("added", "changed", "removed")
        if (ids := getattr(imported.difference, kind))
    ]


def show_import(page: PageContext, tables: Sequence[str]) -> None:
    page.show("heading", say("upload_title"), say("upload_hint", limit=depot_tables.LARGEST_UPLOAD_MB))
    show_upload(page, "depots", say("upload_options"), partial(_show_choices, page, tables))


def _show_choices(page: PageContext, tables: Sequence[str], upload: Upload) -> None:
    suggested = "-".join(re.findall(r"[^\W_]+", PurePath(upload.name).stem.lower()))[:60]
    labels = {"": say("upload_new_table")} | {name: verbatim(name) for name in tables}
    into = radio(
        page, say("upload_into"), labels, upload.key("into"), suggested if suggested in tables else ""
    )
    replace = bool(into) and st.checkbox(page.label("upload_replace"), key=upload.key(f"replace-{into}"))
    name = into or st.text_input(
        page.label("upload_name"), suggested, key=upload.key("name"), autocomplete="off"
    )
    table = upload.table()
    other = not into and upload.options.checkbox(page.label("upload_not_depots"), key=upload.key("rows"))
    subject = "rows" if other else "depots"
    roles = upload.chosen_columns("role", table, {role: say(f"role_{role}") for role in get_args(Role)})
    if not into and checked_name(name) in tables:
        raise Refusal(say("name_taken", name=name))

    run = partial(depot_tables.import_table, page.user, table, name, subject, roles, replace=replace)
    reading, preview = upload.kept("preview", (name, subject, roles, replace), partial(run, dry_run=True))
    above = st.container()
    if st.button(page.label("upload_run"), type="primary", width="stretch"):
        try:
            _, imported = run(dry_run=False, previewed=preview.difference)
        except depot_tables.Outdated as outdated:
            upload.forget("preview")
            page.tell(outdated.text)
        upload.finish()
        st.query_params["table"] = imported.table
        page.tell(*change_lines(imported))
    with above:
        page.show("heading", say("preview_title"), say("preview_unsaved"))
        page.show("bullets", preview_lines(preview))
        page.show("warnings", [*table.notes, *(remark.text for remark in reading.remarks)])
        page.show("points", say("preview_columns"), list(role_lines(preview.layout)))
