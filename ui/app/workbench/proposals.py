"""The tab on which an engineer mines the varieties, and accepts, edits or rejects the rules found."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from ....knowledge.editing.proposals import FIGURES, Finding, Proposal, Verdict, findings_in, waiting
from ....knowledge.wording import listed, paragraph, say
from ...actions import proposals as actions
from ...render.proposals import card_of, history_of, sentences_of
from .context import WorkbenchContext

T = TypeVar("T")

_AT_ONCE = 20


def show_proposals(workbench: WorkbenchContext) -> None:
    workbench.user.require("engineer")
    page, findings = workbench.page, findings_in(workbench.work.files)
    if not (workbench.pack.mining or findings):
        page.show("line", say("mining_nothing_asked", pack=workbench.work.pack))
        return
    page.show("line", say("proposals_intro"))
    proposals = waiting(findings)
    if st.button(page.label("proposals_mine"), key="mine", type="secondary" if proposals else "primary"):
        _mine(workbench)
    _show_waiting(workbench, proposals)
    _show_past(workbench, [finding for finding in findings.values() if finding.decided])


def _as_drawn(name: str, now: T) -> T:
    """Gives the proposals as the last run drew them.

    A tap was about those, though the draft may have changed.
    """
    drawn = st.session_state.get(f"drawn-{name}", now)
    st.session_state[f"drawn-{name}"] = now
    return drawn


def _mine(workbench: WorkbenchContext) -> None:
    from ...actions.proposals import mine_draft  # scikit-learn loads only for those who mine

    with workbench.page.refusals_shown():
        with st.spinner(workbench.page.label("proposals_mining")):
            work = mine_draft(workbench.user, workbench.work)
        count = len(waiting(findings_in(work.files)))
        same = work.files == workbench.work.files and not count
        workbench.go("proposals", say("proposals_mined_same" if same else "proposals_mined", count=count))


def _show_waiting(workbench: WorkbenchContext, proposals: list[Proposal]) -> None:
    page, drawn = workbench.page, _as_drawn("proposals", proposals)
    page.show(
        "heading", say("proposals_waiting" if proposals else "proposals_none", count=len(proposals)), None
    )
    if len(proposals) > 1:
        with st.container(horizontal=True):
            accept = st.button(page.label("proposals_accept_all"), key="accept-all")
            reject = st.button(page.label("proposals_reject_all"), key="reject-all")
        if accept or reject:
            _decide(workbench, drawn, "accepted" if accept else "rejected")
    for proposal in proposals[:_AT_ONCE]:
        with st.container(border=True, key=f"proposal-{proposal.id}"):
            _show_proposal(
                workbench, proposal, next((each for each in drawn if each.id == proposal.id), proposal)
            )
    if len(proposals) > _AT_ONCE:
        page.show("line", say("proposals_more", count=_AT_ONCE))


def _show_proposal(workbench: WorkbenchContext, proposal: Proposal, drawn: Proposal) -> None:
    page, id_, card = workbench.page, proposal.id, card_of(workbench.pack, proposal)
    page.show("workbench/proposals.card", card)
    editable = proposal.kind in ("new", "change")
    with st.container(horizontal=True):
        accept = st.button(page.label("proposals_accept"), key=f"accept-{id_}", type="primary")
        edit = editable and st.button(page.label("proposals_edit"), key=f"edit-{id_}")
        reject = st.button(page.label("proposals_reject"), key=f"reject-{id_}")
    if accept or reject:
        _decide(workbench, [drawn], "accepted" if accept else "rejected")
    elif edit:
        with workbench.page.refusals_shown():
            actions.decide(workbench.user, workbench.work, [drawn], "accepted")
            steps = [say("proposals_edit_steps", ids=listed(drawn.after))] if len(drawn.after) > 1 else []
            told = paragraph([say("proposals_edit_hint"), *steps])
            changed = (line.rule for line in card.lines if line.side == "proposed")
            workbench.go("entry", told, section="rules", id=next(changed, next(iter(drawn.after))))


def _decide(workbench: WorkbenchContext, proposals: Sequence[Proposal], verdict: Verdict) -> None:
    with workbench.page.refusals_shown():
        actions.decide(workbench.user, workbench.work, proposals, verdict)
        workbench.go("proposals", say(f"proposals_did_{verdict}", count=len(proposals)))


def _show_past(workbench: WorkbenchContext, decided: list[Finding]) -> None:
    page, drawn = workbench.page, _as_drawn("decisions", {finding.id: finding for finding in decided})
    if not decided:
        return
    page.show("heading", say("proposals_past", count=len(decided)), None)
    if outdated := [finding.id for finding in decided if finding.outdated]:
        page.show("warnings", [say("proposals_outdated", ids=listed(outdated))])
    if st.query_params.get("past") != "1":
        workbench.link(say("proposals_past_show"), "proposals", past="1")
        return
    workbench.link(say("proposals_past_hide"), "proposals")
    page.show("line", say("proposals_past_help"))
    for finding in sorted(decided, key=lambda each: (not each.rejected - {FIGURES}, not each.edited)):
        with st.container(border=True, key=f"decision-{finding.id}"):
            sentences = sentences_of(workbench.pack, finding)
            page.show("workbench/proposals.decision", finding.id, sentences, history_of(finding))
            if st.button(page.label("proposals_reopen"), key=f"reopen-{finding.id}"):
                with workbench.page.refusals_shown():
                    actions.reopen(workbench.user, workbench.work, drawn.get(finding.id, finding))
                    workbench.go("proposals", say("proposals_did_reopen"))
