"""The trial tab: the farmer's chat on the draft, how its advice was reached, and its cases."""

import streamlit as st

from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import show_answers
from ....knowledge.wording import say
from ...actions import previews
from ..farmer.chat import show_chat
from .context import WorkbenchContext
from .preview_cases import show_cases, show_coverage
from .preview_context import FARMERS, Trial, answers_in, trial_of
from .preview_rules import show_chain, show_rules

_VIEWS = {
    "chat": lambda _, trial: show_chat(trial),
    "chain": show_chain,
    "rules": show_rules,
    "cases": show_cases,
    "coverage": show_coverage,
}


def show_trial(workbench: WorkbenchContext) -> None:
    query = st.query_params.to_dict()
    view = query["view"] if query.get("view") in _VIEWS else "chat"
    if any(key.startswith(FARMERS) for key in query):
        workbench.go("trial", None, view=view, **answers_in(query))
    try:
        trial = trial_of(workbench, previews.draft_adviser(workbench.user, workbench.work), view)
    except Refusal as refusal:
        workbench.page.show("workbench/desk.refusal", refusal.text)
        workbench.link(say("trial_see_faults"), "review")
        return
    with st.container():
        if "case" in query:
            with workbench.page.refusals_shown():
                trial.go(previews.case_answers(workbench.user, workbench.work, query["case"]))
        _show_head(workbench, trial, view)
    with st.container(key=f"trial-{view}"):
        _VIEWS[view](workbench, trial)


def _show_head(workbench: WorkbenchContext, trial: Trial, view: str) -> None:
    trial.show(
        "workbench/trial.banner", say("trial_banner" if workbench.work.changes else "trial_banner_same")
    )
    asked_about = {key: st.query_params[key] for key in ("why_not",) if key in st.query_params}
    with st.container(key="trial-views"), trial.together("row"):
        for other in _VIEWS:
            query = trial.query(view=other, **({} if other == "chat" else asked_about))
            trial.page_link("workbench", trial.words(f"trial_view_{other}"), query, here=other == view)
    trial.show("warnings", trial.replay.notices)
    if view not in ("chat", "coverage"):
        answers = show_answers(trial.pack, trial.answers) if trial.answers else say("trial_no_answers")
        trial.show("workbench/trial.answers", answers, trial.consultation.headline)
