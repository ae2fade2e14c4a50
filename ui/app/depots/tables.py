"""The depot tables that staff keep."""

import streamlit as st

from ....knowledge.depots.settings import Settings
from ....knowledge.depots.tables.columns import Layout
from ....knowledge.wording import Text, listed, say, verbatim
from ...actions import depot_tables, projects
from ...actions.mining_projects import CATALOGUE
from ...render.imports import change_lines, role_lines
from ..context import PageContext, kept_language
from .table_import import preview_lines, show_import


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
