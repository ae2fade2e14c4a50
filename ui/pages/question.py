"""One question, with the controls that answer it."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from ...knowledge.answers import read_answer, show_option
from ...knowledge.pack import Question
from ...knowledge.values import Value
from ...knowledge.wording import Text, say
from .controls import option_buttons, typed_box
from .site_map import pick_site
from .visit import Visit

_HINTS = {"place": "type_place", "variety": "type_variety", "number": "type_number", "date": "type_date"}


def show_question(visit: Visit, question: Question) -> None:
    consultation = visit.consultation
    visit.show("bubble", question.ask.fill(consultation.values), consultation.why_asked(question))

    def give(value: Value) -> None:
        visit.answer(question.id, value)

    def buttons(row: str, values: Iterable[Value]) -> None:
        option_buttons(
            visit, f"{question.id}-{row}", {value: show_option(question, value) for value in values}, give
        )

    with st.container(key=f"ask-{question.id}"):
        if question.type.kind == "choices":
            buttons("rest", [(), None])
            _tick_boxes(visit, question)
        elif question.spec.type in _HINTS:
            buttons("offer", question.offer)
            with st.container():  # so that a message here does not move, and so reload, the map
                typed_answer(visit, question, question.id, say(_HINTS[question.spec.type]), say("send"), give)
            if question.spec.type == "place" and (site := pick_site(visit, visit.answers.get(question.id))):
                give(site)
            buttons("rest", [None])
        else:
            buttons("offer", [*question.offer, None])
        if "edit" in st.query_params and st.button(visit.label("keep_answer"), key="keep", type="tertiary"):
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


def typed_answer(
    visit: Visit, question: Question, key: str, hint: Text, send: Text, give: Callable[[Value], None]
) -> bool:
    """Returns whether it shows a refusal."""
    read = partial(read_answer, visit.pack, question)
    return typed_box(visit, key, hint, send, give, read, question.type.measures)
