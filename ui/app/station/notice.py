"""The page on which staff paste an approval notice, check its record, and confirm it into the draft."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex

import streamlit as st

from ....knowledge.editing.records import Cells
from ....knowledge.language.types import show_with_units
from ....knowledge.notices.passages import Record
from ....knowledge.notices.phrasebook import phrasebook
from ....knowledge.wording import say
from ...actions import drafts, notices
from ..context import PageContext
from ..workbench.context import WorkbenchContext
from ..workbench.tables import show_cell


@dataclass
class _Pasted:
    records: Sequence[Record]
    #: Starts every widget's key, so that a new paste starts afresh.
    turn: str = field(default_factory=lambda: token_hex(4))
    chosen: int = 0
    #: Each record's cells as corrected. Streamlit forgets a widget that is not drawn.
    cells: dict[int, dict[str, str]] = field(default_factory=dict)
    #: The catalogue's row when the changes to it were last shown.
    seen: Cells | None = None
    confirmed: set[int] = field(default_factory=set)


def show_notice(page: PageContext) -> None:
    page.user.require("staff")
    pack = page.pack.settings.name
    page.show("title", say("station_notice"), say("notice_paste_hint"))
    phrasebook(page.pack)
    workbench, slot = WorkbenchContext(page, drafts.workspace(page.user, pack), {}), f"notice-pasted-{pack}"
    with st.form("notice-form", border=False):
        text = st.text_area(page.label("notice_paste"), key="notice-text", height=180)
        sent = st.form_submit_button(page.label("notice_read"), key="notice-read", type="primary")
    with st.container(), page.refusals_shown():
        if sent:
            st.session_state.pop(slot, None)
            st.session_state[slot] = _Pasted(notices.records(page.user, page.pack, text))
    with st.container(key="notice-record"):
        if pasted := st.session_state.get(slot):
            _show_pasted(workbench, pasted)
            page.bring_into_view("notice-record", pasted.turn)
    page.show_news()
    if count := len(workbench.work.changes):
        with st.container(key="notice-review"):
            workbench.link(say("notice_review", count=count), "review")


def _show_pasted(workbench: WorkbenchContext, pasted: _Pasted) -> None:
    page = workbench.page
    if len(pasted.records) > 1:
        names = [
            f"{number + 1}. {record.name or page.words('notice_unnamed')}"
            + " ✓" * (number in pasted.confirmed)
            for number, record in enumerate(pasted.records)
        ]
        pasted.chosen = st.selectbox(
            page.label("notice_which", count=len(names)),
            range(len(names)),
            pasted.chosen,
            names.__getitem__,
            key=f"notice-which-{pasted.turn}-{page.language}-{len(pasted.confirmed)}",
        )
    record = pasted.records[pasted.chosen]
    cells = pasted.cells.setdefault(pasted.chosen, record.cells)
    page.show("notice.head", record)
    _show_cells(workbench, record, cells, f"notice-{pasted.turn}-{pasted.chosen}-{page.language}")

    seen = pasted.seen
    with st.container(key="notice-outcome"), page.refusals_shown():
        outcome = notices.preview(page.user, workbench.work, page.adviser, cells)
        pasted.seen = outcome.before
        page.show("notice.outcome", outcome)
    if st.button(page.label("notice_confirm"), "notice-confirm", type="primary"):
        with page.refusals_shown():
            notices.confirm(page.user, workbench.work, page.pack, cells, seen)
            pasted.confirmed.add(pasted.chosen)
            page.tell(say("notice_saved", name=cells[page.pack.varieties.spec.key].strip()))


def _show_cells(workbench: WorkbenchContext, record: Record, cells: dict[str, str], prefix: str) -> None:
    """Draws the record's cells: those in doubt, then those read, and the missing ones folded away."""
    page, columns = workbench.page, notices.varieties_of(workbench.work).columns
    readings = {reading.column: reading for reading in record.readings}
    doubted = [header for header in columns if any(doubt.column == header for doubt in record.doubts)]

    def show(header: str) -> None:
        key, column, reading = f"{prefix}-{header}", columns[header], readings.get(header)
        if key not in st.session_state:
            st.session_state[f"{key}-start"] = cells.get(header, "")
        with st.container(horizontal=True, key=f"notice-cell-{header}"):
            cells[header] = show_cell(workbench, key, column, st.session_state[f"{key}-start"], fixed=False)
            doubts = [doubt for doubt in record.doubts if doubt.column == header]
            changed = reading and cells[header] != reading.cell
            was = (
                show_with_units(page.pack.scope.types[column], reading.value) if reading and changed else None
            )
            page.show("notice.evidence", reading, doubts, was)

    general = [doubt for doubt in record.doubts if doubt.column not in columns]
    if doubted or general:
        page.show("notice.doubts", general)
    for header in doubted:
        show(header)
    page.show("heading", say("notice_values"), say("notice_check_hint"))
    for header in columns:
        if header in readings and header not in doubted:
            show(header)
    rest = [header for header in columns if header not in readings and header not in doubted]
    with st.expander(page.label("notice_rest", count=len(rest))):
        page.show("line", say("bench_blank_hint"))
        for header in rest:
            show(header)
