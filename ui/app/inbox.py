"""Tells a signed-in user what became of their work, until they have read it."""

from functools import partial

import streamlit as st

from ..actions import accounts
from .context import PageContext


def show_inbox(page: PageContext) -> None:
    with st.container(key="inbox"):
        for message in accounts.inbox_messages(page.user):
            with st.container(border=True):
                page.show("warnings", message.lines[:1])
                page.show("bullets", message.lines[1:])
                dismiss = partial(accounts.dismiss_message, page.user, message.id)
                st.button(page.label("inbox_dismiss"), f"dismiss-{message.id}", on_click=dismiss)
