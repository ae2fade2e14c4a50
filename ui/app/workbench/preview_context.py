"""`PreviewContext`, with which the farmer's pages run on a draft, and the addresses of the trial tab."""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from ....inference.advice.adviser import Adviser
from ....inference.advice.links import replay
from ....knowledge.pack.answers import spell_answer
from ....knowledge.pack.model import Answers
from ....knowledge.wording import Text
from ..context import PageContext, address_of, kept_language
from .context import WorkbenchContext

#: A trial's answers have keys of their own, as the frame reads a farmer's under the published version.
_TRIAL, FARMERS = "t.", "a."


def _answers_query(answers: Answers) -> dict[str, str]:
    return {_TRIAL + id_: spell_answer(value) for id_, value in answers.items()}


def answers_in(query: Mapping[str, str]) -> dict[str, str]:
    """The answers of a farmer's address or a trial's, under a trial's keys."""
    return {
        _TRIAL + key.removeprefix(prefix): text
        for key, text in query.items()
        for prefix in (_TRIAL, FARMERS)
        if key.startswith(prefix)
    }


def trial_address(workbench: WorkbenchContext, answers: Answers, /, **extra: str) -> str:
    return address_of("workbench", workbench.query("trial", **_answers_query(answers), **extra))


def rule_address(workbench: WorkbenchContext, id_: str) -> str | None:
    """The address of a rule's editor, or None for a user who may not open it."""
    query = workbench.query("entry", section="rules", id=id_)
    return (
        address_of("workbench", query)
        if workbench.user.may("engineer") and id_ in workbench.pack.rules
        else None
    )


@dataclass(frozen=True)
class PreviewContext(PageContext):
    """A page's context on the draft.

    Its links stay in the trial tab, as other pages show what is published.
    """

    def query(self, answers: Answers | None = None, /, **extra: str) -> dict[str, str]:
        given = _answers_query(self.answers if answers is None else answers)
        return {**self.kept, **kept_language(), **given, **extra}

    def address(self, **extra: str) -> str:
        return address_of("workbench", self.query(**extra))

    def variety_link(self, name: str, label: Text | None = None, /, **extra: str) -> None:
        self.page_link("workbench", self.words("trial_about", name=name), self.query(why_not=name))


def preview_context(workbench: WorkbenchContext, adviser: Adviser, view: str) -> PreviewContext:
    page, given = workbench.page, answers_in(st.query_params.to_dict())
    replayed = replay(adviser, {FARMERS + key.removeprefix(_TRIAL): text for key, text in given.items()})
    kept = {**page.kept, "pack": workbench.work.pack, "view": view}
    return PreviewContext(adviser, page.language, replayed, page.pages, user=page.user, kept=kept)
