"""A project's map on a page."""

import streamlit as st

from ....knowledge.depots.project import Project
from ....knowledge.wording import Language
from ...cache import cache_on_owner
from ...render.class_map import MOST_DRAWN, class_map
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
    """Starts with `tiers` switched on, or all; rings the member `chosen`; shows only those in `region`."""
    if project.has_positions:
        in_sample = chosen if len(project.members) > MOST_DRAWN else None
        focus_map(tiers, chosen)
        st.iframe(_drawn_map(project, page.language, in_sample, region), alt=page.words("view_map"))
    else:
        page.show("line", project.say("view_no_positions"))
