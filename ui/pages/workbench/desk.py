"""What every tab of the workbench works with: the visit, the draft, and the way to the other tabs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NoReturn

import streamlit as st

from ....knowledge.errors import Refusal
from ....knowledge.pack import Pack
from ....knowledge.wording import Text
from ...actions.drafts import Workspace
from ...actions.rights import User
from ..visit import Visit, kept_language

_TOLD = "workbench-told"


@dataclass(frozen=True)
class Desk:
    #: Its adviser is the published version's.
    visit: Visit
    work: Workspace
    #: The address's `draft`, which is there only when the draft is someone else's.
    draft_query: dict[str, str]

    @property
    def user(self) -> User:
        return self.visit.user

    @property
    def pack(self) -> Pack:
        """For labels and types: as much of the draft as loads, or else the published version."""
        return self.work.examination.review.pack or self.visit.pack

    def own(self) -> "Desk":
        """For links that lead away from someone else's draft."""
        return replace(self, draft_query={})

    def query(self, tab: str, /, **extra: str) -> dict[str, str]:
        return {"pack": self.work.pack, "tab": tab, **self.draft_query, **kept_language(), **extra}

    def link(self, label: Text, tab: str, /, **extra: str) -> None:
        st.page_link(
            self.visit.pages["workbench"],
            label=self.visit.label(label),
            query_params=self.query(tab, **extra),
        )

    def go(self, tab: str, told: Text | None = None, /, **extra: str) -> NoReturn:
        """Opens a tab, with a line above it that says what was just done."""
        st.session_state[_TOLD] = told
        st.query_params.from_dict(self.query(tab, **extra))
        st.rerun()

    def confirmed(self, words: str, key: str, /, **parts: object) -> bool:
        """A button that takes a second tap, on the sentence `WORDS_sure`."""
        with st.popover(self.visit.label(words), type="tertiary", key=f"ask-{key}-{hash(self.work.stamp)}"):
            return st.button(self.visit.label(f"{words}_sure", **parts), key, wrap=True)

    def show_told(self) -> None:
        with st.container(key="told"):
            if told := st.session_state.pop(_TOLD, None):
                self.visit.show("done", told)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A refusal is shown here, and the rest of the page is still drawn."""
        try:
            yield
        except Refusal as refusal:
            self.visit.show("workbench/desk.refusal", refusal.text)
