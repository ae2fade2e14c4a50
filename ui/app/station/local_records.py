"""The station's own records, in three tabs."""

import streamlit as st

from ....knowledge.catalogue.sales import sales_file
from ....knowledge.editing.local_records import not_kept, sheet_with, withdrawal_column
from ....knowledge.editing.local_trials import TRIALS
from ....knowledge.wording import say
from ...actions import drafts
from ..context import Visit
from .local_feedback import show_outcome
from .sales import show_sales
from .trials import show_trials
from .withdrawals import show_withdrawals

#: How each is drawn, and whether a pack's files have a place for it.
_TABS = {
    "sales": (show_sales, sales_file),
    "trials": (show_trials, lambda files: sheet_with(files, TRIALS)),
    "withdrawals": (show_withdrawals, withdrawal_column),
}


def show_local(visit: Visit) -> None:
    work = drafts.workspace(visit.user, visit.pack.settings.name)
    tab = asked if (asked := st.query_params.get("tab", "")) in _TABS else "sales"
    visit.show("local.style")
    visit.show("title", say("station_local"), None)
    with st.container(horizontal=True, gap=None, key="tabs"):
        for name in _TABS:
            with st.container(key="tab-here" if name == tab else None, width="content"):
                label = visit.label(f"local_tab_{name}")
                st.page_link(visit.pages["local"], label=label, query_params=visit.query({}, tab=name))
    show_outcome(visit)
    show, is_kept = _TABS[tab]
    if is_kept(work.published):
        show(visit, work)
    else:
        visit.show("line", not_kept(visit.pack, tab).text)
