"""The list of projects, and the head of each project's pages."""

import streamlit as st

from ....inference.depots.describing import count_line
from ....inference.depots.guide import Guide
from ....knowledge.pack.answers import MAX_LENGTH
from ....knowledge.wording import say
from ...actions import projects
from ..context import PageContext, kept_language
from .messages import HANDED_OVER

_TABS = {"depots": "tab_chat", "classes": "tab_classes", "project": "tab_settings"}


def show_projects(page: PageContext) -> None:
    staff = page.user.may("staff")
    page.show("title", say("depots_title"), say("depots_hint_staff" if staff else "depots_hint"))
    names = list(projects.projects(page.user))
    if message := st.session_state.get(HANDED_OVER):
        page.show("bubble", say("depot_waiting", message=message[:MAX_LENGTH]), None)
        names = list(dict.fromkeys([*projects.projects_for_message(page.user, message), *names]))
    for name in names:
        project = projects.project(page.user, name)
        with st.container(border=True, gap=None):
            link = page.project_query(name)
            page.page_link("depots", f"{page.words(project.title)} ›", link)
            page.show("line", count_line(project))
            if project.notice:
                page.show("made_up", project.notice)
            if not project.settings.public:
                page.show("tag", say("private_tag"))
    if staff:
        page.page_link("project", f"＋ {page.words('new_project')}", kept_language())


def show_project_head(page: PageContext, guide: Guide, here: str) -> None:
    with page.together():
        page.show("title", guide.project.title, None)
        if guide.project.notice:
            page.show("made_up", guide.project.notice)
        if not guide.project.settings.public:
            page.show("tag", say("private_tag"))
        if count := projects.waiting(page.user, guide.project.settings.name):
            page.show("warnings", [say("changes_waiting", count=count)])
    with st.container(key="tabs"), page.together("tabs"):
        for name, label in _TABS.items():
            page.page_link(name, page.words(label), page.query({}), here=name == here)
