"""What is typed into the editor but not yet saved. It lasts as long as the page stays open."""

from dataclasses import dataclass

import streamlit as st

from ....knowledge.editing.entry_text import Item
from .context import WorkbenchContext


@dataclass
class Editing:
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
