"""Reads a sheet's rows as sets of answers, one for each field."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from ...knowledge.errors import Refusal
from ...knowledge.language.types import Value
from ...knowledge.pack.answers import show_answer
from ...knowledge.pack.model import Answers, Pack, Question
from ...knowledge.spreadsheets import Spreadsheet
from ...knowledge.spreadsheets.cells import CellReader
from ...knowledge.wording import Text, listed, say
from .cells import Cell, lacks_unit, read_cells
from .columns import Use, guarding
from .places import place_of, township_elsewhere

MAX_FIELDS = 50_000
MAX_COLUMNS = 200
#: An area given in two units may differ by this share, for rounding.
_ROUNDING = 0.02


@dataclass(slots=True)
class Field:
    """One row's answers. With a fault it gets no advice; a doubt goes with its advice."""

    row: int
    answers: dict[str, Value] = field(default_factory=dict)
    faults: list[Text] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)
    #: A township that the pack does not have, so that the wider place stands for it.
    other_township: str = ""


def check_size(table: Spreadsheet) -> None:
    rows, columns = len(table.rows), len(table.columns)
    if rows > MAX_FIELDS or columns > MAX_COLUMNS:
        limits = {"max_rows": MAX_FIELDS, "max_columns": MAX_COLUMNS}
        raise Refusal(say("batch_too_large", file=table.file, rows=rows, columns=columns, **limits))


def lacks_place(pack: Pack, uses: list[Use]) -> bool:
    """Whether no column says where a field is. A township alone may be one that the pack does not have."""
    levels = {use.level for use in uses if use.question and use.question.id == pack.place_question}
    return pack.place_question is not None and None not in levels


def check_uses(pack: Pack, table: Spreadsheet, uses: list[Use], usual: Answers) -> None:
    """Refuses a sheet of which no row could be read."""
    headers = listed(column.header for column in table.columns)
    asked = {use.question.id for use in uses if use.question} | usual.keys()
    if (place := pack.place_question) and place not in asked:
        raise Refusal(
            say("batch_no_place", file=table.file, label=pack.label(place), id=place, headers=headers)
        )
    if not asked:
        labels = listed(map(pack.label, pack.questions))
        raise Refusal(say("batch_no_questions", file=table.file, headers=headers, labels=labels))
    for use in uses:
        if use.question and lacks_unit(pack, use):
            cells = filter(None, read_cells(pack, use, use.question))
            if all(cell.fault or cell.value is None for cell in cells):
                unit = use.question.type.measures[0].name
                raise Refusal(say("batch_unit_needed", column=use.column.header, unit=unit))


def read_fields(pack: Pack, table: Spreadsheet, uses: list[Use], usual: Answers) -> list[Field]:
    fields = [Field(row) for row in table.rows]
    place = pack.questions.get(pack.place_question or "")
    if place:
        _read_places(pack, place, [use for use in uses if use.question is place], usual, fields)
    for use in uses:
        if use.question and use.question is not place:
            for one, cell in zip(fields, read_cells(pack, use, use.question), strict=True):
                if cell:
                    _add(pack, one, use.question, cell)
        elif use.resembles:
            doubt = say("batch_row_unread", column=use.column.header, label=pack.label(use.resembles.id))
            for one, typed in zip(fields, CellReader(use.column).typed, strict=True):
                one.doubts += [doubt] if typed in use.doubted else []
    for one in fields:
        if one.row in table.shifted:
            one.faults, one.doubts = [table.shifted[one.row]], []
        one.answers |= {id_: value for id_, value in usual.items() if id_ not in one.answers}
        if place and one.answers.get(place.id) is None and not one.faults:
            one.faults.append(say("batch_row_no_place", label=pack.label(place.id)))
    return fields


def _add(pack: Pack, one: Field, question: Question, cell: Cell) -> None:
    """Adds a cell to a row's answers. Lists in several columns add up; other answers must agree."""
    earlier, value = one.answers.get(question.id), cell.value
    one.doubts += [cell.doubt] if cell.doubt else []
    if cell.fault:
        # Many farmers grew something that is not in the catalogue, which takes nothing from the advice.
        aside = question.id == pack.settings.substitutes_for and question.id not in guarding(pack)
        (one.doubts if aside else one.faults).append(cell.fault)
    elif earlier is None:
        one.answers[question.id] = value
    elif isinstance(earlier, tuple) and question.type.scale:
        one.answers[question.id] = question.type.scale.in_order(earlier + (value or ()))
    elif value is not None and not _agree(earlier, value):
        first, second = (show_answer(question, each) for each in (earlier, value))
        one.faults.append(say("batch_disagree", label=pack.label(question.id), first=first, second=second))


def _agree(first: Value, second: Value) -> bool:
    return math.isclose(first, second, rel_tol=_ROUNDING) if isinstance(first, float) else first == second


def _read_places(
    pack: Pack, question: Question, uses: list[Use], usual: Answers, fields: list[Field]
) -> None:
    def at(level: str | None) -> Iterator[tuple[str, ...]]:
        columns = [CellReader(use.column).typed for use in uses if use.level == level]
        return zip([""] * len(fields), *columns, strict=True)

    @cache
    def read(region: str, place: str, township: str) -> tuple[Cell, bool]:
        try:
            site, counted = place_of(pack, question, region, place, township)
        except Refusal as refusal:
            return Cell(fault=refusal.text), True
        doubt = None if counted else township_elsewhere(pack, question, site, township)
        return Cell(site, doubt=doubt), counted

    add = partial(_add, pack)
    for one, regions, places, townships in zip(fields, at("region"), at(None), at("township"), strict=True):
        region, township = (next(filter(None, cells), "") for cells in (regions, townships))
        for place in dict.fromkeys(filter(None, places)) or [usual.get(question.id) or ""]:
            if region or place or township:
                cell, counted = read(region, place, township)
                add(one, question, cell)
                one.other_township = "" if counted or cell.doubt else township
