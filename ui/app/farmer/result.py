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
from ..context import PageContext
from ..controls import typed_box
from ..site_map import show_map
from .compare import compare_link
from .save_advice import show_print_and_save


def show_result(page: PageContext, *, final: bool) -> None:
    """Draws the advice. Each part takes one place on the page, so that the map is not reloaded."""
    consultation = page.consultation
    with page.together() if consultation.shortlist else st.container():
        if before := consultation.grown_before:
            objections = [] if before.passes else [note.text for note in before.notes]
            page.show("warnings", [paragraph([before.summary, *objections])])
        if consultation.shortlist:
            page.show("heading", say("final_list" if final else "so_far"), _lead(page))
        else:
            _show_causes(page)
        if consultation.warnings:
            page.show("warnings", [note.text for note in consultation.warnings])
        if page.adviser.version and len(consultation.shortlist) > 1:  # other pages know no drafts
            compare_link(page, say("versus_link"))
        for offer in consultation.shortlist:
            _show_offer(page, offer)
        if more := consultation.equals_beyond(len(consultation.shortlist)):
            page.show("line", more)
        if advice := consultation.field_points:
            page.show("points", say("field_advice"), advice)
    with st.container(key="keeping"):
        show_print_and_save(page)
    with page.together():
        if consultation.grown_before:
            page.show("heading", page.pack.label(page.pack.settings.substitutes_for or ""), None)
            _show_verdict(page, consultation.grown_before)
    with st.container(key="why-not"):
        _show_why_not(page)
    with page.together():
        if consultation.chain:
            page.show("points", say("how_read"), [note.text for note in consultation.chain])
    show_map(page, consultation.values.get(page.pack.place_question or ""))
    with page.together():
        if consultation.assumptions:
            page.show("points", say("assumed"), [assumption.text for assumption in consultation.assumptions])
        if page.adviser.version:  # a draft's advice is not for sharing
            page.show("line", say("share_hint"))


def _lead(page: PageContext) -> Text:
    """Names the best varieties in one sentence, since their cards run to several screens."""
    names = listed(offer.name for offer in page.consultation.shortlist)
    return paragraph([page.consultation.headline, say("best_are", names=names)])


def _show_offer(page: PageContext, offer: Offer) -> None:
    with page.together("framed"):
        page.show("card", offer)
        page.variety_link(offer.name, say("about_variety", name=offer.name))


def _show_causes(page: PageContext) -> None:
    page.show("warnings", [page.consultation.headline])
    for number, cause in enumerate(page.consultation.causes):
        page.show("line", cause.text)
        with st.container(horizontal=True):
            if cause.relaxed is not None and st.button(page.label("relax"), key=f"relax-{number}"):
                page.go(cause.relaxed)
            for id_ in cause.questions:
                if st.button(
                    page.label("change_answer", label=page.pack.label(id_)), key=f"fix-{number}-{id_}"
                ):
                    page.go(edit=id_)


def _show_verdict(page: PageContext, verdict: Verdict) -> None:
    with page.together("framed"):
        page.show("verdict", verdict)
        name = verdict.variety.name
        if page.adviser.version and (others := [n for n in leaders(page.consultation) if n != name]):
            compare_link(page, say("versus_with", name=name), [name, *others[:2]])
        show_substitutes(page, verdict)


def show_substitutes(page: PageContext, verdict: Verdict, /, **extra: str) -> None:
    if verdict.substitutes:
        page.show("heading", say("substitutes"), None)
    for offer in verdict.substitutes:
        page.variety_link(offer.name, **extra)
        page.show("substitute", offer)


def _show_why_not(page: PageContext) -> None:
    question = page.pack.questions.get(page.pack.settings.substitutes_for or "")
    refused = False

    def ask_about(name: str | None) -> None:
        page.go(why_not=name or "")

    if question:
        page.show("heading", say("why_not_title"), None)
        hint, send = say("type_variety"), say("why_not_send")
        refused = typed_box(page, "why-not", hint, send, ask_about, partial(read_answer, page.pack, question))
    if not refused and (name := st.query_params.get("why_not")):
        try:
            _show_verdict(page, page.consultation.verdict(find_variety(page.pack, name)))
        except Refusal as refusal:
            page.show("warnings", [refusal.text])
