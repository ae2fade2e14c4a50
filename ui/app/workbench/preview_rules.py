"""A trial's reasoning: the chain of rules that fired, and what became of any one rule."""

from collections.abc import Collection

import streamlit as st

from ....inference.verify.trace import Trace, unmet
from ....knowledge.editing.browsing import search
from ....knowledge.pack.model import Rule
from ....knowledge.pack.phrasing import phrase_purpose, phrase_rule
from ....knowledge.wording import Text, say
from ...render.chain import COLOURS, chain_dot
from ..choices import radio
from .context import WorkbenchContext
from .paging import page_of, search_box
from .preview_context import Trial, rule_address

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


def show_chain(workbench: WorkbenchContext, trial: Trial) -> None:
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


def show_rules(workbench: WorkbenchContext, trial: Trial) -> None:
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


def _show_rule(workbench: WorkbenchContext, trial: Trial, trace: Trace, rule: Rule) -> None:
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
