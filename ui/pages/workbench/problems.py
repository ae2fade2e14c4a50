"""The checker's findings, each with its line, its example and the way to mend it."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from ....knowledge.answers import read_answers, show_answers
from ....knowledge.documents import Files, is_rule_file
from ....knowledge.editing.browsing import item_of
from ....knowledge.errors import Problem, Refusal
from ....knowledge.wording import Text, listed, say
from .desk import Desk
from .differences import item_link


def show_problems(
    desk: Desk, files: Files, problems: Sequence[Problem], *, most: int, links: bool = True
) -> None:
    for problem in problems[:most]:
        lines = files.get(problem.file, "").split("\n") if is_rule_file(problem.file) else []
        line = "".join(lines[problem.line - 1 : problem.line]).strip()
        desk.visit.show("workbench/editing.problem", problem, line, _example(desk, problem))
        if links:
            with st.container(horizontal=True):
                if item := item_of(files, problem):
                    item_link(desk, item)
                if problem.example and desk.work.adviser:
                    desk.link(
                        say("bench_try_example"),
                        "trial",
                        **{f"a.{id_}": value for id_, value in problem.example},
                    )
    if len(problems) > most:
        desk.visit.show("line", say("and_more", count=len(problems) - most))


def _example(desk: Desk, problem: Problem) -> Text | None:
    case = desk.pack.cases.get(problem.rule) if problem.kind == "case" else None
    if not (answers := tuple(case.spec.answers.items()) if case else problem.example):
        return None
    with suppress(Refusal):
        return show_answers(desk.pack, read_answers(desk.pack, answers))
    return listed(f"{id_}={value}" for id_, value in answers)
