"""Reads a trial, or the year of a withdrawal, as it is typed."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from ..editing.local_records import GAIN, LEAST, MOST, YIELD, TrialResult
from ..errors import Refusal
from ..language.expressions import Values
from ..language.types import NUMBER
from ..pack.column_ranges import check_figure, range_fault
from ..pack.model import Pack
from ..pack.names import find_variety
from ..spreadsheets.cells import visible
from ..spreadsheets.spreadsheet import shortened
from ..text.quantities import read_quantity
from ..text.units import unit_factor
from ..wording import Text, listed, paragraph, say

MAX_NAME = 40
_FIRST_YEAR = 1950


@dataclass(frozen=True)
class TypedTrial:
    year: str
    place: str
    #: That of the yields which name none.
    unit: str
    #: The check's name; blank if `yardstick` is the trial's mean.
    check: str
    yardstick: str
    #: Each variety's name and yield.
    harvests: Sequence[tuple[str, str]]


def read_year(typed: str, ahead: int = 0) -> int:
    """A year up to `ahead` years from now."""
    text, last = unicodedata.normalize("NFKC", typed).strip().removesuffix("年"), date.today().year + ahead
    if not (re.fullmatch(r"[0-9]{4}", text) and _FIRST_YEAR <= int(text) <= last):
        raise Refusal(say("local_year_unclear", typed=shortened(typed), first=_FIRST_YEAR, last=last))
    return int(text)


def _name(typed: str) -> str:
    name = " ".join(visible(typed).split())
    if len(name) > MAX_NAME or re.search("[|;]", name) or not name.isprintable():
        raise Refusal(say("local_name_unfit", typed=shortened(typed), limit=MAX_NAME))
    return name


def _check_yield(pack: Pack, variety: Values, harvest: float, figure: float) -> None:
    """Refuses an unlikely yield, and names the units in which the typed `figure` would be likely."""
    if (spec := pack.columns.get(YIELD)) is None:
        return
    own = {
        end: variety.get(column) for end, column in (("min", LEAST), ("max", MOST)) if column in pack.columns
    }
    spec = spec.model_copy(update={end: limit for end, limit in own.items() if limit is not None})
    if fault := range_fault(pack, YIELD, harvest, spec=spec):
        measures = pack.scope.types[YIELD].measures
        units = [m.name for m in measures if not range_fault(pack, YIELD, figure / m.factor, spec=spec)]
        hint = [say("local_likely_unit", units=listed(units, en=" or ", zh="或"))] if units else []
        raise Refusal(paragraph([fault, *hint]))


def _harvest(pack: Pack, variety: Values, typed: str, unit: str) -> float:
    """A typed yield in the unit that the pack stores."""
    measures = pack.scope.types.get(YIELD, NUMBER).measures
    quantity = read_quantity(typed)
    if quantity is None or quantity.rest or (figure := quantity.sole_number) is None:
        raise Refusal(say("local_yield_unclear", typed=shortened(typed)))
    harvest, own_unit = figure, quantity.unit
    if measures:
        factor = unit_factor((own_unit or unit).strip(), measures[0].name.en)
        if factor is None:
            raise Refusal(
                say("local_yield_unit", typed=shortened(typed), units=listed(m.name for m in measures))
            )
        harvest *= factor / measures[0].factor
    if round(harvest, 2) <= 0 or (own_unit and not measures):
        raise Refusal(say("local_yield_unclear", typed=shortened(typed)))
    _check_yield(pack, variety, round(harvest, 2), figure)
    return round(harvest, 2)


def _yardstick(pack: Pack, variety: Values, typed: TypedTrial) -> float:
    try:
        return _harvest(pack, variety, typed.yardstick, typed.unit)
    except Refusal as refusal:
        raise Refusal(say("labelled", label=say("local_yardstick"), value=refusal.text)) from None


def read_trial(pack: Pack, typed: TypedTrial, values_of: Callable[[str], Values]) -> dict[str, TrialResult]:
    """Each variety's result. `values_of` gives its derived columns. One refusal names every bad yield."""
    year, place, check = read_year(typed.year), _name(typed.place), _name(typed.check)
    for given, key in (
        (place, "place"),
        (typed.yardstick.strip(), "yardstick"),
        (typed.harvests, "varieties"),
    ):
        if not given:
            raise Refusal(say(f"local_trial_needs_{key}"))
    _yardstick(pack, {}, typed)
    results, faults = dict[str, TrialResult](), list[Text]()
    for typed_name, harvest in typed.harvests:
        variety = values_of(name := find_variety(pack, typed_name))
        try:
            own = _harvest(pack, variety, harvest, typed.unit)
            result = TrialResult(year, place, own, _yardstick(pack, variety, typed), check)
            check_figure(pack, GAIN, result.gain)
            if results.setdefault(name, result) != result:
                raise Refusal(say("local_two_yields"))
        except Refusal as refusal:
            faults.append(say("labelled", label=name, value=refusal.text))
    if faults:
        raise Refusal(listed(faults, en="\n", zh="\n"))
    return results
