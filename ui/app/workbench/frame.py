"""The frame round the workbench's tabs: whose draft is open, and the way between the tabs."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from ....knowledge.errors import Refusal
from ....knowledge.wording import say
from ...actions import drafts
from ...actions.rights import Role
from ...streamlit_internals.elements import use_style
from ..context import PageContext
from .browse import show_browse
from .context import WorkbenchContext
from .entry import show_entry
from .preview import show_trial
from .proposals import show_proposals
from .review import show_review, show_waiting_drafts
from .tables import show_record, show_tables
from .unread import show_unread
from .versions import show_versions


class Tab(NamedTuple):
    """One tab of the workbench, and the least role that may open it."""

    show: Callable[[WorkbenchContext], None]
    least: Role
    #: The tab that it lies under, if it has no link of its own.
    under: str | None = None


TABS = {
    "rules": Tab(show_browse, "engineer"),
    "entry": Tab(show_entry, "engineer", under="rules"),
    "tables": Tab(show_tables, "staff"),
    "record": Tab(show_record, "staff", under="tables"),
    "proposals": Tab(show_proposals, "engineer"),
    "trial": Tab(show_trial, "staff"),
    "review": Tab(show_review, "staff"),
    "versions": Tab(show_versions, "engineer"),
    "unread": Tab(show_unread, "engineer"),
}


def show_workbench(page: PageContext) -> None:
    page.user.require("staff")
    open_tabs = [name for name, tab in TABS.items() if page.user.may(tab.least)]
    name = st.query_params.get("tab", "")
    name = name if name in TABS else open_tabs[0]
    page.user.require(TABS[name].least)
    use_style("workbench")
    workbench = _workbench_context(page)
    workbench = replace(workbench, page=replace(page, kept={"tab": name, **workbench.draft_query}))
    # Streamlit keeps the scroll position within a page, so a link low in a list would open a form at its end.
    page.bring_into_view("top", (name, *(st.query_params.get(key) for key in ("id", "key", "view"))))
    _show_head(workbench)
    with st.container(key="tabs"), page.together("tabs"):
        for other in open_tabs:
            if not TABS[other].under:
                label, here = page.words(f"bench_tab_{other}"), other == (TABS[name].under or name)
                page.page_link("workbench", label, workbench.query(other), here=here)
    page.show_news()
    with st.container(key=f"bench-{name}"):
        TABS[name].show(workbench)


def _workbench_context(page: PageContext) -> WorkbenchContext:
    """Opens the draft that the address names. If it is gone, says so and opens the user's own."""
    pack, number = page.pack.settings.name, st.query_params.get("draft", "")
    if number.isascii() and number.isdecimal() and len(number) < 10:
        try:
            return WorkbenchContext(page, drafts.workspace(page.user, pack, int(number)), {"draft": number})
        except Refusal as refusal:
            WorkbenchContext(page, drafts.workspace(page.user, pack), {}).go("review", refusal.text)
    return WorkbenchContext(page, drafts.workspace(page.user, pack), {})


def _show_head(workbench: WorkbenchContext) -> None:
    work, count = workbench.work, len(workbench.work.changes)
    if work.draft and work.draft.author != workbench.user.name:
        state = say("bench_their_draft", author=work.draft.author, count=count, version=work.latest.number)
    else:
        state = say("bench_own_draft" if count else "bench_no_draft", count=count, version=work.latest.number)
    workbench.page.show("title", workbench.page.pack.settings.title, state)
    with st.container():
        if not workbench.user.may("engineer"):
            workbench.page.show("line", say("bench_as_staff"))
        workbench.page.show_other_packs("workbench")
        show_waiting_drafts(workbench.page, work.number)
