"""A column's numbers: their decimal mark, and the unit that each is in."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from ...knowledge.errors import Refusal
from ...knowledge.language.types import Measure, spell
from ...knowledge.pack.answers import measure_named, unit_names, unit_sizes
from ...knowledge.pack.model import Pack, Question
from ...knowledge.pack.words import spelling_of
from ...knowledge.spreadsheets import Column, numbers
from ...knowledge.text.numerals import NUMERAL
from ...knowledge.wording import say
from .headers import may_be_a_unit

_FIGURE = re.compile(r"(\d(?:[\d.,'’ ]*\d)?)\s*(\D.*)?")
_EITHER_MARK = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def is_bare(pack: Pack, question: Question, cell: str) -> bool:
    """Whether the cell has a number, and the question several units, and names none, known or not."""
    if len(question.type.measures) < 2 or not NUMERAL.search(text := spelling_of(cell[:100])):
        return False
    rest = NUMERAL.split(text)[-1].strip()
    other_unit = rest and (measure_named(pack, question, rest) or may_be_a_unit(pack, rest))
    return not other_unit and not any(word in text for word in unit_sizes(pack, question))


class Quantities:
    def __init__(self, pack: Pack, question: Question, column: Column, unit: Measure | None) -> None:
        self._pack, self._question, self._unit = pack, question, unit
        digits = list(dict.fromkeys(found[1] for found in _figures(column.cells) if found))
        read = numbers(replace(column, cells=digits, unit=""))
        self._values, self._doubt = dict(zip(digits, read.values.tolist(), strict=True)), read.doubt

    def spelt(self, cell: str) -> tuple[str, Measure | None]:
        """The cell with a plain decimal point, and the unit of a number that names none."""
        if self._unit is None and is_bare(self._pack, self._question, cell):
            label, units = self._pack.label(self._question.id), unit_names(self._question)
            raise Refusal(say("batch_unit_missing", label=label, typed=cell, units=units))
        (found,) = _figures([cell])
        if not found or math.isnan(value := self._values.get(found[1], math.nan)):
            return cell, self._unit
        if self._doubt and _EITHER_MARK.fullmatch(found[1]):
            raise Refusal(self._doubt)
        if not found[2]:
            return spell(value), self._unit
        return spell(value) + found[2], self._unit


def _figures(cells: Iterable[str]) -> list[re.Match[str] | None]:
    return [_FIGURE.fullmatch(unicodedata.normalize("NFKC", c)) if len(c) < 60 else None for c in cells]
