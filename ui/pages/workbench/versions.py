"""A pack's versions: who published each and why, what it changed, and going back to one."""

import re
from datetime import datetime, timedelta

import streamlit as st

from ....knowledge.wording import Text, say, verbatim
from ...actions import rules
from .desk import Desk
from .differences import show_changes
from .paging import page_of

#: The notes that grainsage writes itself.
_NOTES = {
    rules.ROLLBACK_NOTE + r"(\d+)": "bench_note_back",
    r"the shipped pack()": "bench_note_shipped",
    r"the shipped pack, merged with local changes()": "bench_note_upgraded",
    r"mined()": "bench_note_mined",
}
_SEEN = "versions-seen"


def _note(note: str) -> Text:
    for pattern, key in _NOTES.items():
        if found := re.fullmatch(pattern, note):
            return say(key, version=found[1])
    return verbatim(note)


def _local_time(created: str) -> str:
    behind = timedelta(minutes=st.context.timezone_offset or 0)
    return f"{datetime.fromisoformat(created) - behind:%Y-%m-%d %H:%M}"


def show_versions(desk: Desk) -> None:
    visit, pack, latest = desk.visit, desk.work.pack, desk.work.latest.number
    for version in page_of(desk, "versions", rules.log(desk.user, pack), size=10):
        number = version.number
        with st.container(border=True, key=f"version-{number}"):
            visit.show(
                "workbench/editing.version",
                version,
                _local_time(version.created),
                _note(version.note),
                number == latest,
            )
            opened = st.query_params.get("version") == str(number)
            with st.container(horizontal=True, vertical_alignment="center"):
                if number > 1 and st.button(
                    visit.label("bench_hide_diff" if opened else "bench_show_diff"),
                    f"diff-{number}",
                    type="tertiary",
                ):
                    desk.go("versions", version="" if opened else str(number))
                back = number != latest and st.button(
                    visit.label("bench_go_back", version=number), f"back-{number}-from-{latest}"
                )
            if back:
                with desk.attempt():
                    done = rules.rollback(desk.user, pack, number, st.session_state.get(_SEEN, 0))
                    desk.go(
                        "versions",
                        say(
                            "bench_went_back" if done.changes else "bench_same_already",
                            to=number,
                            version=done.version.number,
                        ),
                    )
            if opened:
                show_changes(desk, rules.changes_in(desk.user, pack, number).changes)
    st.session_state[_SEEN] = latest
