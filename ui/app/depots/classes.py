"""The page of a project's classes: its map and charts, one at a time, and its two downloads."""

import streamlit as st

from ....inference.depots.guide import Guide
from ....knowledge.depots.project import Project
from ....knowledge.wording import Language, say
from ...cache import cache_on_owner
from ...render.class_map import MOST_DRAWN, class_map
from ...render.report import VIEWS
from ...render.templates import framed
from ...streamlit_internals.elements import focus_map
from ..context import PageContext


@cache_on_owner(8)
def _drawn_map(project: Project, language: Language, chosen: str | None, region: str | None) -> str:
    return framed(class_map(project, language, chosen, region), project, language)


def show_class_map(
    page: PageContext,
    project: Project,
    *,
    tiers: tuple[int, ...] = (),
    chosen: str | None = None,
    region: str | None = None,
) -> None:
    """Draws a project's map, with `tiers` switched on, `chosen` ringed, and only `region` shown."""
    if project.has_positions:
        in_sample = chosen if len(project.members) > MOST_DRAWN else None
        focus_map(tiers, chosen)
        st.iframe(_drawn_map(project, page.language, in_sample, region), alt=page.words("view_map"))
    else:
        page.show("line", project.say("view_no_positions"))


@cache_on_owner(8)
def _drawn_view(project: Project, language: Language, view: str) -> str:
    return framed(VIEWS[view](project, language), project, language, view)


def show_classes(page: PageContext, guide: Guide) -> None:
    project, view = guide.project, st.query_params.get("view", "")
    if view not in VIEWS:
        view = "map" if project.has_positions else "means"
    with st.container(horizontal=True, gap="xsmall", key="views"):
        for other in VIEWS:
            kind = "primary" if other == view else "secondary"
            if st.button(page.label(f"view_tab_{other}"), key=f"view-{other}", type=kind):
                st.query_params["view"] = other
                st.rerun()
    with st.container(key="view"):
        if view == "map":
            show_class_map(page, project)
        else:
            st.iframe(_drawn_view(project, page.language, view), alt=page.words(f"view_{view}"))
    if view == "method" and page.user.may("staff"):
        page.page_link("methods", f"{page.words('compare_title')} ›", page.query({}))
    links = {
        say(f"view_download_{kind}"): page.download("project", project.settings.name, kind)
        for kind in ("xlsx", "html")
    }
    page.show("downloads", links)
