"""The review tab: what a draft changes, what the checker finds, and what it does to advice.

The links to other people's drafts, which lead to this tab, are drawn here too.
"""

import streamlit as st

from ....inference.verify.impact.preview import Impact
from ....knowledge.editing.diff import Change, section_name, summary
from ....knowledge.editing.entries import Item
from ....knowledge.store import AUTHOR
from ....knowledge.store.concurrent_changes import Stamp
from ....knowledge.store.notes import note_text
from ....knowledge.wording import Text, paragraph, say
from ...actions import drafts, previews
from ..context import PageContext, kept_language
from .context import WorkbenchContext, held, page_of
from .differences import item_link, show_changes
from .impact import show_impact
from .problems import show_case_removal, show_problems

_SEEN, _SEEN_CHANGES = "review-seen", "review-seen-changes"


def show_review(workbench: WorkbenchContext) -> None:
    page, work = workbench.page, workbench.work
    _show_whose(workbench)
    _show_unsaved(workbench)
    with st.container():
        if work.changes:
            page.show("heading", say("bench_changes"), None)
            if work.clashes:
                page.show("workbench/parts.refusal", say("bench_clashes", version=work.latest.number))
            clashing = set(work.clashes)
            show_changes(
                workbench,
                work.changes,
                lambda change: _show_choices(workbench, change, clash=change.item in clashing),
            )
        else:
            page.show("heading", say("bench_nothing_changed"), None)
    with st.container(key="checks"):
        _show_checks(workbench)
    if not work.changes:
        if work.draft and work.draft.author == AUTHOR:  # or its reminder would never end
            _show_discard(workbench)
        return
    with st.container(key="impact"):
        if impact := previews.impact(workbench.user, work):
            show_impact(workbench, impact)
    with st.container(key="publish"):
        _show_publishing(workbench, impact)
    _show_discard(workbench)
    st.session_state[_SEEN], st.session_state[_SEEN_CHANGES] = work.stamp, work.changes


def _show_discard(workbench: WorkbenchContext) -> None:
    work = workbench.work

    def losses() -> list[Text]:
        lines = (
            [say("discard_does"), *summary(work.changes, work.published, work.files)] if work.changes else []
        )
        if work.draft and work.draft.author not in (workbench.user.name, AUTHOR):
            lines.append(say("authors_told", names=work.draft.author))
        return lines

    sure = say("bench_discard_sure", count=len(work.changes))
    if workbench.page.confirmed(say("bench_discard"), sure, "discard", losses):
        with workbench.page.refusals_shown():
            drafts.discard(workbench.user, work, st.session_state.get(_SEEN_CHANGES, []))
            workbench.own().go("review", say("bench_discarded"))


def _show_whose(workbench: WorkbenchContext) -> None:
    with st.container():
        if workbench.draft_query:
            workbench.own().link(say("bench_to_own"), "review")
            if workbench.work.draft and workbench.work.draft.note and workbench.work.draft.author != AUTHOR:
                workbench.page.show("line", workbench.work.draft.note)


def _show_unsaved(workbench: WorkbenchContext) -> None:
    with st.container():
        for item in (item for item, editing in held(workbench).items() if editing.typed):
            workbench.page.show("warnings", [say("bench_typed_waits", id=item.id or section_name(item.part))])
            item_link(workbench, item)


def _show_choices(workbench: WorkbenchContext, change: Change, *, clash: bool) -> None:
    page, key = workbench.page, f"{change.item.part}-{change.item.id}"
    if clash:
        page.show("workbench/parts.refusal", say("bench_clash"))
    with st.container(horizontal=True, vertical_alignment="center"), workbench.page.refusals_shown():
        if change.after is not None:
            item_link(workbench, change.item)
        if workbench.confirmed("bench_keep_published" if clash else "bench_undo", f"undo-{key}"):
            drafts.undo(workbench.user, workbench.work, change.item, st.session_state.get(_SEEN_CHANGES, []))
            workbench.go("review", say("bench_undone", id=change.item.id))
        if (
            clash
            and workbench.user.may("engineer")
            and st.button(page.label("bench_keep_draft"), f"insist-{key}")
        ):
            drafts.keep_draft_side(workbench.user, workbench.work, change.item, _seen())
            workbench.go("review")


def _seen() -> Stamp:
    """The stamp of what was on the page when a button was tapped."""
    return st.session_state.get(_SEEN, ("", ""))


def _show_checks(workbench: WorkbenchContext) -> None:
    examined = workbench.work.publish_check
    warnings = [problem for problem in examined.problems if problem.severity == "warning"]
    workbench.page.show("heading", say("bench_checks"), None)
    if examined.blockers:
        show_problems(workbench, workbench.work.files, examined.errors, most=10)
        _show_failing_cases(workbench)
    else:
        workbench.page.show("done", say("bench_checks_pass", count=len(workbench.pack.cases)))
    show_problems(workbench, workbench.work.files, warnings, most=20)


def _show_failing_cases(workbench: WorkbenchContext) -> None:
    page, failures = workbench.page, workbench.work.publish_check.failures
    if failures:
        page.show("line", say("bench_cases_fail"))
    for id_ in page_of(workbench, "failing", list(dict.fromkeys(failure.rule for failure in failures))):
        show_problems(
            workbench,
            workbench.work.files,
            [each for each in failures if each.rule == id_],
            most=10,
            links=False,
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            workbench.link(say("bench_try_case"), "trial", case=id_)
            item_link(workbench, Item("cases", id_))
            if workbench.user.may("engineer") and workbench.confirmed("bench_accept_result", f"result-{id_}"):
                with workbench.page.refusals_shown():
                    previews.accept_result(workbench.user, workbench.work, id_, _seen())
                    workbench.go("review", say("bench_result_accepted", id=id_))
            show_case_removal(workbench, id_, id_)


def _show_publishing(workbench: WorkbenchContext, impact: Impact | None) -> None:
    page, work = workbench.page, workbench.work
    page.show("heading", say("bench_publish"), None)
    if not workbench.user.may("engineer"):
        page.show("line", say("bench_engineer_publishes"))
        return
    theirs = (
        work.draft
        and work.draft.author != workbench.user.name
        and page.words("bench_proposed_by", author=work.draft.author)
    )
    # The note is drawn even while publishing is blocked: one sent with a tap that met a clash would be lost.
    with st.form("publishing", border=False):
        note = st.text_input(
            page.label("bench_note"),
            theirs or "",
            key=f"note-{work.pack}-{work.number}",
            autocomplete="off",
            persist_state="session",
        )
        if blocked := bool(work.publish_check.blockers or work.clashes):
            page.show("workbench/parts.refusal", say("bench_blocked"))
        if elsewhere := previews.late_elsewhere(workbench.user, work):
            page.show("warnings", [say("impact_kind_late"), *elsewhere])
        late = bool(elsewhere or (impact and impact.may_be_late)) and not blocked
        sure = late and st.checkbox(
            page.label("bench_late_sure"), key=f"sure-{hash(work.stamp)}", width="stretch"
        )
        sent = st.form_submit_button(
            page.label("bench_publish_as", version=work.next_version),
            type="primary",
            key="publish-blocked" if blocked else "publish-draft",
            disabled=blocked,
        )
    if sent:
        with workbench.page.refusals_shown():
            publication = drafts.publish(workbench.user, work, note, _seen(), late_accepted=sure)
            workbench.own().go("versions", say("bench_published", version=publication.version.number))


def show_waiting_drafts(page: PageContext, opened: int | None = None) -> None:
    pack = page.pack.settings.name
    waiting = drafts.open_drafts(page.user, pack)
    with st.container():
        for draft in (draft for draft in waiting if draft.author == AUTHOR):
            way = say("upgrade_by_page", number=draft.number)
            page.show("warnings", [paragraph([note_text(draft.note), way])])
    with st.container(horizontal=True, key="waiting"):
        for draft in waiting:
            if draft.author != page.user.name and draft.number != opened:
                query = {"pack": pack, "tab": "review", "draft": str(draft.number), **kept_language()}
                label = page.words(say("bench_open_draft", author=draft.author))
                page.page_link("workbench", label, query)
