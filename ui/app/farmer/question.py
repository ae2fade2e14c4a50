"""One question, with the controls that answer it."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import show_option
from ....knowledge.pack.model import Question
from ....knowledge.wording import say
from ..context import PageContext
from ..controls import option_buttons
from ..site_map import offer_sites

_TYPED = ("place", "variety", "number", "date")


def _buttons(page: PageContext, question: Question, row: str, values: Iterable[Value]) -> None:
    options = {value: show_option(question, value) for value in values}
    option_buttons(page, f"{question.id}-{row}", options, partial(page.answer, question.id))


def show_question(page: PageContext, question: Question) -> None:
    """What stands above the message box."""
    consultation = page.consultation
    with st.container(key=f"ask-{question.id}"):
        page.show("bubble", question.ask.fill(consultation.values), consultation.why_asked(question))
        if question.type.kind == "choices":
            _buttons(page, question, "rest", [(), None])
            _tick_boxes(page, question)
        else:
            typed = question.spec.type in _TYPED
            _buttons(page, question, "offer", question.offer if typed else [*question.offer, None])


def show_other_ways(page: PageContext, question: Question) -> None:
    """What stands below it."""
    if question.spec.type == "place":
        offer_sites(page, question.id)
    if question.spec.type in _TYPED:
        _buttons(page, question, "rest", [None])
    reopened = question.id in page.answers or "edit" in st.query_params
    if (
        reopened
        and page.consultation.has_place
        and st.button(page.label("keep_answer"), key="keep", type="tertiary")
    ):
        page.go()


def _tick_boxes(page: PageContext, question: Question) -> None:
    before = page.answers.get(question.id) or ()
    options = question.type.scale.options if question.type.scale else {}
    with st.form(f"form-{question.id}", border=False):
        ticked = [
            option
            for option, text in options.items()
            if st.checkbox(
                page.label(text), option in before, key=f"{question.id}-tick-{option}", width="stretch"
            )
        ]
        if st.form_submit_button(page.label("send"), type="primary", width="stretch"):
            if ticked:
                page.answer(question.id, tuple(ticked))
            page.show("warnings", [say("nothing_ticked")])
