"""What pages need of Streamlit that it has no call for: plain labels, our styles and words, and scrolling."""

import re
from collections.abc import Hashable, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import streamlit as st
from jinja2.utils import htmlsafe_json_dumps
from streamlit.delta_generator import DeltaGenerator

from ...knowledge.wording import Language, say
from ..render.templates import source

#: What `st.container` and `st.expander` return. `streamlit.typing` has no name for it.
Container: TypeAlias = DeltaGenerator

#: ASCII's signs, but for those that mean nothing there: a screen reader gets some labels with their escapes.
_MARKDOWN = r"""(?![,;?%'"])[!-/:-@\[-`{-~]"""
#: Streamlit finds these even once they are escaped: :shortcodes:, addresses, and arrows such as ->.
#: An invisible joiner after the first sign breaks them up.
_SHORTHAND = re.compile(r"(?i):(?=\w|[-+]1|//)|\bwww(?=\.)|(?<=\S)@|(?<!\S)[-<>~](?=[-=>]{1,2}(?!\S))")


def inert(text: str) -> str:
    """Escapes text for a widget's label, which Streamlit reads as Markdown with :shortcodes:."""
    return re.sub(_MARKDOWN, r"\\\g<0>", _SHORTHAND.sub("\\g<0>\u2060", " ".join(text.split())))


@cache
def static(name: str) -> str:
    """A script or style sheet of static/."""
    return files("grainsage.ui.streamlit_internals").joinpath("static", name).read_text(encoding="utf-8")


def _call(function: str, *arguments: object, turn: Hashable = None) -> None:
    """Calls a function of static/page.js. It is called again only if an argument or `turn` changes."""
    call = f"gsPage.{function}(...{htmlsafe_json_dumps(arguments)})"
    st.html(f'<script data-unseen data-turn="{hash(turn)}">{call}</script>', unsafe_allow_javascript=True)


def use_style(name: str) -> None:
    """Styles Streamlit's elements with static/NAME.css, and then our own with ui/templates/NAME.css."""
    st.html(f"<style>{static(f'{name}.css')}{source(f'{name}.css')}</style>")


def translate(language: Language) -> None:
    """Gives the page its language, replaces Streamlit's own English, and keeps its dialogs closed."""
    _call("translate", language, say("frame_skip")[language], say("frame_no_match")[language])


def translate_uploader(language: Language, limit_mb: int) -> None:
    """Replaces the English of the page's `st.file_uploader`."""
    st.html(f"<style>{static('uploader.css')}</style>")
    _call("translateUploader", say("upload_choose")[language], say("upload_failed", limit=limit_mb)[language])


def scroll_to(container: str, turn: Hashable) -> None:
    """Scrolls to the container with this key, once for each `turn`."""
    _call("scrollTo", container, turn=turn)


def focus_map(tiers: Sequence[int], member: str | None) -> None:
    """Tells the page's class map what to show. Streamlit would reload a frame whose text had changed."""
    _call("focusMap", tiers, member)
