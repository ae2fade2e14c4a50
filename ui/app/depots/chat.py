"""The chat about a project: what was asked, the answer with its map, and what else can be asked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NoReturn

import streamlit as st

from ....inference.chat.depot.answers import reply_to
from ....inference.depots.guide import Guide
from ....inference.depots.inquiry import Inquiry, answering, parts_of, replay_inquiry, topics_of
from ....inference.depots.new_depot import figure_question
from ....inference.depots.reply import Ask, Reply, Section
from ....knowledge.language.types import Value
from ....knowledge.wording import Text, say
from ...cache import cache_on_owner
from ...render.marks import mark_of
from ..context import PageContext
from ..controls import button, option_buttons
from .classes import show_class_map
from .messages import last_turn, take_handed_over, take_message


@cache_on_owner(32)
def _reply(guide: Guide, inquiry: tuple[Value, ...], figures: tuple[tuple[str, Value], ...]) -> Reply:
    return reply_to(guide, Inquiry(*inquiry[:-1], figures=dict(figures), unclear=inquiry[-1]))


def _go(page: PageContext, inquiry: Inquiry, /, **extra: str) -> NoReturn:
    page.go(inquiry.figures, **inquiry.spelt(), **extra)


def show_project_chat(page: PageContext, guide: Guide) -> None:
    inquiry, notices = replay_inquiry(guide, st.query_params.to_dict(), page.answers)
    last = last_turn(guide, inquiry)
    take_handed_over(page, guide, last)
    subjects = inquiry.topic, inquiry.tier, inquiry.member, inquiry.region, inquiry.unclear
    turn = subjects, tuple(inquiry.figures.items())
    # What is said of the answer leads it; a reply to a message that changed nothing stands by the box.
    leads, follows = (last.lines, ()) if last.understood else ((), last.lines)
    reply, opening = _reply(guide, *turn), inquiry == Inquiry() and "topic" not in st.query_params
    if (wanted := st.query_params.get("edit", "")) in page.pack.questions and inquiry.topic == "new":
        reply = Reply(
            ask=replace(figure_question(guide, page.pack.questions[wanted], guide.place({})), why=None),
            tiers=reply.tiers,
        )
    # What is about one depot or class leads with its reasons; a list of classes follows the map.
    leading = 1 if reply.tier else 0
    with st.container(key="turn"):
        if opening:
            _show_topics(page, guide, say("ask_topic"))
        else:
            _show_asked(page, guide, inquiry)
        for line in leads:
            page.show("bubble", line, None)
        if reply.headline or notices:
            page.show("said", reply.headline, [*notices, *reply.warnings])
        if reply.ask:
            _show_ask(page, guide, inquiry, reply.ask)
        _show_sections(page, guide, reply.sections[:leading])
        for line in follows:
            page.show("bubble", line, None)
        take_message(page, guide, last, reply.ask)
    show_class_map(page, guide.project, tiers=reply.tiers, chosen=inquiry.member, region=inquiry.region)
    with st.container():
        _show_sections(page, guide, reply.sections[leading:])
        if inquiry.topic == "new" and not reply.ask:
            _show_other_figures(page, guide, inquiry)
        if not opening:
            _show_topics(page, guide, say("ask_more"), inquiry.member if inquiry.topic == "depot" else None)
    page.bring_into_view("tabs" if opening else "turn", (turn, opening, wanted))


def _show_topics(page: PageContext, guide: Guide, prompt: Text, member: str | None = None) -> None:
    """Draws a button for each topic. "How to move up" is about the depot that was just explained."""

    def give(topic: Value) -> None:
        _go(page, Inquiry(topic, member=member if topic == "move_up" else None))

    page.show("bubble", prompt, None)
    option_buttons(page, "topic", topics_of(guide), give)


def _show_asked(page: PageContext, guide: Guide, inquiry: Inquiry) -> None:
    """The user's side of the chat. Tapping a part asks for it again."""
    fields = {"class": "tier", "depot": "member", "region": "region"}

    def ask_again(id_: str) -> None:
        if id_ in inquiry.figures:
            _go(page, replace(inquiry, unclear=None), edit=id_)
        if id_ in fields:
            _go(page, replace(inquiry, **{fields[id_]: None}))
        page.go({})

    with st.container(horizontal=True, horizontal_alignment="right", key="answers"):
        for at, (id_, (_, text)) in enumerate(parts_of(guide, inquiry).items()):
            key = f"said-{at if id_ in inquiry.figures else id_}"
            button(page.label(text), key, partial(ask_again, id_), wrap=True)


def _show_ask(page: PageContext, guide: Guide, inquiry: Inquiry, ask: Ask) -> None:
    def give(option: Value) -> None:
        _go(page, answering(guide, inquiry, ask.id, option))

    page.show("bubble", ask.text, ask.why)
    with st.container(key=f"ask-{ask.id}"):
        option_buttons(page, f"{ask.id}-offer", ask.options, give)


def _show_sections(page: PageContext, guide: Guide, sections: Sequence[Section]) -> None:
    with page.together():
        for section in sections:
            with page.together("stack" if section.tier is None else "framed"):
                page.show("section", section, section.tier and mark_of(section.tier))
                if section.tier:
                    link = page.query({}, **Inquiry("class", section.tier).spelt())
                    page.page_link("depots", f"{page.words('about_class')} ›", link)


def _show_other_figures(page: PageContext, guide: Guide, inquiry: Inquiry) -> None:
    if others := {
        id_: page.pack.label(id_) for id_ in guide.project.result.inputs if id_ not in inquiry.figures
    }:
        with st.expander(page.label("more_figures")):
            option_buttons(page, "figure", others, lambda id_: _go(page, inquiry, edit=id_))
