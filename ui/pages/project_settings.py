"""Making a project on the page, and a project's settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from secrets import token_hex

import streamlit as st

from ...inference.projects import describing
from ...inference.projects.guide import Guide
from ...knowledge.errors import Refusal
from ...knowledge.wording import Text, say
from ...miner.projects.choices import Choices
from ..actions import projects
from .project_form import project_form
from .visit import Visit, kept_language

_AUTHOR = "project page"


@contextmanager
def _refusals_shown(visit: Visit) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        with st.container(key="refusal"):
            visit.show("warnings", [refusal.text])
        visit.bring_into_view("refusal", token_hex())


@contextmanager
def _progress(visit: Visit) -> Iterator[Callable[[float, Text], None]]:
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
    visit.show("title", say("new_project"), say("new_project_hint"))
    tables = {name: visit.label(title) for name, title in projects.open_tables().items()}
    table = st.radio(visit.label("setting_table"), tables, format_func=tables.__getitem__, key="table")
    with _refusals_shown(visit):
        if sent := project_form(visit, projects.open_register(table), table, None):
            with _progress(visit) as progress:
                # The name typed is only its title, so that no clash tells of a private project.
                mined = projects.create(f"page-{token_hex(4)}", table, sent, _AUTHOR, progress, visitor=True)
            _open(visit, mined.project.settings.name)


def show_settings(visit: Visit, guide: Guide) -> None:
    project, name, table = guide.project, guide.project.settings.name, guide.project.settings.table
    visit.show("points", say("last_update"), describing.change_points(project))
    if not project.settings.from_page:
        visit.show("points", say("settings"), describing.setting_points(project))
        visit.show("line", say("project_not_yours", name=name))
        st.page_link(
            visit.pages["project"], label=f"＋ {visit.label('new_project')}", query_params=kept_language()
        )
        return
    with _refusals_shown(visit):
        if st.button(visit.label("form_update"), width="stretch"):
            with _progress(visit) as progress:
                changed = projects.mine(name, _AUTHOR, progress, visitor=True).changed
            if changed:
                visit.go({})
            visit.show("line", say("nothing_changed", name=project.title))
    visit.show("heading", say("settings"), None)
    with _refusals_shown(visit):
        if sent := project_form(visit, projects.open_register(table), table, project):
            with _progress(visit) as progress:
                # The names are of the classes on the page, and follow them through any new fit.
                projects.edit(name, Choices(class_names=sent.class_names), _AUTHOR, visitor=True)
                projects.edit(name, replace(sent, class_names={}), _AUTHOR, progress, visitor=True)
            _open(visit, name)
    with st.expander(visit.label("form_delete")):
        if st.button(visit.label("form_delete_sure")):
            projects.delete(name, visitor=True)
            st.switch_page(visit.pages["depots"], query_params=kept_language())
