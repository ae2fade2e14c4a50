"""One question, with the controls that answer it."""

from collections.abc import Callable, Iterable

import streamlit as st

from ...knowledge.answers import read_answer, show_option, spell_answer
from ...knowledge.errors import Refusal
from ...knowledge.names import NoMatch
from ...knowledge.pack import Question
from ...knowledge.values import Measure, Value
from ...knowledge.wording import Text, say
from .site_map import pick_site
from .visit import Visit

_HINTS = {"place": "type_place", "variety": "type_variety", "number": "type_number", "date": "type_date"}


def show_question(visit: Visit, question: Question) -> None:
    consultation = visit.consultation
    visit.show("bubble", question.ask.fill(consultation.values), consultation.why_asked(question))

    def give(value: Value) -> None:
        visit.answer(question.id, value)

    def buttons(row: str, values: Iterable[Value]) -> None:
        _buttons(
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


def _buttons(visit: Visit, key: str, options: dict[Value, Text], give: Callable[[Value], None]) -> None:
    if options:
        with st.container(horizontal=True, key=f"options-{key}"):
            for value, text in options.items():
                if st.button(
                    visit.label(text), key=f"{key}-{spell_answer(value)}", width="stretch", wrap=True
                ):
                    give(value)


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
    """A box to type in. Returns whether it shows a refusal, with buttons for the nearest valid answers."""
    measures, refusal_key = question.type.measures, f"refusal-{key}"
    unit: Measure | None = measures[0] if measures else None
    if unit and len(measures) == 1:
        hint = say("aside", main=hint, aside=unit.name)
    with st.form(f"form-{key}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            typed = st.text_input(visit.label(hint), key=f"typed-{key}", autocomplete="off")
            sent = st.form_submit_button(visit.label(send), type="primary")
        if len(measures) > 1:
            names = [visit.label(measure.offered_as or measure.name) for measure in measures]
            chosen = st.radio(
                visit.label("unit"), range(len(names)), format_func=names.__getitem__, horizontal=True
            )
            unit = measures[chosen]
    if sent:
        st.session_state.pop(refusal_key, None)
        try:
            if not typed.strip():
                raise Refusal(say("nothing_typed"))
            give(read_answer(visit.pack, question, typed, unit))
        except Refusal as refusal:
            st.session_state[refusal_key] = typed, refusal
    refused, refusal = st.session_state.get(refusal_key, (None, None))
    if not (refusal and refused == typed and (typed or sent)):
        return False
    visit.show("warnings", [refusal.text])
    _buttons(visit, f"{key}-near", refusal.choices if isinstance(refusal, NoMatch) else {}, give)
    return True
