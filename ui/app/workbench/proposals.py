"""The tab on which an engineer mines the varieties, and accepts, edits or rejects the rules found."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

from ....knowledge.editing.decisions import Verdict
from ....knowledge.editing.proposals import FIGURES, Finding, Proposal, findings_in, waiting
from ....knowledge.wording import listed, paragraph, say
from ...actions import proposals as actions
from ...render.proposals import card_of, history_of, sentences_of
from .context import Desk

T = TypeVar("T")

_AT_ONCE = 20


def show_proposals(desk: Desk) -> None:
    desk.user.require("engineer")
    visit, findings = desk.visit, findings_in(desk.work.files)
    if not (desk.pack.mining or findings):
        visit.show("line", say("mining_nothing_asked", pack=desk.work.pack))
        return
    visit.show("line", say("proposals_intro"))
    proposals = waiting(findings)
    if st.button(visit.label("proposals_mine"), key="mine", type="secondary" if proposals else "primary"):
        _mine(desk)
    _show_waiting(desk, proposals)
    _show_past(desk, [finding for finding in findings.values() if finding.decided])


def _as_drawn(name: str, now: T) -> T:
    """What the last run drew. A tap was about that, though the draft may have changed since."""
    drawn = st.session_state.get(f"drawn-{name}", now)
    st.session_state[f"drawn-{name}"] = now
    return drawn


def _mine(desk: Desk) -> None:
    from ...actions.mining import mine_draft  # scikit-learn loads only for those who mine

    with desk.visit.refusals_shown():
        with st.spinner(desk.visit.label("proposals_mining")):
            work = mine_draft(desk.user, desk.work)
        count = len(waiting(findings_in(work.files)))
        same = work.files == desk.work.files and not count
        desk.go("proposals", say("proposals_mined_same" if same else "proposals_mined", count=count))


def _show_waiting(desk: Desk, proposals: list[Proposal]) -> None:
    visit, drawn = desk.visit, _as_drawn("proposals", proposals)
    visit.show(
        "heading", say("proposals_waiting" if proposals else "proposals_none", count=len(proposals)), None
    )
    if len(proposals) > 1:
        with st.container(horizontal=True):
            accept = st.button(visit.label("proposals_accept_all"), key="accept-all")
            reject = st.button(visit.label("proposals_reject_all"), key="reject-all")
        if accept or reject:
            _decide(desk, drawn, "accepted" if accept else "rejected")
    for proposal in proposals[:_AT_ONCE]:
        with st.container(border=True, key=f"proposal-{proposal.id}"):
            _show_proposal(desk, proposal, next((each for each in drawn if each.id == proposal.id), proposal))
    if len(proposals) > _AT_ONCE:
        visit.show("line", say("proposals_more", count=_AT_ONCE))


def _show_proposal(desk: Desk, proposal: Proposal, drawn: Proposal) -> None:
    visit, id_, card = desk.visit, proposal.id, card_of(desk.pack, proposal)
    visit.show("workbench/proposals.card", card)
    editable = proposal.kind in ("new", "change")
    with st.container(horizontal=True):
        accept = st.button(visit.label("proposals_accept"), key=f"accept-{id_}", type="primary")
        edit = editable and st.button(visit.label("proposals_edit"), key=f"edit-{id_}")
        reject = st.button(visit.label("proposals_reject"), key=f"reject-{id_}")
    if accept or reject:
        _decide(desk, [drawn], "accepted" if accept else "rejected")
    elif edit:
        with desk.visit.refusals_shown():
            actions.decide(desk.user, desk.work, [drawn], "accepted")
            steps = [say("proposals_edit_steps", ids=listed(drawn.after))] if len(drawn.after) > 1 else []
            told = paragraph([say("proposals_edit_hint"), *steps])
            changed = (line.rule for line in card.lines if line.side == "proposed")
            desk.go("entry", told, section="rules", id=next(changed, next(iter(drawn.after))))


def _decide(desk: Desk, proposals: Sequence[Proposal], verdict: Verdict) -> None:
    with desk.visit.refusals_shown():
        actions.decide(desk.user, desk.work, proposals, verdict)
        desk.go("proposals", say(f"proposals_did_{verdict}", count=len(proposals)))


def _show_past(desk: Desk, decided: list[Finding]) -> None:
    visit, drawn = desk.visit, _as_drawn("decisions", {finding.id: finding for finding in decided})
    if not decided:
        return
    visit.show("heading", say("proposals_past", count=len(decided)), None)
    if outdated := [finding.id for finding in decided if finding.outdated]:
        visit.show("warnings", [say("proposals_outdated", ids=listed(outdated))])
    if st.query_params.get("past") != "1":
        desk.link(say("proposals_past_show"), "proposals", past="1")
        return
    desk.link(say("proposals_past_hide"), "proposals")
    visit.show("line", say("proposals_past_help"))
    for finding in sorted(decided, key=lambda each: (not each.rejected - {FIGURES}, not each.edited)):
        with st.container(border=True, key=f"decision-{finding.id}"):
            sentences = sentences_of(desk.pack, finding)
            visit.show("workbench/proposals.decision", finding.id, sentences, history_of(finding))
            if st.button(visit.label("proposals_reopen"), key=f"reopen-{finding.id}"):
                with desk.visit.refusals_shown():
                    actions.reopen(desk.user, desk.work, drawn.get(finding.id, finding))
                    desk.go("proposals", say("proposals_did_reopen"))
