"""Links to other people's drafts, which do nothing for farmers until an engineer publishes them."""

import streamlit as st

from ....knowledge.store import AUTHOR
from ....knowledge.store.notes import note_text
from ....knowledge.wording import paragraph, say
from ...actions import drafts
from ..context import PageContext, kept_language


def show_waiting_drafts(page: PageContext, opened: int | None = None) -> None:
    pack = page.pack.settings.name
    waiting = drafts.open_drafts(page.user, pack)
    with st.container():
        for draft in (draft for draft in waiting if draft.author == AUTHOR):
            way = say("upgrade_by_page", number=draft.number)
            page.show("warnings", [paragraph([note_text(draft.note), way])])
    with st.container(horizontal=True, key="waiting"):
        for draft in waiting:
            if draft.author != page.user.name and draft.number != opened:
                query = {"pack": pack, "tab": "review", "draft": str(draft.number), **kept_language()}
                label = page.words(say("bench_open_draft", author=draft.author))
                page.page_link("workbench", label, query)
