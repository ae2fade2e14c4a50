"""Uploading a list of varieties or sites: the questions that it leaves open, and its preview."""

from functools import partial

import streamlit as st

from ....knowledge.catalogue.faults import BadCells
from ....knowledge.catalogue.headers import IGNORE
from ....knowledge.catalogue.quantities import UnclearUnit
from ....knowledge.catalogue.reading import Choices, column_names
from ....knowledge.catalogue.update import KINDS, main_records
from ....knowledge.spreadsheets import Spreadsheet
from ....knowledge.wording import say, verbatim
from ...actions import catalogue, depot_tables
from ...actions.catalogue import Preview
from ...actions.drafts import Workspace
from ...render import catalogue as words
from ..choices import radio, select
from ..context import PageContext
from ..upload import kept, upload_box

#: Each takes a box on the page. Later columns are set from the command line.
_COLUMNS_SHOWN = 60
_MODES = ("update", "clear", "replace")


def show_upload(page: PageContext, work: Workspace, kind: str) -> None:
    done = st.session_state.get("catalogue-done", 0)
    file = upload_box(page, f"list-{done}")
    if file is None:
        for slot in ("list-read", "list-preview", "list-units", "list-blanks"):
            st.session_state.pop(slot, None)
        return
    upload = f"{file.file_id}-{kind}"
    modes = {mode: say(f"catalogue_mode_{mode}") for mode in _MODES}
    mode = radio(page, say("catalogue_mode"), modes, f"mode-{upload}", "update")
    options = st.expander(page.label("upload_options"))
    sheet = options.text_input(page.label("upload_sheet"), key=f"sheet-{upload}").strip() or None
    read = partial(depot_tables.read_upload, page.user, file.getvalue(), file.name, sheet)
    table = kept("list-read", (upload, sheet), read)
    with options:
        columns = _columns(page, work, kind, table, upload)
    # What the file was found to leave open stays on the page, so that an answer can be changed.
    asked = kept("list-units", (upload, sheet, columns), dict[str, UnclearUnit])
    blanks = kept("list-blanks", (upload, sheet), dict[str, None])
    units = {header: _unit(page, question, upload) for header, question in asked.items()}
    if not all(units.values()):
        return
    choices = Choices(mode == "replace", mode == "clear", columns, units, _fill(page, blanks, upload))
    try:
        run = partial(catalogue.preview_import, page.user, work, kind, table, choices)
        preview = kept("list-preview", (upload, sheet, choices, work.latest.number, work.stamp), run)
    except UnclearUnit as question:
        if question.header in asked:
            raise
        asked[question.header] = question
        st.rerun()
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
        st.session_state["catalogue-done"] = done + 1
        st.session_state["catalogue-last"] = file.name, preview, work.stamp[0]
        page.tell(
            words.headline(preview), say("bench_saved" if page.user.may("engineer") else "bench_proposed")
        )


def _columns(
    page: PageContext, work: Workspace, kind: str, table: Spreadsheet, upload: str
) -> dict[str, str]:
    labels = {"": say("upload_automatic"), IGNORE: say("catalogue_ignore")}
    labels |= {name: page.pack.label(name) for name in column_names(main_records(work.files, KINDS[kind]))}
    chosen = {
        column.header: select(page, verbatim(column.header), labels, f"column-{i}-{upload}", "")
        for i, column in enumerate(table.columns[:_COLUMNS_SHOWN])
    }
    return {header: name for header, name in chosen.items() if name}


def _unit(page: PageContext, question: UnclearUnit, upload: str) -> str:
    units = {unit: words.unit_words(page.pack, unit) for unit in question.choices}
    return radio(page, question.question, units, f"unit-{upload}-{question.header}", "", horizontal=True)


def _fill(page: PageContext, blanks: dict[str, None], upload: str) -> dict[str, str]:
    chosen = {}
    for name in blanks:
        scale = page.pack.scope.types[name].scale
        labels = {"": say("catalogue_leave_blank"), **(scale.options if scale else {})}
        label = say("catalogue_fill", label=page.pack.label(name))
        chosen[name] = select(page, label, labels, f"fill-{name.partition('.')[2]}-{upload}", "")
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
