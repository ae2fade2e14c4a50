"""One question, with the controls that answer it."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from ....knowledge.language.types import Value
from ....knowledge.pack.answers import show_option
from ....knowledge.pack.model import Question
from ....knowledge.wording import say
from ..context import Visit
from ..controls import option_buttons
from ..site_map import offer_sites

_TYPED = ("place", "variety", "number", "date")


def _buttons(visit: Visit, question: Question, row: str, values: Iterable[Value]) -> None:
    options = {value: show_option(question, value) for value in values}
    option_buttons(visit, f"{question.id}-{row}", options, partial(visit.answer, question.id))


def show_question(visit: Visit, question: Question) -> None:
    """What stands above the message box."""
    consultation = visit.consultation
    with st.container(key=f"ask-{question.id}"):
        visit.show("bubble", question.ask.fill(consultation.values), consultation.why_asked(question))
        if question.type.kind == "choices":
            _buttons(visit, question, "rest", [(), None])
            _tick_boxes(visit, question)
        else:
            typed = question.spec.type in _TYPED
            _buttons(visit, question, "offer", question.offer if typed else [*question.offer, None])


def show_other_ways(visit: Visit, question: Question) -> None:
    """What stands below it."""
    if question.spec.type == "place":
        offer_sites(visit, question.id)
    if question.spec.type in _TYPED:
        _buttons(visit, question, "rest", [None])
    reopened = question.id in visit.answers or "edit" in st.query_params
    if (
        reopened
        and visit.consultation.has_place
        and st.button(visit.label("keep_answer"), key="keep", type="tertiary")
    ):
        visit.go()


def _tick_boxes(visit: Visit, question: Question) -> None:
    before = visit.answers.get(question.id) or ()
    options = question.type.scale.options if question.type.scale else {}
    with st.form(f"form-{question.id}", border=False):
        ticked = [
            option
            for option, text in options.items()
            if st.checkbox(
                visit.label(text), option in before, key=f"{question.id}-tick-{option}", width="stretch"
            )
        ]
        if st.form_submit_button(visit.label("send"), type="primary", width="stretch"):
            if ticked:
                visit.answer(question.id, tuple(ticked))
            visit.show("warnings", [say("nothing_ticked")])
