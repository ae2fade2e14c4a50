"""The advice under the chat: the shortlist, or why there is none, and how it was reached."""

from functools import partial

import streamlit as st

from ....inference.advice.comparison import leaders
from ....inference.advice.consultation import Verdict
from ....inference.advice.shortlist import Offer
from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import read_answer
from ....knowledge.pack.names import find_variety
from ....knowledge.wording import Text, listed, paragraph, say
from ..context import Visit
from ..controls import typed_box
from ..site_map import show_map
from .compare import compare_link
from .save_advice import show_keeping


def show_result(visit: Visit, *, final: bool) -> None:
    """Each part takes one place on the page, so that the map keeps its own and is not reloaded."""
    consultation = visit.consultation
    with visit.together() if consultation.shortlist else st.container():
        if before := consultation.grown_before:
            objections = [] if before.passes else [note.text for note in before.notes]
            visit.show("warnings", [paragraph([before.summary, *objections])])
        if consultation.shortlist:
            visit.show("heading", say("final_list" if final else "so_far"), _lead(visit))
        else:
            _show_causes(visit)
        if consultation.warnings:
            visit.show("warnings", [note.text for note in consultation.warnings])
        if visit.adviser.version and len(consultation.shortlist) > 1:  # other pages know no drafts
            compare_link(visit, say("versus_link"))
        for offer in consultation.shortlist:
            _show_offer(visit, offer)
        if more := consultation.equals_beyond(len(consultation.shortlist)):
            visit.show("line", more)
        if advice := consultation.field_points:
            visit.show("points", say("field_advice"), advice)
    with st.container(key="keeping"):
        show_keeping(visit)
    with visit.together():
        if consultation.grown_before:
            visit.show("heading", visit.pack.label(visit.pack.settings.substitutes_for or ""), None)
            _show_verdict(visit, consultation.grown_before)
    with st.container(key="why-not"):
        _show_why_not(visit)
    with visit.together():
        if consultation.chain:
            visit.show("points", say("how_read"), [note.text for note in consultation.chain])
    show_map(visit, consultation.values.get(visit.pack.place_question or ""))
    with visit.together():
        if consultation.assumptions:
            visit.show("points", say("assumed"), [assumption.text for assumption in consultation.assumptions])
        if visit.adviser.version:  # a draft's advice is not for sharing
            visit.show("line", say("share_hint"))


def _lead(visit: Visit) -> Text:
    """The names come first, since their cards run to several screens."""
    names = listed(offer.name for offer in visit.consultation.shortlist)
    return paragraph([visit.consultation.headline, say("best_are", names=names)])


def _show_offer(visit: Visit, offer: Offer) -> None:
    with visit.together("framed"):
        visit.show("card", offer)
        visit.variety_link(offer.name, say("about_variety", name=offer.name))


def _show_causes(visit: Visit) -> None:
    visit.show("warnings", [visit.consultation.headline])
    for number, cause in enumerate(visit.consultation.causes):
        visit.show("line", cause.text)
        with st.container(horizontal=True):
            if cause.relaxed is not None and st.button(visit.label("relax"), key=f"relax-{number}"):
                visit.go(cause.relaxed)
            for id_ in cause.questions:
                if st.button(
                    visit.label("change_answer", label=visit.pack.label(id_)), key=f"fix-{number}-{id_}"
                ):
                    visit.go(edit=id_)


def _show_verdict(visit: Visit, verdict: Verdict) -> None:
    with visit.together("framed"):
        visit.show("verdict", verdict)
        name = verdict.variety.name
        if visit.adviser.version and (others := [n for n in leaders(visit.consultation) if n != name]):
            compare_link(visit, say("versus_with", name=name), [name, *others[:2]])
        show_substitutes(visit, verdict)


def show_substitutes(visit: Visit, verdict: Verdict, /, **extra: str) -> None:
    if verdict.substitutes:
        visit.show("heading", say("substitutes"), None)
    for offer in verdict.substitutes:
        visit.variety_link(offer.name, **extra)
        visit.show("substitute", offer)


def _show_why_not(visit: Visit) -> None:
    question = visit.pack.questions.get(visit.pack.settings.substitutes_for or "")
    refused = False

    def ask_about(name: str | None) -> None:
        visit.go(why_not=name or "")

    if question:
        visit.show("heading", say("why_not_title"), None)
        hint, send = say("type_variety"), say("why_not_send")
        refused = typed_box(
            visit, "why-not", hint, send, ask_about, partial(read_answer, visit.pack, question)
        )
    if not refused and (name := st.query_params.get("why_not")):
        try:
            _show_verdict(visit, visit.consultation.verdict(find_variety(visit.pack, name)))
        except Refusal as refusal:
            visit.show("warnings", [refusal.text])
