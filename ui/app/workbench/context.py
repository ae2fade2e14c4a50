"""What every tab of the workbench works with: the visit, the draft, and the way to the other tabs."""

from dataclasses import dataclass, replace
from typing import NoReturn

import streamlit as st

from ....knowledge.pack.model import Pack
from ....knowledge.wording import Text, say
from ...actions.drafts import Workspace
from ...actions.rights import User
from ..context import PageContext, kept_language


@dataclass(frozen=True)
class WorkbenchContext:
    #: Its adviser is the published version's.
    page: PageContext
    work: Workspace
    #: The address's `draft`, which is there only when the draft is someone else's.
    draft_query: dict[str, str]

    @property
    def user(self) -> User:
        return self.page.user

    @property
    def pack(self) -> Pack:
        """For labels and types: as much of the draft as loads, or else the published version."""
        return self.work.publish_check.review.pack or self.page.pack

    def own(self) -> "WorkbenchContext":
        """For links that lead away from someone else's draft."""
        return replace(self, draft_query={})

    def query(self, tab: str, /, **extra: str) -> dict[str, str]:
        return {"pack": self.work.pack, "tab": tab, **self.draft_query, **kept_language(), **extra}

    def link(self, label: Text, tab: str, /, **extra: str) -> None:
        self.page.page_link("workbench", self.page.words(label), self.query(tab, **extra))

    def go(self, tab: str, told: Text | None = None, /, **extra: str) -> NoReturn:
        """Opens a tab, with a line above it that says what was just done."""
        st.query_params.from_dict(self.query(tab, **extra))
        if told:
            self.page.tell(told)
        st.rerun()

    def confirmed(self, words: str, key: str, /, **parts: object) -> bool:
        """The second tap is on the sentence `WORDS_sure`."""
        return self.page.confirmed(say(words), say(f"{words}_sure", **parts), key)
