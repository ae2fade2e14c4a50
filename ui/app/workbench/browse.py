"""The list of a pack's rules, questions and other entries, each as a sentence."""

import streamlit as st

from ....knowledge.editing.browsing import gist, search
from ....knowledge.editing.diff import section_name
from ....knowledge.editing.entries import Item, block_of
from ....knowledge.pack.documents import read_entries
from ....knowledge.pack.json_schema import describe
from ....knowledge.wording import say
from .context import WorkbenchContext, page_of, search_box
from .differences import item_link

_FIRST = ("rules", "questions", "cases", "words", "lookups", "scales", "facts", "columns")
#: The miner writes these, and the tab of its proposals shows what there is to decide.
_MINERS = ("likeness", "proposals", "decisions")


def show_browse(workbench: WorkbenchContext) -> None:
    page, files = workbench.page, workbench.work.files
    sections = [
        section for section in dict.fromkeys([*_FIRST, *read_entries(files)]) if section not in _MINERS
    ]
    section = st.query_params.get("section", "")
    section = section if section in sections else sections[0]
    with st.container(horizontal=True, vertical_alignment="bottom", key="finder"):
        names = {each: page.words(section_name(each)) for each in sections}
        chosen = st.selectbox(
            page.label("bench_section"),
            sections,
            sections.index(section),
            names.__getitem__,
            key=f"section-{section}-{page.language}",
        )
        typed = search_box(workbench, "find-entry", "bench_search")
    if chosen != section:
        workbench.go("rules", section=chosen)
    found = search(workbench.pack, files, section, typed)
    page.show("line", say("bench_found", about=describe(section), count=len(found)))
    if section != "pack":
        workbench.link(say("bench_new_entry"), "entry", section=section)
    kinds = {change.item: change.kind for change in workbench.work.changes}
    severities = {(p.file, p.rule): p.severity for p in reversed(workbench.work.publish_check.problems)}
    for entry in page_of(workbench, "entries", found):
        item, sentence = Item(section, entry.id), gist(workbench.pack, entry.spec)
        with st.container(border=True, gap=None):
            marks = filter(None, [kinds.get(item), severities.get((entry.file, entry.id))])
            page.show(
                "workbench/editing.listed",
                entry,
                sentence,
                "" if sentence.en else block_of(files, item),
                list(marks),
            )
            item_link(workbench, item)
