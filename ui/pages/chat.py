"""The chat: what was answered, one question, and the advice so far."""

import streamlit as st

from ...knowledge.answers import show_answer
from ...knowledge.pack import Question
from ...knowledge.reasoning import holds
from ...knowledge.wording import say
from .question import show_question
from .result import show_result
from .visit import Visit


def _question_to_put(visit: Visit) -> Question | None:
    """The one being changed, one whose answer in the link is no longer valid, or the next."""
    consultation = visit.consultation
    for id_ in (st.query_params.get("edit"), *visit.replay.ask_again):
        if (question := visit.pack.questions.get(id_ or "")) and holds(question.when, consultation.values):
            return question
    if not consultation.has_place:  # not knowing it leaves no advice, so the question stays
        return visit.pack.questions[visit.pack.place_question or ""]
    return consultation.question.question if consultation.question else None


def show_chat(visit: Visit) -> None:
    question = _question_to_put(visit)
    with st.container():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            visit.show(
                "title", visit.pack.settings.title, say("your_answers" if visit.answers else "greeting")
            )
            if visit.answers and st.button(visit.label("start_over"), key="start-over"):
                visit.go({})
        if visit.answers:
            _show_answers(visit)
        elif visit.adviser.version:  # a draft's trial stays with its pack
            visit.show_other_packs("chat")
    with st.container(key="turn"):
        if visit.answers and not visit.consultation.has_place:
            visit.show("warnings", [visit.consultation.headline])
        if question:
            show_question(visit, question)
        elif visit.consultation.places:
            visit.show(
                "bubble", say("no_more_questions" if visit.consultation.open_questions else "all_asked"), None
            )
        if visit.consultation.has_place:
            _show_other_questions(visit, question)
    with st.container():
        if visit.consultation.has_place:
            show_result(visit, final=visit.consultation.question is None)
    why_not = st.query_params.get("why_not")
    turn = tuple(visit.answers.items()), question and question.id, why_not
    visit.bring_into_view("why-not" if why_not else "turn", turn)


def _show_answers(visit: Visit) -> None:
    with st.container(horizontal=True, horizontal_alignment="right", key="answers"):
        for id_, value in visit.answers.items():
            question = visit.pack.questions[id_]
            text = say("labelled", label=visit.pack.label(id_), value=show_answer(question, value))
            applies = holds(question.when, visit.consultation.values)
            text = text if applies else say("aside", main=text, aside=say("not_used"))
            if st.button(visit.label(text), key=f"said-{id_}", disabled=not applies, wrap=True):
                visit.go(edit=id_)


def _show_other_questions(visit: Visit, asked: Question | None) -> None:
    others = [question for question in visit.consultation.open_questions if question is not asked]
    if not others:
        return
    with (
        st.expander(visit.label("tell_more"), key=f"more-{asked and asked.id}"),
        st.container(horizontal=True),
    ):
        for question in others:
            if st.button(visit.label(visit.pack.label(question.id)), key=f"open-{question.id}"):
                visit.go(edit=question.id)
