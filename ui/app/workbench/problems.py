"""The checker's findings, each with its line, its example and the way to mend it."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from ....knowledge.editing.browsing import item_of
from ....knowledge.editing.entries import Item, block_of
from ....knowledge.errors import Problem, Refusal
from ....knowledge.pack.answers import read_answers, show_answers
from ....knowledge.pack.documents import Files, is_rule_file
from ....knowledge.wording import Text, listed, say
from ...actions import drafts
from .context import WorkbenchContext
from .differences import item_link


def show_problems(
    workbench: WorkbenchContext, files: Files, problems: Sequence[Problem], *, most: int, links: bool = True
) -> None:
    for number, problem in enumerate(problems[:most]):
        lines = files.get(problem.file, "").split("\n") if is_rule_file(problem.file) else []
        line = "".join(lines[problem.line - 1 : problem.line]).strip()
        workbench.page.show("workbench/editing.problem", problem, line, _example(workbench, problem))
        if links:
            with st.container(horizontal=True, vertical_alignment="center"):
                if item := item_of(files, problem):
                    item_link(workbench, item)
                    if item.part == "cases" and problem.severity == "error":
                        show_case_removal(workbench, item.id, str(number))
                if problem.example and workbench.work.adviser:
                    workbench.link(
                        say("bench_try_example"),
                        "trial",
                        **{f"a.{id_}": value for id_, value in problem.example},
                    )
    if len(problems) > most:
        workbench.page.show("line", say("and_more", count=len(problems) - most))


def show_case_removal(workbench: WorkbenchContext, id_: str, key: str) -> None:
    """Offers to delete a case that has lost its point, as when its question is gone."""
    if workbench.user.may("engineer") and workbench.confirmed("bench_delete_case", f"no-case-{id_}-{key}"):
        with workbench.page.refusals_shown():
            item = Item("cases", id_)
            drafts.save_entry(
                workbench.user, workbench.work, item, None, block_of(workbench.work.files, item)
            )
            workbench.go("review", say("bench_deleted_entry", id=id_))


def _example(workbench: WorkbenchContext, problem: Problem) -> Text | None:
    case = workbench.pack.cases.get(problem.rule) if problem.kind == "case" else None
    if not (answers := tuple(case.spec.answers.items()) if case else problem.example):
        return None
    with suppress(Refusal):
        return show_answers(workbench.pack, read_answers(workbench.pack, answers))
    return listed(f"{id_}={value}" for id_, value in answers)
