"""Reads a batch's column of numbers or of dates. The column votes on what a cell alone leaves open."""

from collections.abc import Iterable

from ...knowledge.errors import Refusal
from ...knowledge.language.types import Measure, Value
from ...knowledge.pack.answers import either_of, read_answer, typed_quantity, unit_names, unit_size
from ...knowledge.pack.model import Pack, Question
from ...knowledge.spreadsheets import Column
from ...knowledge.spreadsheets.figures import decimal_mark
from ...knowledge.text.dates import Order, excel_day, read_date
from ...knowledge.wording import say
from .headers import may_be_a_unit


def is_bare(pack: Pack, question: Question, cell: str) -> bool:
    """Whether the cell has a number, and the question several units, and names none, known or not."""
    if len(question.type.measures) < 2 or not (quantity := typed_quantity(pack, question, cell)):
        return False
    unit = quantity.unit
    return not unit or not (quantity.rest or unit_size(pack, question, unit) or may_be_a_unit(pack, unit))


class NumberColumn:
    """Reads 1,250 with the decimal mark that the column's other cells show, and a bare number in `unit`."""

    def __init__(self, pack: Pack, question: Question, column: Column, unit: Measure | None) -> None:
        self._pack, self._question, self._unit = pack, question, unit
        read = ((cell, typed_quantity(pack, question, cell)) for cell in dict.fromkeys(column.cells))
        self._figures = {cell: quantity for cell, quantity in read if quantity}
        self._mark, self._doubt = decimal_mark(column, self._figures)

    def read(self, cell: str) -> Value:
        pack, question, figure = self._pack, self._question, self._figures.get(cell)
        if self._unit is None and is_bare(pack, question, cell):
            label = pack.label(question.id)
            raise Refusal(say("batch_unit_missing", label=label, typed=cell, units=unit_names(question)))
        if self._doubt and figure and len(set(figure.readings.values())) > 1:
            raise Refusal(self._doubt)
        return read_answer(pack, question, cell, self._unit, self._mark)


class DateColumn:
    """Reads dates as Excel stores or shows them, and 5/6/2027 in the order that the other cells show."""

    def __init__(self, pack: Pack, question: Question, cells: Iterable[str]) -> None:
        self._pack, self._question = pack, question
        self._orders = {min(orders) for cell in set(cells) if len(orders := self._readings(cell)) == 1}

    def read(self, cell: str) -> Value:
        readings, written = self._readings(cell), read_date(cell)
        days = {readings[order] for order in self._orders & readings.keys()}
        if written and written.form == "figures" and cell.endswith((".1", ".2", ".3")):
            # A spreadsheet takes 5.10 for a number, and drops its zero.
            days = {day for each in (written, read_date(f"{cell}0")) if each for day in each.days()}
        if len(days) > 1:
            raise Refusal(either_of(self._pack, self._question, cell, days))
        return read_answer(self._pack, self._question, excel_day(cell) or min(days, default=cell))

    def _readings(self, cell: str) -> dict[Order, str]:
        """The cell in each order that gives a day within the question's range, if its order is open."""
        written = read_date(cell)
        readings = written.readings.items() if written and written.order_is_open else ()
        return {order: day for order, day in readings if self._question.allows(day)}
