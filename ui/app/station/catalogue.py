"""Lists of varieties and sites: a template and an export to download, a file to propose, and undoing."""

from functools import partial

import streamlit as st

from ....knowledge.store.notes import note_text
from ....knowledge.wording import listed, say
from ...actions import catalogue, depot_tables, drafts
from ...actions.drafts import Workspace
from ..choices import radio
from ..context import PageContext, kept_language
from ..upload import kept, show_upload
from .catalogue_import import show_import, show_preview


def show_catalogue(page: PageContext) -> None:
    work = drafts.workspace(page.user, page.pack.settings.name)
    page.show("title", say("station_catalogue"), say("catalogue_hint"))
    page.show_news()
    show_draft_link(page, work)
    kinds = {kind: of for kind, of in catalogue.KINDS.items() if of == "variety" or page.pack.sites}
    labels = {kind: say(f"catalogue_kind_{of}") for kind, of in kinds.items()}
    first = asked if (asked := st.query_params.get("list", "")) in kinds else next(iter(kinds))
    kind = radio(page, say("catalogue_which"), labels, "kind", first, horizontal=True)
    name = f"{work.pack}-{kind}"
    links = {
        say("catalogue_template"): page.download("blank", f"{name}.template", "xlsx"),
        say("catalogue_export", kind="Excel"): page.download("catalogue", name, "xlsx"),
        say("catalogue_export", kind="CSV"): page.download("catalogue", name, "csv"),
    }
    page.show("downloads", links)
    page.show(
        "heading", say("upload_title"), say("catalogue_upload_hint", limit=depot_tables.LARGEST_UPLOAD_MB)
    )
    with st.container():
        show_upload(page, "catalogue", say("upload_options"), partial(show_import, page, work, kind))
    with st.container(), page.refusals_shown():
        _show_undoing(page, work, kind)


def show_draft_link(page: PageContext, work: Workspace) -> None:
    with st.container(key="draft-link"):
        if work.files != work.published:
            label = page.words("catalogue_publish" if page.user.may("engineer") else "catalogue_review")
            query = {"pack": work.pack, "tab": "review", **kept_language()}
            page.page_link("workbench", f"{label} ›", query)


def _show_undoing(page: PageContext, work: Workspace, kind: str) -> None:
    """The import that has just gone into the draft, and published versions. Each is previewed first."""
    offers: dict[str, tuple[str, int | catalogue.Preview]] = {}
    file, last, published = st.session_state.get("catalogue-last", ("", None, ""))
    if last and (last.kind, published) == (kind, work.stamp[0]) and work.draft:
        offers["draft"] = page.label("catalogue_undo_draft", file=file), last
    for each in catalogue.history(page.user, work.pack, kind):
        note = each.note and note_text(each.note)
        about = listed(filter(None, (each.created[:10], each.author, note)), en=" · ", zh=" · ")
        offers[str(each.number)] = (
            page.label("catalogue_undo_version", number=each.number, about=about),
            each.number,
        )
    if offers:
        page.show("heading", say("catalogue_undo"), say("catalogue_undo_hint"))
    for key, (label, _) in offers.items():
        if st.button(label, f"undo-{key}", width="stretch"):
            st.session_state["catalogue-undo"] = kind, key
    asked_kind, key = st.session_state.get("catalogue-undo", ("", ""))
    if asked_kind != kind or key not in offers:
        return
    undoing = partial(catalogue.preview_undo, page.user, work, kind, offers[key][1])
    preview = kept("catalogue-undoing", (kind, key, work.latest.number, work.stamp), undoing)
    show_preview(page, preview)
    with st.container(horizontal=True):
        possible = preview.update.files != work.files
        sure = possible and st.button(page.label("catalogue_undo_sure"), "undo-sure", type="primary")
        if sure or st.button(page.label("table_keep"), "undo-keep"):
            del st.session_state["catalogue-undo"]
            if not sure:
                st.rerun()
            catalogue.propose(page.user, work, preview)
            st.session_state.pop("catalogue-last", None)
            page.tell(say("catalogue_undone"))
