"""One variety's page."""

import streamlit as st

from ....inference.advice import explanations, profile
from ....inference.advice.links import FIELD, FILTER, replay_field
from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import show_answers
from ....knowledge.pack.names import NoMatch, find_variety
from ....knowledge.wording import say, verbatim
from ..context import Visit
from ..site_map import show_map
from .result import show_substitutes


def show_variety(visit: Visit) -> None:
    pack, query = visit.pack, st.query_params.to_dict()
    state = {key: text for key, text in query.items() if key.startswith((FIELD, FILTER))}
    if not query.get("name"):
        st.switch_page(visit.pages["varieties"], query_params=visit.query(**state))
    try:
        name = find_variety(pack, query["name"])
    except Refusal as refusal:
        visit.show("title", say("nav_varieties"), None)
        visit.show("warnings", [refusal.text])
        for choice in refusal.choices if isinstance(refusal, NoMatch) else ():
            visit.variety_link(choice, **state)
        return
    if state:
        st.page_link(
            visit.pages["varieties"], label=visit.label("back_to_search"), query_params=visit.query(**state)
        )
    elif visit.answers:
        st.page_link(visit.pages["chat"], label=visit.label("versus_back"), query_params=visit.query())
    consultation = visit.consult(replay_field(pack, visit.answers, query))
    verdict = consultation.verdict(name)
    variety, placed = verdict.variety, consultation.has_field
    barred = profile.barred(variety)
    visit.show("title", verbatim(name), None)
    if placed:
        visit.show("heading", say("in_your_field"), show_answers(pack, consultation.answers))
        with st.container(border=True):
            visit.show("verdict", verdict)
    elif barred:
        visit.show("warnings", [note.text for note in barred])
    planting = [note.text for note in explanations.variety_advice(variety)]
    if planting and not barred and (verdict.passes or not placed):
        visit.show("points", say("planting"), planting)
    visit.show("traits", list(profile.sections(variety)))
    if trials := profile.station_trials(variety):
        visit.show("points", say("local_trials_title"), trials)
    show_map(visit, consultation.values.get(pack.place_question or ""), name)

    if placed and not verdict.passes:
        show_substitutes(visit, verdict, **state)
    if (similar := profile.similar(variety)) is not None:
        visit.show("heading", say("similar"), say("similar_hint" if similar else "similar_none"))
    for other in similar or ():
        with st.container(border=True, gap=None):
            visit.variety_link(other.name, **state)
            visit.show(
                "brief",
                other,
                None,
                list(explanations.objections(other)) if placed else profile.barred(other),
                [],
            )
    if notes := [*explanations.estimates(variety), *explanations.variety_advice(variety, "pattern")]:
        visit.show("points", say("how_worked_out"), [note.text for note in notes])
    visit.bring_into_view("top", name)
