"""A project's four views, one at a time, and its two downloads."""

from functools import lru_cache

import streamlit as st

from ...knowledge.projects.project import Project
from ...knowledge.wording import Language
from ..actions import projects
from ..views.markup import framed
from ..views.report import VIEWS, report_html
from ..views.workbook import workbook
from .class_map import show_class_map
from .visit import Visit

_DOWNLOADS = {
    "xlsx": (workbook, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "html": (report_html, "text/html"),
}


@lru_cache(maxsize=16)
def _drawn(project: Project, language: Language, view: str) -> str:
    return framed(VIEWS[view](project, language), project, language)


def show_classes(visit: Visit, project: Project) -> None:
    view = st.query_params.get("view", "")
    if view not in VIEWS:
        view = "map" if project.has_positions else "means"
    with st.container(horizontal=True, gap="xsmall", key="views"):
        for other in VIEWS:
            kind = "primary" if other == view else "secondary"
            if st.button(visit.label(f"view_tab_{other}"), key=f"view-{other}", type=kind):
                st.query_params["view"] = other
                st.rerun()
    with st.container(key="view"):
        if view == "map":
            show_class_map(visit, project)
        else:
            st.iframe(_drawn(project, visit.language, view), alt=visit.words(f"view_{view}"))
    name = project.settings.name
    with st.container(horizontal=True, key="downloads"):
        for ending, (build, mime) in _DOWNLOADS.items():
            st.download_button(
                visit.label(f"view_download_{ending}"),
                # Looked up again, since the project may have been made private while the page was open.
                lambda build=build: build(projects.guide(name, visitor=True).project, visit.language),
                f"{name}.{ending}",
                mime,
                key=f"download-{ending}",
                on_click="ignore",
                size="large",
            )
