"""Finds values outside their range: a question's own answers, and cells such as one in the wrong unit."""

from collections.abc import Iterator
from dataclasses import replace

from ..editing.records import Records, fault_words, records_of
from ..editing.row_checks import RowFault, row_faults
from ..errors import Problem
from ..language.types import show
from ..pack.documents import Files
from ..pack.model import Pack
from ..wording import say
from .findings import CheckedPack, capped


def out_of_range(subject: CheckedPack) -> Iterator[Problem]:
    """An error for a question whose `assume` or `offer` lies outside its own range."""
    for id_, entry in subject.entries["questions"].items():
        question = subject.pack.questions[id_]
        for key, values in (("assume", [question.assume]), ("offer", question.offer)):
            if outside := [value for value in values if not question.allows(value)]:
                text = say("checker_out_of_range", key=key, value=show(question.type, outside[0]))
                yield entry.problem("out_of_range", text, key)


def unlikely_figures(subject: CheckedPack) -> list[Problem]:
    """A warning for each faulty row of the tables."""
    tables = records_of(subject.files, subject.entries).values()
    faults = ((records, fault) for records in tables for fault in row_faults(subject.pack, None, records))
    return capped(replace(_row_problem(*each), severity="warning") for each in faults)


def new_row_faults(pack: Pack, published: Files, files: Files) -> Iterator[Problem]:
    """An error for each faulty row that differs from the published version. `pack` is `files` loaded."""
    before = records_of(published)
    for name, records in records_of(files).items():
        yield from (_row_problem(records, fault) for fault in row_faults(pack, before.get(name), records))


def _row_problem(records: Records, fault: RowFault) -> Problem:
    header = fault.column.partition(".")[2]
    sheets = (sheet for sheet in records.sheets if header in sheet.header and fault.key in sheet.lines)
    sheet = next(sheets, records.sheets[0])
    return Problem(
        sheet.file, sheet.lines[fault.key], fault.key, "unlikely_figure", fault_words(records, fault)
    )
