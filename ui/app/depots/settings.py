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
from ..context import Visit, kept_language
from .form import project_form


@contextmanager
def progress_shown(visit: Visit) -> Iterator[Callable[[float, Text], None]]:
    bar = st.progress(0.0, visit.label("step_reading"))

    def advance(share: float, step: Text) -> None:
        bar.progress(share, visit.label(step))

    try:
        yield advance
    finally:
        bar.empty()


def _open(visit: Visit, name: str) -> None:
    st.switch_page(visit.pages["depots"], query_params={"pack": name, "topic": "classes"} | kept_language())


def show_new_project(visit: Visit) -> None:
    tables = projects.open_tables(visit.user)
    visit.show("title", say("new_project"), say("new_project_private"))
    first = asked if (asked := st.query_params.get("table", "")) in tables else next(iter(tables))
    table = radio(visit, say("setting_table"), tables, "table", first)
    with visit.refusals_shown():
        if sent := project_form(visit, projects.open_register(visit.user, table), table, None):
            with progress_shown(visit) as progress:
                # What is typed is only its title, which may be any text and may change.
                mined = projects.create(visit.user, f"page-{token_hex(4)}", table, sent, progress)
            _open(visit, mined.project.settings.name)


def show_settings(visit: Visit, guide: Guide) -> None:
    project, name, table = guide.project, guide.project.settings.name, guide.project.settings.table
    visit.show("points", say("last_update"), describing.change_points(project))
    if not visit.user.may("staff"):
        visit.show("points", say("settings"), describing.setting_points(project))
        return
    with visit.refusals_shown():
        if st.button(visit.label("form_update"), width="stretch"):
            with progress_shown(visit) as progress:
                changed = projects.mine(visit.user, name, progress).changed
            if changed:
                visit.go({})
            visit.show("line", say("nothing_changed", name=project.title))
    st.page_link(
        visit.pages["methods"], label=f"{visit.label('compare_title')} ›", query_params=visit.query({})
    )
    _show_audience(visit, project.settings)
    visit.show("heading", say("settings"), None)
    with st.expander(visit.label("settings_now")):
        visit.show("bullets", describing.setting_points(project))
    with visit.refusals_shown():
        if sent := project_form(visit, projects.open_register(visit.user, table), table, project):
            with progress_shown(visit) as progress:
                # The names are of the classes on the page, and follow them through any new fit.
                projects.edit(visit.user, name, Choices(class_names=sent.class_names))
                projects.edit(visit.user, name, replace(sent, class_names={}), progress)
            _open(visit, name)
    if visit.confirmed(say("form_delete"), say("form_delete_sure"), f"delete-{name}"):
        projects.delete(visit.user, name)
        st.switch_page(visit.pages["depots"], query_params=kept_language())


def _show_audience(visit: Visit, settings: Settings) -> None:
    visit.show("heading", say("audience"), say("audience_public" if settings.public else "audience_private"))
    # Each has a key of its own, so that a tap on a stale page cannot do the opposite of what it says.
    change = "make_private" if settings.public else "make_public"
    if st.button(visit.label(change), key=change, width="stretch"):
        projects.set_public(visit.user, settings.name, public=not settings.public)
        st.rerun()
