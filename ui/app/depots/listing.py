"""The list of projects, and the head of each project's pages."""

import streamlit as st

from ....inference.depots.describing import count_line
from ....inference.depots.guide import Guide
from ....knowledge.pack.answers import MAX_LENGTH
from ....knowledge.wording import say
from ...actions import projects
from ..context import Visit, kept_language
from .messages import HANDED_OVER

_TABS = {"depots": "tab_chat", "classes": "tab_classes", "project": "tab_settings"}


def show_projects(visit: Visit) -> None:
    staff = visit.user.may("staff")
    visit.show("title", say("depots_title"), say("depots_hint_staff" if staff else "depots_hint"))
    names = list(projects.projects(visit.user))
    if message := st.session_state.get(HANDED_OVER):
        visit.show("bubble", say("depot_waiting", message=message[:MAX_LENGTH]), None)
        names = list(dict.fromkeys([*projects.projects_for_message(visit.user, message), *names]))
    for name in names:
        project = projects.project(visit.user, name)
        with st.container(border=True, gap=None):
            link = visit.project_query(name)
            st.page_link(visit.pages["depots"], label=f"{visit.label(project.title)} ›", query_params=link)
            visit.show("line", count_line(project))
            if project.notice:
                visit.show("made_up", project.notice)
            if not project.settings.public:
                visit.show("tag", say("private_tag"))
    if staff:
        st.page_link(
            visit.pages["project"], label=f"＋ {visit.label('new_project')}", query_params=kept_language()
        )


def show_project_head(visit: Visit, guide: Guide, page: str) -> None:
    with visit.together():
        visit.show("title", guide.project.title, None)
        if guide.project.notice:
            visit.show("made_up", guide.project.notice)
        if not guide.project.settings.public:
            visit.show("tag", say("private_tag"))
        if count := projects.waiting(visit.user, guide.project.settings.name):
            visit.show("warnings", [say("changes_waiting", count=count)])
    with st.container(key="tabs"), visit.together("tabs"):
        for name, label in _TABS.items():
            visit.page_link(name, visit.words(label), visit.query({}), here=name == page)
