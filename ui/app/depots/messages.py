"""The typed side of the chat about a project: keeps its last turn, and takes the next message."""

from typing import NoReturn

import streamlit as st

from ....inference.chat.depot.dialogue import DepotChat
from ....inference.chat.depot.state import DepotState, DepotTurn
from ....inference.depots.guide import Guide
from ....inference.depots.inquiry import Inquiry
from ....inference.depots.reply import Ask
from ....knowledge.errors import Refusal
from ....knowledge.wording import paragraph, say
from ...actions import advice
from ..context import PageContext
from ..message_box import message_box

#: In the session: a message that was typed into another chat, until a project's chat takes it.
HANDED_OVER = "depot-message"
_TURN = "depot-turn"


def last_turn(guide: Guide, inquiry: Inquiry) -> DepotTurn:
    """The turn that led to the inquiry in the address.

    The session holds the way back, until the project is mined again.
    """
    mining = guide.project.settings.name, guide.adviser.version
    of, turn = st.session_state.get(_TURN, (None, None))
    if turn is None or of != mining:
        turn = DepotTurn(DepotState((inquiry,)))
    elif turn.inquiry != inquiry:
        turn = DepotTurn(turn.state.at(inquiry))
    st.session_state[_TURN] = mining, turn
    return turn


def take_handed_over(page: PageContext, guide: Guide, last: DepotTurn) -> None:
    if message := st.session_state.pop(HANDED_OVER, None):
        _go(page, last, _hear(page, DepotChat(guide, last.state), message))


def take_message(page: PageContext, guide: Guide, last: DepotTurn, ask: Ask | None) -> None:
    """Draws the box, and takes a message that was sent from it. One that was not understood stays in it."""

    def take(message: str) -> None:
        turn = _hear(page, DepotChat(guide, last.state, ask), message)
        if turn.inquiry == last.inquiry and (turn.unread or turn.too_long):
            raise Refusal(paragraph(turn.lines))
        _go(page, last, turn)

    message_box(page, (ask and ask.hint) or say("depot_type"), take, mendable=True)


def _hear(page: PageContext, chat: DepotChat, message: str) -> DepotTurn:
    turn = chat.hear(message)
    advice.note_turns(page.user, chat.guide.adviser, [turn])
    return turn


def _go(page: PageContext, last: DepotTurn, turn: DepotTurn) -> NoReturn:
    st.session_state[_TURN] = st.session_state[_TURN][0], turn
    if turn.inquiry == last.inquiry and turn.lines:
        st.rerun()
    page.go(turn.inquiry.figures, **turn.inquiry.spelt())
