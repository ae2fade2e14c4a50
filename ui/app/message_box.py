"""The box in which a message is typed into either chat."""

from typing import NoReturn

import streamlit as st

from ...knowledge.wording import Text
from .context import PageContext

_TYPED, _REFUSED = "message", "message-refused"


def message_box(page: PageContext, hint: Text) -> str | None:
    """Draws the box, and gives the message that was just sent, if any.

    It keeps one place and one key on the page, so that the cursor stays in it from turn to turn.
    """
    refused, why = st.session_state.pop(_REFUSED, (None, None))
    if refused:
        st.session_state[_TYPED] = refused
    with st.container(key="message-box"):
        with (
            st.form("form-message", clear_on_submit=True, border=False),
            st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
        ):
            message = st.text_input(page.label(hint), key=_TYPED, autocomplete="off")
            sent = st.form_submit_button(page.label("message_send"), type="primary", key="send")
        if why:
            page.show("warnings", [why])
    return message if sent and message.strip() else None


def put_back(message: str, why: Text) -> NoReturn:
    """Draws the page again with this message in the box, to be mended, and the reason below it."""
    st.session_state[_REFUSED] = message, why
    st.rerun()
