"""The box for typed messages in the chat about a project."""

from typing import NoReturn

import streamlit as st

from ....inference.chat.depot.state import DepotTurn, talk_on
from ....inference.depots.guide import Guide
from ....inference.depots.inquiry import Inquiry
from ....inference.depots.reply import Ask
from ....knowledge.errors import Refusal
from ....knowledge.wording import paragraph, say
from ...actions.advice import note_unread
from ..context import PageContext
from ..controls import typed_box

#: In the session: a message that was typed into another chat, until a project's chat takes it.
HANDED_OVER = "depot-message"
_TALK, _SENT = "depot-talk", "depot-messages-sent"


def talk_at(guide: Guide, inquiry: Inquiry) -> DepotTurn:
    """The address holds the inquiry. The session adds the way back, until the project is mined again."""
    mining = guide.project.settings.name, guide.adviser.version
    of, turn = st.session_state.get(_TALK, (None, None))
    turn = turn.at(inquiry) if turn and of == mining else DepotTurn((inquiry,))
    st.session_state[_TALK] = mining, turn
    return turn


def _heard(
    page: PageContext, guide: Guide, turn: DepotTurn, message: str, ask: Ask | None = None
) -> DepotTurn:
    after = talk_on(guide, turn, [message], ask)
    for text, question in after.unread:
        note_unread(page.user, guide.project.settings.name, text, question)
    return after


def _go_on(page: PageContext, turn: DepotTurn, after: DepotTurn) -> NoReturn:
    st.session_state[_TALK] = st.session_state[_TALK][0], after
    st.session_state[_SENT] = st.session_state.get(_SENT, 0) + 1
    if after.inquiry == turn.inquiry and after.lines:
        st.rerun()
    page.go(after.inquiry.figures, **after.inquiry.spelt())


def take_handed_over(page: PageContext, guide: Guide, turn: DepotTurn) -> None:
    if message := st.session_state.pop(HANDED_OVER, None):
        _go_on(page, turn, _heard(page, guide, turn, message))


def message_box(page: PageContext, guide: Guide, turn: DepotTurn, ask: Ask | None) -> None:
    """A message that was not understood stays in the box, to be mended."""

    def give(message: str) -> None:
        after = _heard(page, guide, turn, message, ask)
        if after.inquiry == turn.inquiry and after.unread:
            raise Refusal(paragraph(after.lines))
        _go_on(page, turn, after)

    key = f"depot-message-{st.session_state.get(_SENT, 0)}"
    with st.container(key="depot-message-box"):
        typed_box(page, key, (ask and ask.hint) or say("depot_type"), say("depot_send"), give)
