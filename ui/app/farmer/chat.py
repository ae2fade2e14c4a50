"""The chat: what was answered, one question, and the advice so far."""

from functools import partial

import streamlit as st

from ....inference.chat.field.dialogue import question_to_put
from ....inference.chat.field.state import Turn
from ....knowledge.pack.answers import show_answer
from ....knowledge.pack.evaluator import holds
from ....knowledge.pack.model import Question
from ....knowledge.wording import say
from ..context import Visit
from ..controls import button
from .messages import last_turn, message_box, show_doubt, show_exchange
from .question import show_other_ways, show_question
from .result import show_result


def show_chat(visit: Visit) -> None:
    last = last_turn(visit)
    question = question_to_put(visit.consultation, last.talk)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        visit.show("title", visit.pack.settings.title, say("your_answers" if visit.answers else "greeting"))
        if visit.answers:
            button(visit.label("start_over"), "start-over", partial(visit.go, {}), wrap=True)
    if visit.answers:
        _show_answers(visit)
    else:
        with st.container():
            if visit.adviser.version:  # a draft's trial stays with its pack
                visit.show_other_packs("chat")
    with st.container(key="turn"):
        _show_turn(visit, last, question)
    if visit.consultation.has_place and not last.talk.between_fields:
        show_result(visit, final=visit.consultation.question is None)
    why_not = st.query_params.get("why_not")
    turn = tuple(visit.answers.items()), question and question.id, why_not, last.message
    visit.bring_into_view("why-not" if why_not else "turn", turn)


def _show_turn(visit: Visit, last: Turn, question: Question | None) -> None:
    """Each part takes one place on the page, so that the box keeps the cursor and the map is not reloaded."""
    consultation, doubt = visit.consultation, next((d for d in last.talk.doubts[:1] if d.text), None)
    with st.container(key="exchange"):
        show_exchange(visit, last)
        if visit.pack.place_question in visit.answers and not consultation.has_place:
            visit.show("warnings", [consultation.headline])
    if doubt:
        show_doubt(visit, last.talk, doubt)
    elif question:
        show_question(visit, question)
    else:
        with visit.together():
            if consultation.places:
                visit.show(
                    "bubble", say("no_more_questions" if consultation.open_questions else "all_asked"), None
                )
    with st.container(key="message-box"):
        message_box(visit, last.talk, None if doubt and not doubt.question else question)
    with st.container():
        if question:
            show_other_ways(visit, question)
    if consultation.has_place:
        _show_other_questions(visit, question)


def _show_answers(visit: Visit) -> None:
    with st.container(horizontal=True, horizontal_alignment="right", key="answers"):
        for id_, value in visit.answers.items():
            question = visit.pack.questions[id_]
            text = say("labelled", label=visit.pack.label(id_), value=show_answer(question, value))
            applies = holds(question.when, visit.consultation.values)
            text = text if applies else say("aside", main=text, aside=say("not_used"))
            button(
                visit.label(text), f"said-{id_}", partial(visit.go, edit=id_), disabled=not applies, wrap=True
            )


def _show_other_questions(visit: Visit, asked: Question | None) -> None:
    others = [question for question in visit.consultation.open_questions if question is not asked]
    if not others:
        return
    more = st.expander(visit.label("tell_more"), key=f"more-{asked and asked.id}", on_change="rerun")
    if more.open:
        with more, st.container(horizontal=True):
            for id_ in (question.id for question in others):
                button(visit.label(visit.pack.label(id_)), f"open-{id_}", partial(visit.go, edit=id_))
