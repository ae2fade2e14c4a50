"""The page of the depot tables that staff keep: importing a file, and the stored tables."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import get_args

import streamlit as st

from ....knowledge.depots.settings import Settings
from ....knowledge.depots.tables.columns import Layout, Role, checked_name
from ....knowledge.errors import Refusal
from ....knowledge.wording import Text, listed, say, some_of, verbatim
from ...actions import depot_tables, projects
from ...actions.mining_projects import CATALOGUE
from ...render.depot_imports import change_lines, role_lines
from ..choices import radio
from ..context import PageContext, kept_language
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


def show_tables(page: PageContext) -> None:
    tables = {name: layout for name, layout in depot_tables.tables(page.user).items() if name != CATALOGUE}
    every_project = projects.projects(page.user).values()
    page.show("title", say("tables_title"), say("tables_hint"))
    page.show_news()
    with st.container():
        show_import(page, list(tables))
    page.show("heading", say("tables_stored"), None)
    # A user's own come before the samples.
    for name, layout in sorted(tables.items(), key=lambda pair: pair[1].title is not None):
        title = listed([name, layout.title] if layout.title else [name], en=" · ", zh=" · ")
        with st.expander(page.label(title), expanded=name == st.query_params.get("table")):
            _show_table(page, name, layout, [each for each in every_project if each.table == name])
            with page.refusals_shown():
                _show_removals(page, name)


def _show_table(page: PageContext, name: str, layout: Layout, users: list[Settings]) -> None:
    titles = [each.title or verbatim(each.name) for each in users]
    used = [say("table_projects", projects=listed(titles))] if users else []
    page.show("bullets", [*role_lines(layout), *used])
    for each, title in zip(users, titles, strict=True):
        if projects.waiting(page.user, each.name):
            label = f"{page.words('table_update_project', name=title)} ›"
            page.page_link("project", label, {"pack": each.name} | kept_language())
    label = f"{page.words('table_new_project')} ›"
    page.page_link("project", label, {"table": name} | kept_language())
    page.show("downloads", {say("table_download"): page.download("table", name, "xlsx")})


def _show_removals(page: PageContext, name: str) -> None:
    def undoing() -> list[Text]:
        return preview_lines(depot_tables.undo_import(page.user, name, dry_run=True))

    with st.container(horizontal=True):
        undo = page.confirmed(say("table_undo"), say("table_undo_sure"), f"undo-{name}", undoing)
        delete = page.confirmed(say("table_delete"), say("table_delete_sure", name=name), f"delete-{name}")
    if undo:
        page.tell(*change_lines(depot_tables.undo_import(page.user, name, dry_run=False)), say("undone"))
    if delete:
        depot_tables.delete_table(page.user, name)
        page.tell(say("deleted", name=name))
