"""Making a project on the page, and a project's settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from secrets import token_hex

import streamlit as st

from ....inference.depots import describing
from ....inference.depots.guide import Guide
from ....knowledge.depots.settings import Settings
from ....knowledge.wording import Text, say
from ....miner.tiers.settings import Choices
from ...actions import projects
from ..choices import radio
from ..context import PageContext, kept_language
from .form import project_form


@contextmanager
def progress_shown(page: PageContext) -> Iterator[Callable[[float, Text], None]]:
    bar = st.progress(0.0, page.label("step_reading"))

    def advance(share: float, step: Text) -> None:
        bar.progress(share, page.label(step))

    try:
        yield advance
    finally:
        bar.empty()


def _open(page: PageContext, name: str) -> None:
    st.switch_page(page.pages["depots"], query_params={"pack": name, "topic": "classes"} | kept_language())


def show_new_project(page: PageContext) -> None:
    tables = projects.open_tables(page.user)
    page.show("title", say("new_project"), say("new_project_private"))
    first = asked if (asked := st.query_params.get("table", "")) in tables else next(iter(tables))
    table = radio(page, say("setting_table"), tables, "table", first)
    with page.refusals_shown():
        if sent := project_form(page, projects.read_table(page.user, table), table, None):
            with progress_shown(page) as progress:
                # What is typed is only its title, which may be any text and may change.
                mined = projects.create(page.user, f"page-{token_hex(4)}", table, sent, progress)
            _open(page, mined.project.settings.name)


def show_settings(page: PageContext, guide: Guide) -> None:
    project, name, table = guide.project, guide.project.settings.name, guide.project.settings.table
    page.show("points", say("last_update"), describing.change_points(project))
    if not page.user.may("staff"):
        page.show("points", say("settings"), describing.setting_points(project))
        return
    with page.refusals_shown():
        if st.button(page.label("form_update"), width="stretch"):
            with progress_shown(page) as progress:
                changed = projects.mine(page.user, name, progress).changed
            if changed:
                page.go({})
            page.show("line", say("nothing_changed", name=project.title))
    page.page_link("methods", f"{page.words('compare_title')} ›", page.query({}))
    _show_audience(page, project.settings)
    page.show("heading", say("settings"), None)
    with st.expander(page.label("settings_now")):
        page.show("bullets", describing.setting_points(project))
    with page.refusals_shown():
        if sent := project_form(page, projects.read_table(page.user, table), table, project):
            with progress_shown(page) as progress:
                # The names are of the classes on the page, and follow them through any new fit.
                projects.edit(page.user, name, Choices(class_names=sent.class_names))
                projects.edit(page.user, name, replace(sent, class_names={}), progress)
            _open(page, name)
    if page.confirmed(say("form_delete"), say("form_delete_sure"), f"delete-{name}"):
        projects.delete(page.user, name)
        st.switch_page(page.pages["depots"], query_params=kept_language())


def _show_audience(page: PageContext, settings: Settings) -> None:
    page.show("heading", say("audience"), say("audience_public" if settings.public else "audience_private"))
    # Each has a key of its own, so that a tap on a stale page cannot do the opposite of what it says.
    change = "make_private" if settings.public else "make_public"
    if st.button(page.label(change), key=change, width="stretch"):
        projects.set_public(page.user, settings.name, public=not settings.public)
        st.rerun()
