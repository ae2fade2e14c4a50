"""Ways to keep the chat's advice: a sheet to print, and for staff, saving it under a name."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from ....inference.advice.links import to_ask_again
from ....knowledge.store.consultations import NameTaken, Saved
from ....knowledge.wording import say
from ...actions import saved
from ..context import PageContext, kept_language


def sheet_address(page: PageContext, query: Mapping[str, str], name: str = "") -> str:
    named = {"for": name} if name else {}
    return f"./advice-sheet?{urlencode({**query, 'lang': page.language, **named})}"


def saved_query(page: PageContext, **extra: str) -> dict[str, str]:
    return {"pack": page.pack.settings.name, **kept_language(), **extra}


def show_print_and_save(page: PageContext) -> None:
    """Offers to print and to save the advice, unless it is a draft's or an answer must be given again."""
    consultation = page.consultation
    if not (page.adviser.version and consultation.has_field) or to_ask_again(page.replay, consultation):
        return
    page.show("downloads", {say("printed_link"): sheet_address(page, page.query())})
    if page.user.may("staff"):
        with st.container(key="save"), page.refusals_shown():
            _show_saving(page)


def _show_saving(page: PageContext) -> None:
    with (
        st.form("form-save", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        name = st.text_input(page.label("saved_name"), key="save-name", autocomplete="off")
        sent = st.form_submit_button(page.label("saved_save"), type="primary")
    # What came of the last try stands only while the name and the answers are those that were tried.
    tried = page.query(), name
    before, outcome = st.session_state.pop("saving", (None, None))
    outcome = outcome if before == tried else None
    if sent:
        outcome = _save(page, name, None)
    if isinstance(outcome, NameTaken):
        page.show("warnings", [outcome.text])
        label = page.label("saved_replace", name=outcome.by.name)
        if st.button(label, key=f"save-replace-{outcome.by.id}", wrap=True):
            st.session_state["saving"] = tried, _save(page, name, outcome.by.id)
            st.rerun()
    elif outcome:
        page.show("done", say("saved_done", name=outcome.name))
        label = f"{page.words('saved_see')} ›"
        page.page_link("saved", label, saved_query(page, id=str(outcome.id)))
    st.session_state["saving"] = tried, outcome


def _save(page: PageContext, name: str, replacing: int | None) -> Saved | NameTaken:
    try:
        return saved.save(page.user, page.consultation, name, replacing)
    except NameTaken as taken:
        return taken
