"""The station's work: links to what staff do for a village and for the catalogue."""

import streamlit as st

from ....knowledge.wording import say
from ..context import Visit
from ..workbench.waiting import show_waiting_drafts

_GROUPS = {"village": ("batch", "saved"), "catalogue": ("catalogue", "notice", "local", "townships")}


def show_station(visit: Visit) -> None:
    visit.user.require("staff")
    visit.show("title", say("nav_station"), None)
    show_waiting_drafts(visit)
    for group, pages in _GROUPS.items():
        visit.show("heading", say(f"station_group_{group}"), None)
        for page in pages:
            if page == "townships" and not visit.pack.sites:
                continue
            with st.container(border=True, gap=None):
                label = f"{visit.label(f'station_{page}')} ›"
                st.page_link(visit.pages[page], label=label, query_params=visit.query({}))
                visit.show("line", say(f"station_{page}_hint"))
