"""The messages that the chat did not understand, for whoever adds the missing words."""

import streamlit as st

from ....inference.advice.adviser import Adviser
from ....inference.advice.consultation import Consultation
from ....inference.chat.field.dialogue import FieldChat
from ....inference.chat.field.state import FieldState
from ....knowledge.store.unread_messages import Unread
from ....knowledge.wording import Text, listed, say, verbatim
from ...actions import advice, previews, projects
from ...actions.store import front_pack
from .context import WorkbenchContext, page_of


def show_unread(workbench: WorkbenchContext) -> None:
    page, work = workbench.page, workbench.work
    page.show("line", say("unread_hint"))
    workbench.link(say("unread_words"), "rules", section="words")
    draft = page.adviser
    with workbench.page.refusals_shown():
        draft = previews.draft_adviser(workbench.user, work) if work.changes else draft
    if not _show_list(workbench, work.pack, None, draft):
        page.show("line", say("unread_none"))
    for name, settings in projects.projects(workbench.user).items() if work.pack == front_pack() else ():
        _show_list(workbench, name, settings.title or verbatim(name), None)


def _show_list(workbench: WorkbenchContext, pack: str, title: Text | None, draft: Adviser | None) -> int:
    page, every = workbench.page, advice.list_unread(workbench.user, pack)
    if every and title:
        page.show("heading", title, None)
    for at, unread in enumerate(page_of(workbench, f"unread-{pack}", every)):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            page.show("unread", unread.text, _remarks(workbench, unread, draft))
            if st.button(
                page.label("unread_forget"), f"forget-{pack}-{at}-{hash(unread.text)}", type="tertiary"
            ):
                advice.forget_unread(workbench.user, pack, unread.text)
                st.rerun()
    if every and workbench.confirmed("unread_clear", f"clear-{pack}", count=len(every)):
        advice.forget_unread(workbench.user, pack, None)
        st.rerun()
    return len(every)


def _remarks(workbench: WorkbenchContext, unread: Unread, draft: Adviser | None) -> list[Text]:
    facts = [say("unread_about", times=unread.times, day=unread.day)]
    facts += [say("unread_asked", label=workbench.pack.label(unread.question))] if unread.question else []
    remarks = [listed(facts, en=" · ", zh=" · ")]
    if draft:
        turn = FieldChat(Consultation(draft, {}), FieldState(editing=unread.question)).hear(unread.text)
        if turn.echoes:
            remarks.append(say("unread_now", answers=listed(turn.echoes, en="; ", zh="；")))
    return remarks
