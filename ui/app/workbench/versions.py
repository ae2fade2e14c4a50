"""A pack's versions: who published each and why, what it changed, and going back to one."""

from datetime import datetime, timedelta
from functools import partial

import streamlit as st

from ....knowledge.errors import Refusal
from ....knowledge.store.notes import note_text
from ....knowledge.wording import Text, say
from ...actions import rules
from .context import WorkbenchContext, page_of
from .differences import show_changes

_SEEN = "versions-seen"


def _local_time(created: str) -> str:
    behind = timedelta(minutes=st.context.timezone_offset or 0)
    return f"{datetime.fromisoformat(created) - behind:%Y-%m-%d %H:%M}"


def _what_goes(workbench: WorkbenchContext, number: int) -> list[Text]:
    if lines := rules.preview_rollback(workbench.user, workbench.work.pack, number):
        return lines
    raise Refusal(say("bench_same_already", to=number, version=workbench.work.latest.number))


def show_versions(workbench: WorkbenchContext) -> None:
    page, pack, latest = workbench.page, workbench.work.pack, workbench.work.latest.number
    for version in page_of(workbench, "versions", rules.log(workbench.user, pack), size=10):
        number = version.number
        with st.container(border=True, key=f"version-{number}"):
            page.show(
                "workbench/editing.version",
                version,
                _local_time(version.created),
                note_text(version.note),
                number == latest,
            )
            opened = st.query_params.get("version") == str(number)
            with st.container(horizontal=True, vertical_alignment="center"):
                if number > 1 and st.button(
                    page.label("bench_hide_diff" if opened else "bench_show_diff"),
                    f"diff-{number}",
                    type="tertiary",
                ):
                    workbench.go("versions", version="" if opened else str(number))
                back = number != latest and page.confirmed(
                    say("bench_go_back", version=number),
                    say("bench_go_back_sure", version=number),
                    f"back-{number}",
                    partial(_what_goes, workbench, number),
                )
            if back:
                with workbench.page.refusals_shown():
                    done = rules.rollback(workbench.user, pack, number, st.session_state.get(_SEEN, 0))
                    workbench.go(
                        "versions",
                        say(
                            "bench_went_back" if done.changes else "bench_same_already",
                            to=number,
                            version=done.version.number,
                        ),
                    )
            if opened:
                show_changes(workbench, rules.changes_in(workbench.user, pack, number).changes)
    st.session_state[_SEEN] = latest
