"""The trial tab: the farmer's chat on the draft, the rules that fired or did not, and the draft's cases."""

from collections.abc import Collection

import streamlit as st

from ....inference.verify.expectations import Expectation, proposed
from ....inference.verify.trace import Trace, unmet
from ....knowledge.editing.browsing import search
from ....knowledge.errors import Refusal
from ....knowledge.pack.answers import show_answers
from ....knowledge.pack.model import Rule
from ....knowledge.pack.phrasing import phrase_purpose, phrase_rule
from ....knowledge.wording import Text, say
from ...actions import previews
from ...render.chain import COLOURS, chain_dot
from ..choices import radio
from ..farmer.chat import show_chat
from .context import WorkbenchContext, page_of, search_box
from .preview_context import FARMERS, PreviewContext, answers_in, preview_context, rule_address

#: Expectations with these keys have a heading of their own, and the long lists start folded.
_GROUPS, _FOLDED = ("offers", "never", "overall", "facts", "fires"), ("facts", "fires")


def show_cases(workbench: WorkbenchContext, trial: PreviewContext) -> None:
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


def _open_link(workbench: WorkbenchContext, trial: PreviewContext) -> None:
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


def _open_case(workbench: WorkbenchContext, trial: PreviewContext) -> None:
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


def _save(workbench: WorkbenchContext, trial: PreviewContext) -> None:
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


def show_coverage(workbench: WorkbenchContext, trial: PreviewContext) -> None:
    pack, unfired = trial.pack, previews.unfired_rules(workbench.user, workbench.work)
    counts = {"count": len(unfired), "rules": len(pack.rules), "cases": len(pack.cases)}
    trial.show(
        "heading", say("trial_unfired"), say("trial_uncovered" if unfired else "trial_covered", **counts)
    )
    for rule in page_of(workbench, "unfired", unfired):
        why = trial.address(view="rules", q=rule.id)
        sentence = phrase_rule(pack, rule.spec)
        trial.show("workbench/trial.unfired", rule.id, sentence, why, rule_address(workbench, rule.id))


#: The browser lays a graph out, and takes too long over more rules than this.
MAX_DRAWN = 150
_WHICH = ("all", "silent", "fired")


def _focuses(trace: Trace) -> dict[str, Text]:
    pack = trace.pack
    names = (n for n in pack.needs if trace.setters(n) or ("." not in n and trace.values[n] is not None))
    return {
        **{key: say(f"trial_focus_{key}") for key in ("answers", "drops", "all")},
        **{f"name:{name}": say("aside", main=pack.label(name), aside=name) for name in names},
        **{
            f"rule:{id_}": say("aside", main=phrase_purpose(pack, firing.rule.spec), aside=id_)
            for id_, firing in trace.firings.items()
        },
    }


def _in_focus(trace: Trace, focus: str) -> Collection[Rule]:
    match focus.partition(":")[::2]:
        case "rule", id_:
            return trace.around_rule(trace.pack.rules[id_])
        case "name", name:
            return trace.around_name(name)
        case "drops", _:
            return trace.before(trace.dropping)
        case "all", _:
            return trace.screening.reasoning.fired
    return trace.set_off()


def show_chain(workbench: WorkbenchContext, trial: PreviewContext) -> None:
    trace = Trace(trial.consultation)
    focuses = _focuses(trace)
    focus = asked if (asked := st.query_params.get("focus", "")) in focuses else "answers"
    chosen = st.selectbox(
        trial.label("trial_focus"),
        focuses,
        list(focuses).index(focus),
        lambda key: trial.words(focuses[key]),
        key=f"focus-{hash(focus)}-{trial.language}",
    )
    if chosen != focus:
        trial.go(focus=chosen)
    rules = _in_focus(trace, focus)
    trial.show("line", say("trial_drawn", count=len(rules), fired=len(trace.firings)))
    if len(rules) > MAX_DRAWN:
        trial.show("warnings", [say("trial_too_many", limit=MAX_DRAWN)])
    elif rules:
        dot = chain_dot(trace, set(rules), trial.language, lambda key: trial.address(focus=key), focus)
        with st.container(key="chain"):
            st.graphviz_chart(dot, width="content", alt=trial.words("trial_view_chain"))
        shades = [{"colour": colour, "label": say(f"trial_box_{kind}")} for kind, colour in COLOURS.items()]
        trial.show("legend", None, shades)
    if focus.startswith("rule:"):
        _show_rule(workbench, trial, trace, trial.pack.rules[focus.removeprefix("rule:")])


def show_rules(workbench: WorkbenchContext, trial: PreviewContext) -> None:
    trace, typed = Trace(trial.consultation), search_box(workbench, "trial-search", "trial_search")
    kinds = {key: say(f"trial_which_{key}") for key in _WHICH}
    which = radio(
        trial, say("trial_which"), kinds, "trial-which", "all", horizontal=True, label_visibility="collapsed"
    )
    ids = [entry.id for entry in search(trial.pack, workbench.work.files, "rules", typed)]
    ids = [id_ for id_ in ids if which == "all" or (id_ in trace.firings) == (which == "fired")]
    trial.show("line", say("trial_found", count=len(ids)))
    for id_ in page_of(workbench, "trial-rules", ids):
        _show_rule(workbench, trial, trace, trial.pack.rules[id_])


def _show_rule(workbench: WorkbenchContext, trial: PreviewContext, trace: Trace, rule: Rule) -> None:
    firing = trace.firings.get(rule.id)
    trial.show(
        "workbench/trial.rule",
        rule.id,
        phrase_rule(trial.pack, rule.spec),
        firing,
        unmet(trace, rule),
        {
            "edit": rule_address(workbench, rule.id),
            "chain": firing and trial.address(view="chain", focus=f"rule:{rule.id}"),
            "rule": lambda id_: trial.address(view="rules", q=id_),
            "question": lambda id_: trial.address(view="chat", edit=id_),
        },
    )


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
        trial = preview_context(workbench, previews.draft_adviser(workbench.user, workbench.work), view)
    except Refusal as refusal:
        workbench.page.show("workbench/parts.refusal", refusal.text)
        workbench.link(say("trial_see_faults"), "review")
        return
    with st.container():
        if "case" in query:
            with workbench.page.refusals_shown():
                trial.go(previews.case_answers(workbench.user, workbench.work, query["case"]))
        _show_head(workbench, trial, view)
    with st.container(key=f"trial-{view}"):
        _VIEWS[view](workbench, trial)


def _show_head(workbench: WorkbenchContext, trial: PreviewContext, view: str) -> None:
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
