"""Choices that outlast a change of language.

The browser holds a choice by its label, and Streamlit drops one whose label is gone. So each language has
a widget of its own, which starts from what the other's held.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from ...knowledge.wording import LANGUAGES, Text
from .context import PageContext

T = TypeVar("T")


def _held(key: str, first: Any) -> Any:
    keys = (f"{key}-{language}" for language in LANGUAGES)
    return next((st.session_state[each] for each in keys if each in st.session_state), first)


def _index(options: Mapping[T, Text], key: str, first: T | None) -> int | None:
    chosen = next((each for each in (_held(key, first), first) if each in options), None)
    return None if chosen is None else list(options).index(chosen)


def was_drawn(key: str) -> bool:
    """Whether the last run had a widget with this key, of ours or of Streamlit's."""
    return key in st.session_state or _held(key, ...) is not ...


def radio(page: PageContext, label: Text, options: Mapping[T, Text], key: str, first: T, **more: Any) -> T:
    """Draws radio buttons. With `first` not among the options, none is ticked, and `first` is returned."""
    labels = {value: page.label(text) for value, text in options.items()}
    index, key = _index(options, key, first), f"{key}-{page.language}"
    chosen = st.radio(page.label(label), list(labels), index, labels.__getitem__, key, **more)
    return first if chosen is None else chosen


def select(page: PageContext, label: Text, options: Mapping[T, Text], key: str, first: T, **more: Any) -> T:
    """Draws a select box, whose options are plain text and not Markdown."""
    labels = {value: page.words(text) for value, text in options.items()}
    index, key = _index(options, key, first), f"{key}-{page.language}"
    chosen: Any = st.selectbox(page.label(label), list(labels), index, labels.__getitem__, key, **more)
    return first if chosen is None else chosen


def select_several(
    page: PageContext, label: Text, options: Mapping[T, Text], key: str, first: Sequence[T], **more: Any
) -> list[T]:
    labels = {value: page.words(text) for value, text in options.items()}
    held, key = [each for each in _held(key, first) if each in options], f"{key}-{page.language}"
    return st.multiselect(
        page.label(label), labels, held, labels.__getitem__, key, select_all=False, wrap=True, **more
    )
