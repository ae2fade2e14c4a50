"""Turns the cells of one column into answers, or into faults and doubts that go with their rows.

A column of numbers or dates votes on what a cell alone leaves open, such as its decimal mark.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...knowledge.errors import Refusal
from ...knowledge.language.types import YES_NO, Measure, Value
from ...knowledge.pack.answers import (
    either_of,
    read_answer,
    show_answer,
    typed_quantity,
    unit_names,
    unit_size,
)
from ...knowledge.pack.model import Pack, Question
from ...knowledge.pack.words import senses_of, spelling_of, year_of
from ...knowledge.spreadsheets import Column
from ...knowledge.spreadsheets.cells import NO_NUMBER, CellReader, is_blank, ticked
from ...knowledge.spreadsheets.figures import decimal_mark
from ...knowledge.spreadsheets.spreadsheet import shortened
from ...knowledge.text.dates import Order, excel_day, last_day_of_third, read_date
from ...knowledge.wording import Text, listed, say
from .columns import ColumnUse
from .headers import listed_words, may_be_a_unit

_DEGREES = ("severe", "moderate", "slight")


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
        voters: dict[str, Order] = {
            cell: min(orders) for cell in set(cells) if len(orders := self._readings(cell)) == 1
        }
        self._orders: set[Order] = set(voters.values())
        # 28.04.2027 puts the day before the month, but does not show where the year of 27.5.10 is.
        if voters and not any("year" in written.orders for written in map(read_date, voters) if written):
            self._orders.add("year")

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
        readings = written.readings.items() if written and len(written.orders) > 1 else ()
        return {order: day for order, day in readings if self._question.allows(day)}


@dataclass(frozen=True)
class Cell:
    """An answer, or why the cell is none. A value of None is "I don't know"."""

    value: Value = None
    fault: Text | None = None
    #: How a cell that is not clear was taken.
    doubt: Text | None = None


def lacks_unit(pack: Pack, use: ColumnUse) -> bool:
    """Whether the column has numbers that cannot be read until their unit is given."""
    if use.unit or use.question is None:
        return False
    return any(is_bare(pack, use.question, cell) for cell in CellReader(use.column).filled)


def read_cells(pack: Pack, use: ColumnUse, question: Question) -> list[Cell | None]:
    """Each row's answer to the question, or None where nothing is said."""
    cells, label = CellReader(use.column), pack.label(question.id)
    dates = question.type.kind == "date" and DateColumn(pack, question, cells.filled)
    quantities = question.type.kind == "number" and NumberColumn(pack, question, use.column, use.unit)
    yes_no = replace(question, id="", type=YES_NO)  # with no id, none of the question's own words apply

    def value(cell: str) -> Value:
        if quantities:
            return quantities.read(cell)
        if use.ticks:
            said = _yes_or_no(pack, yes_no, cell)
            denied = () if question.type.kind == "choices" else use.ticks.denied
            return None if said is None else use.ticks.value if said else denied
        if question.type.kind == "yes_no":
            return _yes_or_no(pack, question, cell)
        if question.type.kind == "choices":
            return read_answer(pack, question, ";".join(cell.splitlines()))
        return dates.read(cell) if dates else read_answer(pack, question, cell)

    def read(cell: str) -> Cell | None:
        try:
            return Cell(value(cell))
        except Refusal as refusal:
            if is_blank(cell, NO_NUMBER):
                return None
            if use.ticks or question.type.kind == "yes_no":
                unticked = say("batch_tick_unclear", column=use.column.header, typed=shortened(cell))
                return _by_degree(pack, use, question, cell) or Cell(fault=unticked)
            if question.spec.type in ("choice", "choices"):
                return _off_the_list(pack, question, cell)
            if dates and (day := last_day_of_third(cell)) and question.allows(day):
                taken = show_answer(question, day)
                return Cell(day, doubt=say("batch_date_taken", label=label, typed=cell, taken=taken))
            return Cell(fault=refusal.text)

    return cells.read(read).values


def _yes_or_no(pack: Pack, question: Question, cell: str) -> Value:
    tick = ticked(cell)
    return read_answer(pack, question, cell) if tick is None else tick


def _by_degree(pack: Pack, use: ColumnUse, question: Question, cell: str) -> Cell | None:
    """Reads a degree, such as 严重 (severe), in place of yes or no. A list is only of what was bad."""
    degrees = (key for key in _DEGREES if spelling_of(cell) in listed_words(key))
    if year_of(pack, question.id) != "history" or not (degree := next(degrees, None)):
        return None
    if degree == "slight" and question.type.kind == "choices":
        return Cell(())
    doubt = None if degree == "severe" else say("batch_taken_as_yes", column=use.column.header, typed=cell)
    return Cell(use.ticks.value if use.ticks else True, doubt=doubt)


def _off_the_list(pack: Pack, question: Question, cell: str) -> Cell:
    """Reads a cell that is none of the question's options.

    A vague word counts as all that it may mean, or is left out where nothing would be assumed.
    """
    options = question.type.scale.options.values() if question.type.scale else ()
    label, choices = pack.label(question.id), listed(options, en=" / ", zh="／")
    parts = {"label": label, "typed": shortened(cell), "options": choices}
    senses = senses_of(pack).get(spelling_of(cell), ())
    vague = next((s for s in senses if s.question == question.id and s.strength == "vague"), None)
    if vague is None or question.assume is not None:
        return Cell(fault=say("batch_option_unknown", **parts))
    if isinstance(vague.value, tuple):
        taken = show_answer(question, vague.value)
        return Cell(vague.value, doubt=say("batch_vague_taken", taken=taken, **parts))
    return Cell(doubt=say("batch_vague_left_out", **parts))
