"""Before publishing: what the draft changes, what the checker finds, and what it does to advice."""

import streamlit as st

from ....inference.verify.impact.preview import Impact
from ....knowledge.editing.diff import Change
from ....knowledge.editing.diff_summary import section_name, summary
from ....knowledge.editing.entry_text import Item
from ....knowledge.store.concurrent_changes import Stamp
from ....knowledge.store.releases import AUTHOR
from ....knowledge.wording import Text, say
from ...actions import drafts, publishing, trials
from .context import Desk
from .differences import item_link, show_changes
from .impact import show_impact
from .paging import page_of
from .problems import show_case_removal, show_problems
from .unsaved import held

_SEEN, _SEEN_CHANGES = "review-seen", "review-seen-changes"


def show_review(desk: Desk) -> None:
    visit, work = desk.visit, desk.work
    _show_whose(desk)
    _show_unsaved(desk)
    with st.container():
        if work.changes:
            visit.show("heading", say("bench_changes"), None)
            if work.clashes:
                visit.show("workbench/desk.refusal", say("bench_clashes", version=work.latest.number))
            clashing = set(work.clashes)
            show_changes(
                desk, work.changes, lambda change: _show_choices(desk, change, clash=change.item in clashing)
            )
        else:
            visit.show("heading", say("bench_nothing_changed"), None)
    with st.container(key="checks"):
        _show_checks(desk)
    if not work.changes:
        if work.draft and work.draft.author == AUTHOR:  # or its reminder would never end
            _show_discard(desk)
        return
    with st.container(key="impact"):
        if impact := trials.impact(desk.user, work):
            show_impact(desk, impact)
    with st.container(key="publish"):
        _show_publishing(desk, impact)
    _show_discard(desk)
    st.session_state[_SEEN], st.session_state[_SEEN_CHANGES] = work.stamp, work.changes


def _show_discard(desk: Desk) -> None:
    work = desk.work

    def losses() -> list[Text]:
        lines = (
            [say("discard_does"), *summary(work.changes, work.published, work.files)] if work.changes else []
        )
        if work.draft and work.draft.author not in (desk.user.name, AUTHOR):
            lines.append(say("authors_told", names=work.draft.author))
        return lines

    sure = say("bench_discard_sure", count=len(work.changes))
    if desk.visit.confirmed(say("bench_discard"), sure, "discard", losses):
        with desk.visit.refusals_shown():
            drafts.discard(desk.user, work, st.session_state.get(_SEEN_CHANGES, []))
            desk.own().go("review", say("bench_discarded"))


def _show_whose(desk: Desk) -> None:
    with st.container():
        if desk.draft_query:
            desk.own().link(say("bench_to_own"), "review")
            if desk.work.draft and desk.work.draft.note and desk.work.draft.author != AUTHOR:
                desk.visit.show("line", desk.work.draft.note)


def _show_unsaved(desk: Desk) -> None:
    with st.container():
        for item in (item for item, editing in held(desk).items() if editing.typed):
            desk.visit.show("warnings", [say("bench_typed_waits", id=item.id or section_name(item.part))])
            item_link(desk, item)


def _show_choices(desk: Desk, change: Change, *, clash: bool) -> None:
    visit, key = desk.visit, f"{change.item.part}-{change.item.id}"
    if clash:
        visit.show("workbench/desk.refusal", say("bench_clash"))
    with st.container(horizontal=True, vertical_alignment="center"), desk.visit.refusals_shown():
        if change.after is not None:
            item_link(desk, change.item)
        if desk.confirmed("bench_keep_published" if clash else "bench_undo", f"undo-{key}"):
            drafts.undo(desk.user, desk.work, change.item, st.session_state.get(_SEEN_CHANGES, []))
            desk.go("review", say("bench_undone", id=change.item.id))
        if (
            clash
            and desk.user.may("engineer")
            and st.button(visit.label("bench_keep_draft"), f"insist-{key}")
        ):
            drafts.insist(desk.user, desk.work, change.item, _seen())
            desk.go("review")


def _seen() -> Stamp:
    """The stamp of what was on the page when a button was tapped."""
    return st.session_state.get(_SEEN, ("", ""))


def _show_checks(desk: Desk) -> None:
    examined = desk.work.examination
    warnings = [problem for problem in examined.review.problems if problem.severity == "warning"]
    desk.visit.show("heading", say("bench_checks"), None)
    if examined.blockers:
        show_problems(desk, desk.work.files, examined.review.errors, most=10)
        _show_failing_cases(desk)
    else:
        desk.visit.show("done", say("bench_checks_pass", count=len(desk.pack.cases)))
    show_problems(desk, desk.work.files, warnings, most=20)


def _show_failing_cases(desk: Desk) -> None:
    visit, failures = desk.visit, desk.work.examination.failures
    if failures:
        visit.show("line", say("bench_cases_fail"))
    for id_ in page_of(desk, "failing", list(dict.fromkeys(failure.rule for failure in failures))):
        show_problems(
            desk, desk.work.files, [each for each in failures if each.rule == id_], most=10, links=False
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            desk.link(say("bench_try_case"), "trial", case=id_)
            item_link(desk, Item("cases", id_))
            if desk.user.may("engineer") and desk.confirmed("bench_accept_result", f"result-{id_}"):
                with desk.visit.refusals_shown():
                    trials.accept_result(desk.user, desk.work, id_, _seen())
                    desk.go("review", say("bench_result_accepted", id=id_))
            show_case_removal(desk, id_, id_)


def _show_publishing(desk: Desk, impact: Impact | None) -> None:
    visit, work = desk.visit, desk.work
    visit.show("heading", say("bench_publish"), None)
    if not desk.user.may("engineer"):
        visit.show("line", say("bench_engineer_publishes"))
        return
    theirs = (
        work.draft
        and work.draft.author != desk.user.name
        and visit.words("bench_proposed_by", author=work.draft.author)
    )
    # The note is drawn even while publishing is blocked: one sent with a tap that met a clash would be lost.
    with st.form("publishing", border=False):
        note = st.text_input(
            visit.label("bench_note"),
            theirs or "",
            key=f"note-{work.pack}-{work.number}",
            autocomplete="off",
            persist_state="session",
        )
        if blocked := bool(work.examination.blockers or work.clashes):
            visit.show("workbench/desk.refusal", say("bench_blocked"))
        late = bool(impact and impact.may_be_late) and not blocked
        sure = late and st.checkbox(
            visit.label("bench_late_sure"), key=f"sure-{hash(work.stamp)}", width="stretch"
        )
        sent = st.form_submit_button(
            visit.label("bench_publish_as", version=work.next_version),
            type="primary",
            key="publish-blocked" if blocked else "publish-draft",
            disabled=blocked,
        )
    if sent:
        with desk.visit.refusals_shown():
            publication = publishing.publish(desk.user, work, note, _seen(), late_accepted=sure)
            desk.own().go("versions", say("bench_published", version=publication.version.number))
