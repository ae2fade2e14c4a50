"""The box in which a message is typed into either chat."""

from collections.abc import Callable

import streamlit as st

from ...knowledge.errors import Refusal
from ...knowledge.wording import Text
from .context import PageContext

#: In the session: how many messages were taken, and the last one that was refused, with the reason.
_TAKEN, _REFUSED = "messages-taken", "message-refused"


def message_box(
    page: PageContext, hint: Text, take: Callable[[str], None], *, mendable: bool = False
) -> None:
    """Draws the box, and gives `take` a message that was just sent from it.

    The box empties itself and keeps the cursor. A `mendable` one keeps its text instead, for the user to
    mend if `take` refuses it, and is replaced by an empty one if not.
    """
    taken = st.session_state.get(_TAKEN, 0)
    key = f"message-{taken}" if mendable else "message"
    with st.container(key="message-box"):
        with (
            st.form(f"form-{key}", clear_on_submit=not mendable, border=False),
            st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
        ):
            message = st.text_input(page.label(hint), key=key, autocomplete="off")
            sent = st.form_submit_button(page.label("message_send"), type="primary", key="send")
        if sent and message.strip():
            st.session_state[_TAKEN] = taken + 1  # first, since `take` leaves the page when it succeeds
            try:
                take(message)
            except Refusal as refusal:
                st.session_state[_TAKEN], st.session_state[_REFUSED] = taken, (key, message, refusal.text)
        *refused, why = st.session_state.get(_REFUSED, (None, None, None))
        if refused == [key, message]:
            page.show("warnings", [why])
