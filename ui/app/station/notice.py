"""Paste an approval notice, check its record against its words, and confirm it into the draft."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from secrets import token_hex

import streamlit as st

from ....knowledge.editing.records import Cells
from ....knowledge.language.types import show_with_units
from ....knowledge.notices.phrasebook import phrasebook
from ....knowledge.notices.record import Record
from ....knowledge.wording import say
from ...actions import drafts, notices
from ..context import Visit
from ..workbench.context import Desk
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


def show_notice(visit: Visit) -> None:
    visit.user.require("staff")
    pack = visit.pack.settings.name
    visit.show("title", say("station_notice"), say("notice_paste_hint"))
    phrasebook(pack)
    visit.show("notice.style")
    desk, slot = Desk(visit, drafts.workspace(visit.user, pack), {}), f"notice-pasted-{pack}"
    with st.form("notice-form", border=False):
        text = st.text_area(visit.label("notice_paste"), key="notice-text", height=180)
        sent = st.form_submit_button(visit.label("notice_read"), key="notice-read", type="primary")
    with st.container(), visit.refusals_shown():
        if sent:
            st.session_state.pop(slot, None)
            st.session_state[slot] = _Pasted(notices.records(visit.user, desk.work, visit.pack, text))
    with st.container(key="notice-record"):
        if pasted := st.session_state.get(slot):
            _show_pasted(desk, pasted)
            visit.bring_into_view("notice-record", pasted.turn)
    visit.show_news()
    if count := len(desk.work.changes):
        with st.container(key="notice-review"):
            desk.link(say("notice_review", count=count), "review")


def _show_pasted(desk: Desk, pasted: _Pasted) -> None:
    visit = desk.visit
    if len(pasted.records) > 1:
        names = [
            f"{number + 1}. {record.name or visit.words('notice_unnamed')}"
            + " ✓" * (number in pasted.confirmed)
            for number, record in enumerate(pasted.records)
        ]
        pasted.chosen = st.selectbox(
            visit.label("notice_which", count=len(names)),
            range(len(names)),
            pasted.chosen,
            names.__getitem__,
            key=f"notice-which-{pasted.turn}-{visit.language}-{len(pasted.confirmed)}",
        )
    record = pasted.records[pasted.chosen]
    cells = pasted.cells.setdefault(pasted.chosen, record.cells)
    visit.show("notice.head", record)
    _show_cells(desk, record, cells, f"notice-{pasted.turn}-{pasted.chosen}-{visit.language}")

    seen = pasted.seen
    with st.container(key="notice-outcome"), visit.refusals_shown():
        outcome = notices.outcome(visit.user, desk.work, visit.adviser, cells)
        pasted.seen = outcome.before
        visit.show("notice.outcome", outcome)
    if st.button(visit.label("notice_confirm"), "notice-confirm", type="primary"):
        with visit.refusals_shown():
            notices.confirm(visit.user, desk.work, visit.pack, cells, seen)
            pasted.confirmed.add(pasted.chosen)
            visit.tell(say("notice_saved", name=cells[visit.pack.varieties.spec.key].strip()))


def _show_cells(desk: Desk, record: Record, cells: dict[str, str], prefix: str) -> None:
    """What is in doubt comes first, then what was read; the columns that the notice lacks are folded away."""
    visit, columns = desk.visit, notices.varieties_of(desk.work).columns
    readings = {reading.column: reading for reading in record.readings}
    doubted = [header for header in columns if any(doubt.column == header for doubt in record.doubts)]

    def show(header: str) -> None:
        key, column, reading = f"{prefix}-{header}", columns[header], readings.get(header)
        if key not in st.session_state:
            st.session_state[f"{key}-start"] = cells.get(header, "")
        with st.container(horizontal=True, key=f"notice-cell-{header}"):
            cells[header] = show_cell(desk, key, column, st.session_state[f"{key}-start"], fixed=False)
            doubts = [doubt for doubt in record.doubts if doubt.column == header]
            changed = reading and cells[header] != reading.cell
            was = (
                show_with_units(visit.pack.scope.types[column], reading.value)
                if reading and changed
                else None
            )
            visit.show("notice.evidence", reading, doubts, was)

    general = [doubt for doubt in record.doubts if doubt.column not in columns]
    if doubted or general:
        visit.show("notice.doubts", general)
    for header in doubted:
        show(header)
    visit.show("heading", say("notice_values"), say("notice_check_hint"))
    for header in columns:
        if header in readings and header not in doubted:
            show(header)
    rest = [header for header in columns if header not in readings and header not in doubted]
    with st.expander(visit.label("notice_rest", count=len(rest))):
        visit.show("line", say("bench_blank_hint"))
        for header in rest:
            show(header)
