"""Runs a batch: reads a sheet's fields, and advises on each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...knowledge.pack.model import Pack
from ...knowledge.spreadsheets import Spreadsheet
from ...knowledge.wording import Text
from ..advice.adviser import Adviser
from .advising import Advice, BatchAdviser
from .columns import Choices, ColumnUse, column_uses
from .fields import Field, Remarks, check_size, check_uses, read_fields
from .totals import Total, add_up

Status = Literal["ok", "check", "none", "bad"]
#: Told how many fields are done, and of how many.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class FieldOutcome:
    """A field with its advice."""

    field: Field
    #: None for a row that cannot be read.
    advice: Advice | None

    @property
    def alerts(self) -> list[Text]:
        return [*self.field.faults, *self.field.doubts, *(self.advice.alerts if self.advice else ())]

    @property
    def status(self) -> Status:
        if self.advice is None:
            return "bad"
        return "none" if not self.advice.shortlist else "check" if self.alerts else "ok"


@dataclass(frozen=True)
class Batch:
    """A finished batch: the sheet, how it was read, and each field's advice."""

    pack: Pack
    version: int
    table: Spreadsheet
    choices: Choices
    uses: list[ColumnUse]
    outcomes: list[FieldOutcome]

    @cached_property
    def counts(self) -> Counter[Status]:
        return Counter(outcome.status for outcome in self.outcomes)

    @cached_property
    def totals(self) -> list[Total]:
        return add_up(self.pack, ((o.field.row, o.advice.planted) for o in self.outcomes if o.advice))

    def rows_with(self, *statuses: Status) -> list[int]:
        return [outcome.field.row for outcome in self.outcomes if outcome.status in statuses]


def checked_uses(pack: Pack, table: Spreadsheet, choices: Choices) -> list[ColumnUse]:
    """What is made of each column. A sheet that is too large, or of which no row can be read, is refused."""
    check_size(table)
    uses = column_uses(pack, table, choices)
    check_uses(pack, table, uses, choices.usual)
    return uses


def run_batch(adviser: Adviser, table: Spreadsheet, choices: Choices, top: int, progress: Progress) -> Batch:
    pack, advising, outcomes = adviser.pack, BatchAdviser(adviser, top), []
    uses = checked_uses(pack, table, choices)
    fields = read_fields(pack, table, uses, choices.usual)
    remarks = Remarks(pack, uses)
    for done, one in enumerate(fields, 1):
        one.doubts += () if one.faults else remarks.doubts(done - 1, one.answers)
        outcomes.append(FieldOutcome(one, None if one.faults else advising.advice(one.answers)))
        progress(done, len(fields))
    return Batch(pack, adviser.version, table, choices, uses, outcomes)
