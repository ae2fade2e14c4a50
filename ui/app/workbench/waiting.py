"""The way to other people's drafts, which do nothing for farmers until an engineer publishes them."""

import streamlit as st

from ....knowledge.store.draft_notes import Reminder
from ....knowledge.store.releases import AUTHOR
from ....knowledge.wording import paragraph, say
from ...actions import drafts
from ..context import Visit, kept_language


def show_waiting_drafts(visit: Visit, opened: int | None = None) -> None:
    pack = visit.pack.settings.name
    waiting = drafts.open_drafts(visit.user, pack)
    with st.container():
        for draft in (draft for draft in waiting if draft.author == AUTHOR):
            way = say("upgrade_by_page", number=draft.number)
            visit.show("warnings", [paragraph([Reminder.of(draft.note).text, way])])
    with st.container(horizontal=True, key="waiting"):
        for draft in waiting:
            if draft.author != visit.user.name and draft.number != opened:
                query = {"pack": pack, "tab": "review", "draft": str(draft.number), **kept_language()}
                label = visit.label(say("bench_open_draft", author=draft.author))
                st.page_link(visit.pages["workbench"], label=label, query_params=query)
