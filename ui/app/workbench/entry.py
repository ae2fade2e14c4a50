"""Editing one rule, question or other entry, in a form or as YAML, with the checker's findings as you go."""

from collections.abc import Callable
from itertools import count

import streamlit as st

from ....inference.verify.review import check_for_publishing
from ....knowledge.editing.browsing import gist
from ....knowledge.editing.diff import section_name
from ....knowledge.editing.entries import (
    MAX_BLOCK,
    Item,
    block_of,
    read_block,
    tidy_block,
    with_entry,
    with_keys,
)
from ....knowledge.errors import Refusal
from ....knowledge.pack.documents import Files, read_entries
from ....knowledge.pack.schema import SECTIONS
from ....knowledge.wording import say, verbatim
from ...actions import drafts
from ..choices import radio, was_drawn
from .context import Editing, WorkbenchContext, held
from .differences import show_overtaken
from .fields import Form
from .problems import show_problems
from .question_form import show_lookup_form, show_question_form, show_scale_form, show_words_form
from .rule_form import show_rule_form

_FORMS: dict[str, Callable[[Form], None]] = {
    "rules": show_rule_form,
    "questions": show_question_form,
    "scales": show_scale_form,
    "lookups": show_lookup_form,
    "words": show_words_form,
}
#: What a new entry starts from, after its id.
_STARTS = {
    "rules": "basis: our setting",
    "questions": 'type: yes_no\n  ask: {en: "", zh: ""}',
    "scales": "options: {low: {en: low, zh: 低}}",
    "facts": "type: yes_no\n  default: no",
    "words": 'say: ""',
    "cases": "answers: {}\n  never: []",
}
_MODE, _LAST = "entry-mode", "entry-last"
_serial = count()


def _editing(workbench: WorkbenchContext, item: Item) -> Editing:
    """Gives the entry being edited.

    Typed text outlasts a look at other tabs; an untouched one is read afresh.
    """
    slot = workbench.query("entry", section=item.part, id=item.id)
    # Streamlit forgets a widget that is not drawn, so a missing mode means that another tab was open.
    returning = not was_drawn(_MODE) or st.session_state.get(_LAST) != slot
    editing, st.session_state[_LAST] = held(workbench).get(item), slot
    if editing is None or (returning and not editing.typed):
        seen, taken = block_of(workbench.work.files, item), read_entries(workbench.work.files)[item.part]
        ids = (f"{item.part.removesuffix('s')}_{number}" for number in count(1))
        first = seen or f"{next(id_ for id_ in ids if id_ not in taken)}:\n  {_STARTS.get(item.part, '')}\n"
        editing = held(workbench)[item] = Editing(item, seen, first, first)
    elif returning:
        editing.view = None
    return editing


def show_entry(workbench: WorkbenchContext) -> None:
    page, item = workbench.page, Item(st.query_params.get("section", "rules"), st.query_params.get("id", ""))
    if item.part not in SECTIONS:
        workbench.go("rules")
    editing = _editing(workbench, item)
    workbench.link(say("bench_back", to=section_name(item.part)), "rules", section=item.part)
    if item.id and editing.seen is None:
        page.show("warnings", [say("bench_no_entry", id=item.id)])
        return
    head = st.container()
    modes = {mode: say(f"bench_mode_{mode}") for mode in ("form", "yaml")[item.part not in _FORMS :]}
    with st.container(key="modes" if len(modes) > 1 else "one-mode"):
        first = next(iter(modes))
        mode = radio(
            page, say("bench_mode"), modes, _MODE, first, horizontal=True, label_visibility="collapsed"
        )
    if editing.view != (mode, page.language):
        editing.view, editing.start, editing.prefix = (
            (mode, page.language),
            editing.text,
            f"entry{next(_serial)}",
        )

    files = refusal = None
    with st.container(key="entry"):
        try:
            finished = _show_form(workbench, editing) if mode == "form" else _show_yaml(workbench, editing)
            entry = read_block(item.part, editing.text)
            with head:
                page.show(
                    "workbench/editing.gist",
                    entry.id,
                    gist(workbench.pack, entry.spec) if finished else verbatim(""),
                )
            if not finished:
                raise Refusal(say("bench_unfinished"))
            files = with_entry(workbench.work.files, item, editing.text)
        except Refusal as error:
            refusal = error
    with st.container(key="verdict"):
        findings = st.container(key="findings")
        _show_buttons(workbench, editing, can_save=files is not None)
        with findings:
            if editing.overtaken:
                show_overtaken(workbench, editing.seen, block_of(workbench.work.files, item))
            if refusal:
                page.show("workbench/parts.refusal", refusal.text)
            elif files and not editing.overtaken:
                _show_findings(workbench, files, editing)
    if editing.seen is not None:
        _show_removal(workbench, editing)


def _show_form(workbench: WorkbenchContext, editing: Editing) -> bool:
    try:
        start = read_block(editing.item.part, editing.start)
    except Refusal as refusal:
        raise Refusal(say("bench_mend_yaml", cause=refusal.text)) from None
    form = Form(workbench, editing.item.part, start.spec, editing.prefix)
    id_ = form.type_in("id", say("field_id"), start.id)
    _FORMS[editing.item.part](form)
    editing.text = with_keys(editing.start, id_ or start.id, form.changed)
    if form.faults:
        raise Refusal(form.faults[0])
    return bool(id_) and not form.unfinished


def _show_yaml(workbench: WorkbenchContext, editing: Editing) -> bool:
    with st.container(key="yaml"):
        typed = st.text_area(
            workbench.page.label("bench_yaml_hint"), editing.start, "content", key=f"{editing.prefix}-yaml"
        )
    editing.text = typed[:MAX_BLOCK]
    editing.text = editing.start if typed == editing.start else tidy_block(editing.item.part, typed)
    return True


def _show_findings(workbench: WorkbenchContext, files: Files, editing: Editing) -> None:
    """Draws the checker's findings: those of this entry or this edit, then the rest that block the draft."""
    id_, examined, saved = (
        read_block(editing.item.part, editing.text).id,
        check_for_publishing(files),
        workbench.work.publish_check,
    )
    before = {(problem.rule, problem.kind) for problem in (*saved.problems, *saved.failures)}
    problems = (*examined.problems, *examined.failures)
    own = [
        problem for problem in problems if problem.rule == id_ or (problem.rule, problem.kind) not in before
    ]
    own.sort(key=lambda problem: (problem.severity, problem.kind == "case", problem.rule != id_))
    if found := list(dict.fromkeys([*own, *examined.blockers])):
        show_problems(workbench, files, found, most=4, links=False)
    else:
        workbench.page.show("done", say("bench_sound"))


def _show_buttons(workbench: WorkbenchContext, editing: Editing, *, can_save: bool) -> None:
    page, item, now = workbench.page, editing.item, block_of(workbench.work.files, editing.item)
    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: a tap straight from a text box comes before that box's value does.
        saving = st.button(
            page.label("bench_save_anyway" if editing.overtaken else "bench_save"),
            "entry-save",
            type="primary",
        )
        if editing.typed:
            page.show("line", say("bench_unsaved"))
            if st.button(page.label("bench_drop_typed"), "entry-drop", type="tertiary"):
                del held(workbench)[item]
                st.rerun()
        elif workbench.work.changes:
            workbench.link(say("bench_to_review"), "review")
    if saving and can_save:
        with workbench.page.refusals_shown():
            try:
                drafts.save_entry(
                    workbench.user,
                    workbench.work,
                    item,
                    editing.text,
                    editing.theirs if editing.overtaken else editing.seen,
                )
            except drafts.Overtaken:
                editing.overtaken = True
                st.rerun()
            del held(workbench)[item]
            workbench.go(
                "entry", say("bench_saved"), section=item.part, id=read_block(item.part, editing.text).id
            )
    editing.theirs = now


def _show_removal(workbench: WorkbenchContext, editing: Editing) -> None:
    if editing.item.part != "pack" and st.button(
        workbench.page.label("bench_delete"), "entry-delete", type="tertiary"
    ):
        with workbench.page.refusals_shown():
            drafts.save_entry(workbench.user, workbench.work, editing.item, None, editing.seen)
            del held(workbench)[editing.item]
            workbench.go(
                "rules",
                say(
                    "bench_deleted_rule" if editing.item.part == "rules" else "bench_deleted_entry",
                    id=editing.item.id,
                ),
                section=editing.item.part,
            )
