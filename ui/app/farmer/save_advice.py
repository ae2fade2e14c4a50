"""Ways to keep the chat's advice: a sheet to print, and for staff, saving it under a name."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from ....inference.advice.links import to_ask_again
from ....knowledge.store.consultations import NameTaken, Saved
from ....knowledge.wording import say
from ...actions import saved
from ..context import Visit, kept_language


def sheet_address(visit: Visit, query: Mapping[str, str], name: str = "") -> str:
    named = {"for": name} if name else {}
    return f"./advice-sheet?{urlencode({**query, 'lang': visit.language, **named})}"


def saved_query(visit: Visit, **extra: str) -> dict[str, str]:
    return {"pack": visit.pack.settings.name, **kept_language(), **extra}


def show_keeping(visit: Visit) -> None:
    """Neither is offered for a draft's advice, or while an answer has to be given again."""
    consultation = visit.consultation
    if not (visit.adviser.version and consultation.has_field) or to_ask_again(visit.replay, consultation):
        return
    visit.show("downloads", {say("printed_link"): sheet_address(visit, visit.query())})
    if visit.user.may("staff"):
        with st.container(key="save"), visit.refusals_shown():
            _show_saving(visit)


def _show_saving(visit: Visit) -> None:
    with (
        st.form("form-save", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        name = st.text_input(visit.label("saved_name"), key="save-name", autocomplete="off")
        sent = st.form_submit_button(visit.label("saved_save"), type="primary")
    # What came of the last try stands only while the name and the answers are those that were tried.
    tried = visit.query(), name
    before, outcome = st.session_state.pop("saving", (None, None))
    outcome = outcome if before == tried else None
    if sent:
        outcome = _save(visit, name, None)
    if isinstance(outcome, NameTaken):
        visit.show("warnings", [outcome.text])
        label = visit.label("saved_replace", name=outcome.by.name)
        if st.button(label, key=f"save-replace-{outcome.by.id}", wrap=True):
            st.session_state["saving"] = tried, _save(visit, name, outcome.by.id)
            st.rerun()
    elif outcome:
        visit.show("done", say("saved_done", name=outcome.name))
        label = f"{visit.label('saved_see')} ›"
        st.page_link(visit.pages["saved"], label=label, query_params=saved_query(visit, id=str(outcome.id)))
    st.session_state["saving"] = tried, outcome


def _save(visit: Visit, name: str, replacing: int | None) -> Saved | NameTaken:
    try:
        return saved.save(visit.user, visit.consultation, name, replacing)
    except NameTaken as taken:
        return taken
