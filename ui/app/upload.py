"""The box that takes a file, and keeping what was worked out from the file."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.typing import UploadedFile

from ..actions.depot_tables import LARGEST_UPLOAD_MB
from .context import PageContext, markup

T = TypeVar("T")


def upload_box(page: PageContext, key: str) -> UploadedFile | None:
    """A page has one at most."""
    with st.container(key="upload-words"):
        st.html(markup("upload.words", page.language, None, LARGEST_UPLOAD_MB), unsafe_allow_javascript=True)
    return st.file_uploader(page.label("upload_choose"), key=key, label_visibility="collapsed")


def kept(slot: str, key: object, make: Callable[[], T]) -> T:
    """What is slow is not done again at each tap. It is kept with this visitor alone."""
    if slot not in st.session_state or st.session_state[slot][0] != key:
        st.session_state[slot] = key, make()
    return st.session_state[slot][1]
