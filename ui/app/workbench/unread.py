"""The messages that the chat did not understand, for whoever adds the missing words."""

import streamlit as st

from ....inference.advice.adviser import Adviser
from ....inference.advice.consultation import Consultation
from ....inference.chat.field.dialogue import hear
from ....inference.chat.field.state import Talk
from ....knowledge.store.unread_messages import Unread
from ....knowledge.wording import Text, listed, say, verbatim
from ...actions import messages, projects, trials
from ...actions.store import DEFAULT_PACK
from .context import Desk
from .paging import page_of


def show_unread(desk: Desk) -> None:
    visit, work = desk.visit, desk.work
    visit.show("line", say("unread_hint"))
    desk.link(say("unread_words"), "rules", section="words")
    draft = visit.adviser
    with desk.visit.refusals_shown():
        draft = trials.trial_adviser(desk.user, work) if work.changes else draft
    if not _show_list(desk, work.pack, None, draft):
        visit.show("line", say("unread_none"))
    for name, settings in projects.projects(desk.user).items() if work.pack == DEFAULT_PACK else ():
        _show_list(desk, name, settings.title or verbatim(name), None)


def _show_list(desk: Desk, pack: str, title: Text | None, draft: Adviser | None) -> int:
    visit, every = desk.visit, messages.unread(desk.user, pack)
    if every and title:
        visit.show("heading", title, None)
    for at, unread in enumerate(page_of(desk, f"unread-{pack}", every)):
        with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            visit.show("unread", unread.text, _remarks(desk, unread, draft))
            if st.button(
                visit.label("unread_forget"), f"forget-{pack}-{at}-{hash(unread.text)}", type="tertiary"
            ):
                messages.forget(desk.user, pack, unread.text)
                st.rerun()
    if every and desk.confirmed("unread_clear", f"clear-{pack}", count=len(every)):
        messages.forget(desk.user, pack, None)
        st.rerun()
    return len(every)


def _remarks(desk: Desk, unread: Unread, draft: Adviser | None) -> list[Text]:
    facts = [say("unread_about", times=unread.times, day=unread.day)]
    facts += [say("unread_asked", label=desk.pack.label(unread.question))] if unread.question else []
    remarks = [listed(facts, en=" · ", zh=" · ")]
    if draft:
        turn = hear(Consultation(draft, {}), Talk(editing=unread.question), unread.text)
        if turn.echoes:
            remarks.append(say("unread_now", answers=listed(turn.echoes, en="; ", zh="；")))
    return remarks
