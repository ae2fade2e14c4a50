"""A pack's versions: who published each and why, what it changed, and going back to one."""

from datetime import datetime, timedelta
from functools import partial

import streamlit as st

from ....knowledge.errors import Refusal
from ....knowledge.wording import Text, say
from ...actions import rollback, rules
from ...render.versions import note_in_words
from .context import Desk
from .differences import show_changes
from .paging import page_of

_SEEN = "versions-seen"


def _local_time(created: str) -> str:
    behind = timedelta(minutes=st.context.timezone_offset or 0)
    return f"{datetime.fromisoformat(created) - behind:%Y-%m-%d %H:%M}"


def _what_goes(desk: Desk, number: int) -> list[Text]:
    if lines := rollback.preview(desk.user, desk.work.pack, number):
        return lines
    raise Refusal(say("bench_same_already", to=number, version=desk.work.latest.number))


def show_versions(desk: Desk) -> None:
    visit, pack, latest = desk.visit, desk.work.pack, desk.work.latest.number
    for version in page_of(desk, "versions", rules.log(desk.user, pack), size=10):
        number = version.number
        with st.container(border=True, key=f"version-{number}"):
            visit.show(
                "workbench/editing.version",
                version,
                _local_time(version.created),
                note_in_words(version.note),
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
                back = number != latest and visit.confirmed(
                    say("bench_go_back", version=number),
                    say("bench_go_back_sure", version=number),
                    f"back-{number}",
                    partial(_what_goes, desk, number),
                )
            if back:
                with desk.visit.refusals_shown():
                    done = rollback.rollback(desk.user, pack, number, st.session_state.get(_SEEN, 0))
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
