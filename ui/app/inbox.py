"""Tells a signed-in user what became of their work, until they have read it."""

from functools import partial

import streamlit as st

from ..actions import inbox
from .context import Visit


def show_inbox(visit: Visit) -> None:
    with st.container(key="inbox"):
        for message in inbox.messages(visit.user):
            with st.container(border=True):
                visit.show("warnings", message.lines[:1])
                visit.show("bullets", message.lines[1:])
                dismiss = partial(inbox.dismiss, visit.user, message.id)
                st.button(visit.label("inbox_dismiss"), f"dismiss-{message.id}", on_click=dismiss)
