"""Entering, correcting and removing the station's trials."""

from collections import defaultdict
from collections.abc import Mapping

import streamlit as st

from ....knowledge.catalogue.typed_trials import TypedTrial
from ....knowledge.editing.local_records import YIELD, TrialResult, items_in, results_of
from ....knowledge.language.types import NUMBER
from ....knowledge.pack.documents import Files
from ....knowledge.wording import Text, say
from ...actions import station
from ...actions.drafts import Workspace
from ...streamlit_internals.elements import inert
from ..context import PageContext
from .local_feedback import choose_at_once, finish, fresh

_TRIALS_SHOWN = 60


def show_trials(page: PageContext, work: Workspace) -> None:
    page.show("line", say("local_trials_hint"))
    at_once = choose_at_once(page)
    _show_form(page, at_once)
    published, drafted = _by_trial(work.published), _by_trial(work.files)
    trials = sorted(published.keys() | drafted.keys(), key=lambda trial: (-trial[0], trial[1]))
    page.show("heading", say("local_trials_title"), None if trials else say("local_none_yet"))
    for trial in trials[:_TRIALS_SHOWN]:
        _show_trial(page, published.get(trial, {}), drafted.get(trial, {}), at_once)
    if len(trials) > _TRIALS_SHOWN:
        page.show("line", say("and_more", count=len(trials) - _TRIALS_SHOWN))


def _by_trial(files: Files) -> dict[tuple[int, str], dict[str, TrialResult]]:
    trials = defaultdict[tuple[int, str], dict[str, TrialResult]](dict)
    for name, items in items_in(files).items():
        for result in results_of(items):
            trials[result.trial][name] = result
    return trials


def _show_form(page: PageContext, at_once: bool) -> None:
    def box(part: str, label: str | None = None) -> str:
        words = label or page.label(f"local_{part}")
        return st.text_input(words, key=fresh(f"local-{part}"), autocomplete="off")

    measures = {it.name.en: it.name for it in page.pack.scope.types.get(YIELD, NUMBER).measures}
    with st.container(border=True, key="local-trial"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            year, place = box("year"), box("place")
        unit = None
        if measures:
            label, key = page.label("local_yield_in"), fresh(f"local-unit-{page.language}")
            unit = st.pills(label, list(measures), format_func=lambda it: page.label(measures[it]), key=key)
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            check, yardstick = box("check"), box("yardstick")
        names = st.multiselect(
            page.label("local_tried"),
            page.pack.varieties.keys,
            key=fresh("local-tried"),
            placeholder=page.words("local_pick"),
            select_all=False,
        )
        with st.container(horizontal=True, key="local-yields"):
            harvests = [
                (name, box(f"yield-{name.encode().hex()}", page.label("local_yield_of", name=name)))
                for name in names
            ]
        if st.button(page.label("local_save"), key="local-save-trial", type="primary", width="stretch"):
            with page.refusals_shown():
                trial = TypedTrial(year, place, unit or "", check, yardstick, harvests)
                finish(
                    station.save_trial(page.user, page.pack.settings.name, trial, at_once=at_once), "record"
                )


def _show_trial(
    page: PageContext, published: Mapping[str, TrialResult], drafted: Mapping[str, TrialResult], at_once: bool
) -> None:
    results = {**published, **drafted}
    first = next(iter(results.values()))
    title = say("local_trial_of", year=first.year, place=first.place, count=len(results))
    with st.expander(inert(page.words(title)), expanded=published != drafted):
        for name, result in sorted(results.items(), key=lambda pair: -pair[1].gain):
            state: Text | None = None
            if published.get(name) != drafted.get(name):
                state = say("local_waiting" if name in drafted else "local_waiting_removal")
            key = f"local-remove-{f'{name}|{result.item}'.encode().hex()}"
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                page.show("local.record", name, result.words(page.pack), state)
                removing = name in drafted and page.confirmed(
                    say("local_remove"), say("local_remove_sure", name=name), key
                )
            if removing:
                with page.refusals_shown():
                    pack, now = page.pack.settings.name, at_once and state is None
                    outcome = station.remove_trial(
                        page.user, pack, str(result.year), result.place, [name], at_once=now
                    )
                    finish(outcome, "record")
