"""Brings a file's figures into the unit that a pack's column is stored in. An unclear unit is asked about."""

import math
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..errors import Refusal
from ..pack.model import Pack
from ..pack.schema import CellSpec
from ..spreadsheets import Column, Spreadsheet
from ..spreadsheets.cells import visible
from ..spreadsheets.figures import decimal_mark, parse_figure
from ..spreadsheets.spreadsheet import OpenQuestion
from ..text.quantities import Quantity, normalised, read_quantity
from ..text.spelling import fold
from ..text.units import parse_unit, readings_of, split_multiple, split_rate, unit_factor
from ..wording import Text, listed, say

#: What a workbook stores for a cell that it shows as a percentage.
_SHARE = "100%"


class UnclearUnit(OpenQuestion):
    """Asks which unit a column is in. One of `choices` answers it."""

    def __init__(self, file: str, header: str, example: str, choices: Sequence[str]) -> None:
        in_words = {unit: unit_in_words(unit) for unit in choices}
        question = say("load_which_unit", column=header, value=example)
        options = listed(
            say("aside", main=unit, aside=words) if words.zh != unit else unit
            for unit, words in in_words.items()
        )
        parts = {"file": file, "question": question, "column": header, "first": choices[0]}
        super().__init__(say("load_unit_unclear", choices=options, **parts), header, question, in_words)


def unit_in_words(unit: str) -> Text:
    if unit in ("%", _SHARE):
        return say("load_as_percent" if unit == "%" else "load_as_share")
    top, _, per = unit.partition("/")
    return say("load_small_shang", unit=top) if per in readings_of("shang")[1:] else Text(unit, unit)


class _Unit(NamedTuple):
    """A rate in parts: 万株/公顷 (10,000 plants per ha) is 10,000, 株 and 公顷. Any part may be missing."""

    multiple: int = 1
    top: str = ""
    per: str = ""

    def __str__(self) -> str:
        return f"{self.top}/{self.per}".removesuffix("/")

    def completed(self, other: "_Unit") -> "_Unit":
        """With its missing parts from `other`. A 垧 (shang) gives way to the area that it was said to be."""
        stated = self.top or self.multiple > 1
        per = other.per if not self.per or (_is_shang(self.per) and other.per) else self.per
        return _Unit(self.multiple if stated else other.multiple, self.top or other.top, per)


def _is_shang(word: str) -> bool:
    return bool((unit := parse_unit(word)) and unit.kind == "shang")


def _stored_as(pack: Pack, name: str) -> dict[str, float]:
    """Each spelling of a unit that the pack gives the column, with the stored number's factor to it."""
    measures = sorted(pack.scope.types[name].measures, key=lambda measure: measure.factor != 1)
    own = dict.fromkeys(pack.cell_words.get(name, CellSpec()).stored_in, 1.0)
    return own | {word: m.factor for m in measures for word in (m.name.en, m.name.zh, *m.words)}


def is_rate(pack: Pack, name: str) -> bool:
    return any((unit := parse_unit(word)) and unit.per == "area" for word in _stored_as(pack, name))


class Quantities:
    """Reads the cells of one column. A cell's own unit outranks the header's, and that the title's."""

    def __init__(
        self, pack: Pack, name: str, table: Spreadsheet, column: Column, cells: Collection[str], unit: str
    ) -> None:
        """`cells` are the distinct ones that are not blank. `unit` is the user's word on it, if any."""
        self._table, self._column, self._answer = table, column, unit
        self._stored, self._rate = _stored_as(pack, name), is_rate(pack, name)
        self._own = self._parts(next(iter(self._stored), ""))
        spec, measures = pack.cell_words.get(name, CellSpec()), pack.scope.types[name].measures
        offered = spec.units or [measure.name.zh for measure in measures if len(measures) > 1]
        self._offered = list(map(self._parts, offered))
        words = [*spec.fillers, *(word for word in self._stored if not parse_unit(word))]
        self._fillers = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))), re.I)
        self._figures = {cell: figure for cell in cells if (figure := self._figure(cell))}
        self._mark, doubt = decimal_mark(column, self._figures)
        if doubt:
            raise Refusal(doubt)
        self._factors: dict[tuple[int, str], float | None] = {}
        #: The header is the column's own id, as in an export.
        self._as_stored = fold(column.header) == fold(name.partition(".")[2]) and not unit
        self.unit = self._own if self._as_stored else self._column_unit()

    @property
    def stated(self) -> str:
        """The unit of a bare number; empty if each cell must complete it."""
        unit = self.unit
        whole = unit.top and bool(unit.per) == bool(self._own.per) and not _is_shang(unit.per)
        return f"{unit.multiple if unit.multiple > 1 else ''} {unit}".strip() if whole else ""

    def value(self, cell: str) -> float | None:
        """The cell in the stored unit; None if it is no number, or its unit does not convert."""
        if (figure := self._figures.get(cell)) is None:
            return None
        if (written := (figure.multiple, figure.unit)) not in self._factors:
            self._factors[written] = self._factor(self._full_unit(figure, cell))
        number = figure.value(self._mark) * (self._factors[written] or math.nan)
        return float(f"{number:.12g}") if math.isfinite(number) else None

    def is_bare(self, cell: str) -> bool:
        """Whether the cell is a number with no unit of its own."""
        return cell in self._figures and not self._figures[cell].unit

    def _figure(self, cell: str) -> Quantity | None:
        """The column is known to hold numbers, so they may be in words, and amid the pack's fillers."""
        if figure := parse_figure(cell):
            return figure
        figure = read_quantity(self._fillers.sub("", normalised(visible(cell))))
        return figure if figure and figure.is_simple else None

    def _parts(self, text: str) -> _Unit:
        top, per = split_rate(text)
        if self._rate and not per and (_is_shang(top) or unit_factor(top, "ha")):  # as in 保苗/公顷
            top, per = "", top
        return _Unit(*split_multiple(top), per)

    def _column_unit(self) -> _Unit:
        unit = self._parts(self._column.unit)
        if self._answer:
            answer = self._parts(self._answer)
            stated = zip(unit[1:], answer[1:], strict=True)
            agrees = all(not a or not b or _is_shang(a) or unit_factor(a, b) == 1 for a, b in stated)
            if not agrees or self._factor(unit.completed(answer).completed(self._own)) is None:
                raise Refusal(say("load_unit_unfit", column=self._column.header, unit=self._answer))
            return unit.completed(answer)._replace(multiple=max(unit.multiple, answer.multiple))
        titles = map(self._parts, self._table.units)
        if len(suiting := [each for each in titles if self._factor(each.completed(self._own))]) == 1:
            unit = unit.completed(suiting[0]) if not (unit.per and suiting[0].per) else unit
        if not self._offered:
            self._check_shares(unit)
            return unit.completed(self._own)
        written = [self._parts(text) for text in {figure.unit for figure in self._figures.values()}]
        tops, pers = {each.top for each in written} - {""}, {each.per for each in written} - {""}
        agreed = _Unit(1, tops.pop() if len(tops) == 1 else "", pers.pop() if len(pers) == 1 else "")
        return unit._replace(top=unit.top or agreed.top, per=unit.per or agreed.per)

    def _check_shares(self, unit: _Unit) -> None:
        """Asks whether small figures are shares: a workbook stores 2.5% as 0.025, and so may a program."""
        bare = {cell: f.value(self._mark) for cell, f in self._figures.items() if not f.unit}
        if self._own.top == "%" and (self._table.workbook or not unit.top):
            example = max(bare, key=lambda cell: abs(bare[cell]), default="")
            if example and 0 < abs(bare[example]) < 1:
                raise UnclearUnit(self._table.file, self._column.header, example, ["%", _SHARE])

    def _full_unit(self, figure: Quantity, cell: str) -> _Unit:
        written = self._parts(figure.unit)._replace(multiple=figure.multiple)
        unit = written.completed(self.unit)
        if _is_shang(written.per) and not self._answer:
            unit = unit._replace(per=written.per)
        tops = [unit.top] if unit.top else [each.top for each in self._offered]
        pers = (
            readings_of("shang")
            if _is_shang(unit.per)
            else [unit.per]
            if unit.per
            else [u.per for u in self._offered]
        )
        whole = (unit._replace(top=top, per=per) for per in pers or [""] for top in tops)
        if len(choices := [each for each in dict.fromkeys(whole) if self._factor(each)]) > 1:
            raise UnclearUnit(self._table.file, self._column.header, cell, list(map(str, choices)))
        return choices[0] if choices else unit

    def _factor(self, unit: _Unit) -> float | None:
        """The factor from this unit to the stored one."""
        if not str(unit):
            return unit.multiple
        parted = re.fullmatch(r"(\d+)(\D+)", unit.per)
        count, text = (int(parted[1]), f"{unit.top}/{parted[2]}") if parted else (1, str(unit))
        for word, factor in self._stored.items():
            if count and (found := 1 if fold(word) == fold(text) else unit_factor(text, word)):
                return found * unit.multiple / count / factor
        return None
