"""`WorkbenchContext`, and the state that the tabs share: unsaved edits, long lists and search boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, TypeVar

import streamlit as st

from ....knowledge.editing.entries import Item
from ....knowledge.pack.model import Pack
from ....knowledge.wording import Text, say
from ...actions.drafts import Workspace
from ...actions.rights import User
from ..context import PageContext, kept_language


@dataclass(frozen=True)
class WorkbenchContext:
    """What every tab of the workbench is given: the page, the draft, and the way to the other tabs."""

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
        """The pack for labels and types: as much of the draft as loads, or else the published version."""
        return self.work.publish_check.pack or self.page.pack

    def own(self) -> "WorkbenchContext":
        """The same context, with links that lead to the user's own draft."""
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
        """Draws a button that takes a second tap, on the sentence `WORDS_sure`."""
        return self.page.confirmed(say(words), say(f"{words}_sure", **parts), key)


T = TypeVar("T")


def page_of(workbench: WorkbenchContext, key: str, items: Sequence[T], size: int = 15) -> Iterator[T]:
    """Yields the first items, and then draws a button for more."""
    slot = f"shown-{key}"
    listing, shown = st.session_state.get(slot, (None, size))
    shown = shown if listing == len(items) else size
    yield from items[:shown]
    if len(items) > shown and st.button(
        workbench.page.label("bench_show_more", count=len(items) - shown), f"more-{key}"
    ):
        st.session_state[slot] = len(items), shown + 2 * size
        st.rerun()


def search_box(workbench: WorkbenchContext, key: str, hint: str) -> str:
    """Draws a search box. What is typed is kept in the address, so that it survives a reload."""
    before = st.query_params.get("q", "")
    start = {} if key in st.session_state else {key: before}
    st.session_state.update(start)
    typed = st.text_input(workbench.page.label(hint), key=key, max_chars=100, autocomplete="off").strip()
    if typed != before:
        st.query_params["q"] = typed
    return typed


@dataclass
class Editing:
    """An entry that is open in the editor. What is typed lasts as long as the page stays open."""

    item: Item
    #: The entry when it was opened, or None for a new one.
    seen: str | None
    first: str
    text: str
    #: The widgets start from `start`, and start again from `text` when the mode or the language changes.
    start: str = ""
    view: object = None
    prefix: str = ""
    #: Set once a save found that someone else had changed the entry; `theirs` is what was last shown of that.
    overtaken: bool = False
    theirs: str | None = None

    @property
    def typed(self) -> bool:
        return self.text != self.first


def held(workbench: WorkbenchContext) -> dict[Item, Editing]:
    """The entries of this draft that have been opened."""
    drafts = st.session_state.setdefault("entry-editing", {})
    return drafts.setdefault((workbench.work.pack, workbench.draft_query.get("draft")), {})
