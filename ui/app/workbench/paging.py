"""Long lists, a part at a time."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import streamlit as st

from .context import WorkbenchContext

T = TypeVar("T")


def page_of(workbench: WorkbenchContext, key: str, items: Sequence[T], size: int = 15) -> Iterator[T]:
    """Yields the first items, and then draws a button for more."""
    slot = f"shown-{key}"
    listing, shown = st.session_state.get(slot, (None, size))
    shown = shown if listing == len(items) else size
    yield from items[:shown]
    if len(items) > shown and st.button(
        workbench.page.label("bench_show_more", count=len(items) - shown), f"more-{key}"
    ):
        st.session_state[slot] = len(items), shown + 2 * size
        st.rerun()


def search_box(workbench: WorkbenchContext, key: str, hint: str) -> str:
    """What is typed is kept in the address, so that it survives a reload."""
    before = st.query_params.get("q", "")
    start = {} if key in st.session_state else {key: before}
    st.session_state.update(start)
    typed = st.text_input(workbench.page.label(hint), key=key, max_chars=100, autocomplete="off").strip()
    if typed != before:
        st.query_params["q"] = typed
    return typed
