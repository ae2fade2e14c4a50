"""The page that adds a township with its own figures, one at a time."""

import streamlit as st

from ....knowledge.catalogue.cells import BadCells
from ....knowledge.catalogue.exporting import header_in_words, template_columns
from ....knowledge.catalogue.reading import site_label
from ....knowledge.editing.records import Records, main_records
from ....knowledge.errors import Refusal
from ....knowledge.language.types import show_with_units
from ....knowledge.pack.tables import Table, named_parents
from ....knowledge.wording import listed, say
from ...actions import catalogue, drafts
from ...actions.drafts import Workspace
from ..choices import select
from ..context import PageContext, kept_language
from .catalogue import show_draft_link

_LISTED = 60


def show_townships(page: PageContext) -> None:
    work, sites = drafts.workspace(page.user, page.pack.settings.name), page.pack.sites
    if not (sites and sites.spec.parent and sites.spec.name):
        raise Refusal(say("townships_none"))
    page.show("title", say("station_townships"), say("townships_hint"))
    page.show_news()
    show_draft_link(page, work)
    counties = {key: site_label(page.pack, key) for key in sites.keys if key not in sites.parents}
    label, hint = page.pack.label(f"site.{sites.spec.parent}"), page.words("townships_choose")
    if county := select(page, label, counties, "county", "", placeholder=hint):
        records = main_records(work.files, "site")
        with page.refusals_shown():
            _show_form(page, work, sites, records, county)
        _show_listed(page, work, records, county)
    query = {"pack": work.pack, "list": "sites", **kept_language()}
    page.page_link("catalogue", f"{page.words('townships_many')} ›", query)


def _show_form(page: PageContext, work: Workspace, sites: Table, records: Records, county: str) -> None:
    pack, spec, inherited, row = page.pack, sites.spec, sites.row(county), {str(sites.spec.parent): county}
    turn = st.session_state.get("townships-done", 0)
    with st.form(f"township-{turn}", border=False):
        for name in template_columns(pack, records):
            if (header := name.partition(".")[2]) not in (spec.key, spec.parent):
                usual = show_with_units(pack.scope.types[name], inherited.get(name))
                hint = None if header == spec.name else page.words("townships_blank", value=usual)
                label = page.label(header_in_words(pack, name))
                row[header] = st.text_input(
                    label, key=f"{header}-{turn}", placeholder=hint, autocomplete="off"
                )
        if not st.form_submit_button(
            page.label("catalogue_propose"), key="add", type="primary", width="stretch"
        ):
            return
    if row[str(spec.name)].strip() in ("", records.title(county).zh):  # either would mean the county itself
        raise Refusal(say("townships_name"))
    try:
        preview = catalogue.propose_rows(page.user, work, "sites", [row])
    except BadCells as bad:
        raise Refusal(listed(bad.reasons, en=" ", zh="")) from None
    st.session_state["townships-done"] = turn + 1
    name = listed(preview.update.difference.after.title(key) for key in preview.update.keys)
    saved = "bench_saved" if page.user.may("engineer") else "bench_proposed"
    page.tell(
        say("labelled", label=name, value=say(saved if preview.update.difference else "townships_same"))
    )


def _show_listed(page: PageContext, work: Workspace, records: Records, county: str) -> None:
    """Lists the county's townships in the draft, each linked to the form that changes or deletes it."""
    keys = [key for key, parent in named_parents(records.sheets[0], records.spec).items() if parent == county]
    if keys:
        page.show("heading", say("townships_listed", county=records.title(county)), say("townships_edit"))
    with st.container(horizontal=True, key="townships"):
        for key in keys[:_LISTED]:
            query = {"pack": work.pack, "tab": "record", "table": records.name, "key": key, **kept_language()}
            page.page_link("workbench", f"{page.words(records.title(key))} ›", query)
