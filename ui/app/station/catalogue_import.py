"""Uploading a list of varieties or sites: the questions that it leaves open, and its preview."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from ....knowledge.catalogue.faults import BadCells
from ....knowledge.catalogue.headers import IGNORE
from ....knowledge.catalogue.reading import Choices, column_names
from ....knowledge.catalogue.update import KINDS, main_records
from ....knowledge.wording import say
from ...actions import catalogue
from ...actions.catalogue import Preview
from ...actions.drafts import Workspace
from ...render import catalogue as words
from ..choices import radio, select
from ..context import PageContext
from ..upload import Upload

_MODES = ("update", "clear", "replace")


def show_import(page: PageContext, work: Workspace, kind: str, upload: Upload) -> None:
    modes = {mode: say(f"catalogue_mode_{mode}") for mode in _MODES}
    mode = radio(page, say("catalogue_mode"), modes, upload.key(f"mode-{kind}"), "update")
    table = upload.table()
    labels = {IGNORE: say("catalogue_ignore")}
    labels |= {name: page.pack.label(name) for name in column_names(main_records(work.files, KINDS[kind]))}
    columns = upload.chosen_columns(f"column-{kind}", table, labels)
    questions, blanks = st.container(), upload.kept("blanks", kind, dict[str, None])
    fill = _fill(page, upload, blanks)

    def previewed(units: Mapping[str, str]) -> Preview:
        choices = Choices(mode == "replace", mode == "clear", columns, units, fill)
        run = partial(catalogue.preview_import, page.user, work, kind, table, choices)
        return upload.kept("preview", (kind, choices, work.latest.number, work.stamp), run)

    try:
        with questions:
            in_words = partial(words.unit_words, page.pack)
            preview = upload.with_answers(f"unit-{kind}", columns, previewed, in_words)
    except BadCells as bad:
        page.show("warnings", [*bad.lines[:-1], say("catalogue_refused")])
        return
    lacking = [bar.blank[0] for bar in preview.bars if len(bar.blank) == 1 and bar.blank[0] not in blanks]
    if lacking := [
        name for name in lacking if name in page.pack.columns and page.pack.scope.types[name].scale
    ]:
        blanks |= dict.fromkeys(lacking)
        st.rerun()
    show_preview(page, preview)
    label = page.label("catalogue_propose")
    if preview.update.difference and st.button(label, "propose", type="primary", width="stretch"):
        catalogue.propose(page.user, work, preview)
        upload.finish()
        st.session_state["catalogue-last"] = upload.name, preview, work.stamp[0]
        page.tell(
            words.headline(preview), say("bench_saved" if page.user.may("engineer") else "bench_proposed")
        )


def _fill(page: PageContext, upload: Upload, blanks: dict[str, None]) -> dict[str, str]:
    """Offers a value for each column whose blanks would keep rows out of all advice."""
    chosen = {}
    for name in blanks:
        scale = page.pack.scope.types[name].scale
        labels = {"": say("catalogue_leave_blank"), **(scale.options if scale else {})}
        label = say("catalogue_fill", label=page.pack.label(name))
        chosen[name] = select(page, label, labels, upload.key(f"fill-{name.partition('.')[2]}"), "")
    return {name: option for name, option in chosen.items() if option}


def show_preview(page: PageContext, preview: Preview) -> None:
    with st.container(key=f"preview-{'import' if preview.update.sources else 'undo'}"):
        page.show("heading", say("preview_title"), say("preview_unsaved"))
        page.show("subheading", words.headline(preview))
        broken = [say("load_case", id=id_, fault=why) for id_, why in preview.cases_broken.items()]
        page.show("warnings", [*broken, *([say("catalogue_blocked")] if broken else [])])
        page.show("warnings", words.bar_lines(preview))
        page.show("catalogue.rows", list(words.row_sections(preview)))
        if remarks := words.remarks(preview, cases_follow=page.user.may("engineer")):
            page.show("points", say("catalogue_remarks"), remarks)
        if sources := words.source_lines(preview):
            page.show("points", say("preview_columns"), sources)
