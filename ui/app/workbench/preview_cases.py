"""A trial and the draft's cases: saving it as one, opening one as a trial, and the rules that none fires."""

import streamlit as st

from ....inference.verify.expectations import Expectation, proposed
from ....knowledge.errors import Refusal
from ....knowledge.pack.phrasing import phrase_rule
from ....knowledge.wording import say
from ...actions import previews
from .context import WorkbenchContext
from .paging import page_of
from .preview_context import Trial, answers_in, rule_address

#: Expectations with these keys have a heading of their own, and the long lists start folded.
_GROUPS, _FOLDED = ("offers", "never", "overall", "facts", "fires"), ("facts", "fires")


def show_cases(workbench: WorkbenchContext, trial: Trial) -> None:
    with st.container(key="trial-open"):
        trial.show("heading", say("trial_open"), None)
        _open_link(workbench, trial)
        _open_case(workbench, trial)
    with st.container(key="trial-save"):
        if not workbench.user.may("engineer"):
            trial.show("line", say("trial_engineers_save"))
        else:
            trial.show("heading", say("trial_save"), say("trial_save_how"))
            _save(workbench, trial)


def _open_link(workbench: WorkbenchContext, trial: Trial) -> None:
    with (
        st.form("trial-link", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        link = st.text_input(trial.label("trial_paste"), key="trial-pasted", autocomplete="off")
        sent = st.form_submit_button(trial.label("trial_open_link"))
    if sent:
        with workbench.page.refusals_shown():
            if not (answers := answers_in(previews.link_answers(workbench.user, workbench.work, link))):
                raise Refusal(say("trial_link_empty"))
            workbench.go("trial", None, **answers)


def _open_case(workbench: WorkbenchContext, trial: Trial) -> None:
    if trial.pack.cases and (
        name := st.selectbox(
            trial.label("trial_stored"),
            sorted(trial.pack.cases),
            None,
            placeholder=trial.words("trial_choose"),
            key="trial-stored",
        )
    ):
        with workbench.page.refusals_shown():
            trial.go(previews.case_answers(workbench.user, workbench.work, name), view="chat")


def _save(workbench: WorkbenchContext, trial: Trial) -> None:
    before = trial.consultation.grown_before
    asked = [st.query_params.get("why_not", ""), before.variety.name if before else ""]
    groups: dict[str, list[Expectation]] = {group: [] for group in _GROUPS}
    for each in proposed(
        trial.consultation, asked, set(previews.unfired_rules(workbench.user, workbench.work))
    ):
        groups[each.key if each.key in groups else "overall"].append(each)
    turn, ticked = hash(tuple(trial.answers.items())), list[Expectation]()
    with st.form("trial-case", border=False):
        name = st.text_input(trial.label("trial_case_name"), key="trial-case-name", autocomplete="off")
        for group, held in groups.items():
            if not held:
                continue
            title = say(f"trial_expect_{group}")
            if group not in _FOLDED:
                trial.show("subheading", title)
            folded = group in _FOLDED
            with (
                st.expander(trial.label(title), any(e.advised for e in held)) if folded else st.container(),
                st.container(horizontal=True, key=f"expect-{group}"),
            ):
                for each in held:
                    key = f"expect-{hash((turn, each.key, each.items))}"
                    if st.checkbox(trial.label(each.text), each.advised, key=key, wrap=True):
                        ticked.append(each)
        sent = st.form_submit_button(trial.label("trial_save_case"), type="primary", key="save-case")
    if sent:
        with workbench.page.refusals_shown():
            id_ = previews.save_case(workbench.user, workbench.work, name, trial.answers, ticked)
            workbench.go("trial", say("trial_case_saved", name=id_), **answers_in(trial.query()))


def show_coverage(workbench: WorkbenchContext, trial: Trial) -> None:
    pack, unfired = trial.pack, previews.unfired_rules(workbench.user, workbench.work)
    counts = {"count": len(unfired), "rules": len(pack.rules), "cases": len(pack.cases)}
    trial.show(
        "heading", say("trial_unfired"), say("trial_uncovered" if unfired else "trial_covered", **counts)
    )
    for rule in page_of(workbench, "unfired", unfired):
        why = trial.address(view="rules", q=rule.id)
        sentence = phrase_rule(pack, rule.spec)
        trial.show("workbench/trial.unfired", rule.id, sentence, why, rule_address(workbench, rule.id))
