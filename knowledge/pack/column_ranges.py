"""Checks a figure against the range that its column declares, and for a likely wrong unit."""

from ..errors import Refusal
from ..language.types import Value, show_with_units, spell
from ..text.units import has_thousandfold
from ..wording import Text, say
from .model import Pack
from .schema import ColumnSpec


def range_fault(
    pack: Pack, name: str, value: Value, other: Value = None, spec: ColumnSpec | None = None
) -> Text | None:
    """Says how a figure is out of range, if it is.

    `other` is the same row's figure under `not_above`. `spec` has limits in place of the column's own.
    """
    if not isinstance(value, float) or (spec := spec or pack.columns.get(name)) is None:
        return None
    if spec.min is not None and value < spec.min:
        key, limit = "figure_below", spec.min
    elif spec.max is not None and value > spec.max:
        key, limit = "figure_above", spec.max
    elif isinstance(other, float) and value > other:
        return say("figure_above_other", label=pack.label(name), other=pack.label(spec.not_above or ""))
    elif isinstance(other, float) and value > other - spec.gap:
        gap = show_with_units(pack.scope.types[name], spec.gap)
        return say("load_too_close", label=pack.label(name), other=pack.label(spec.not_above or ""), gap=gap)
    else:
        return None
    value, limit = (show_with_units(pack.scope.types[name], each) for each in (value, limit))
    return say(key, label=pack.label(name), value=value, limit=limit)


def check_figure(pack: Pack, name: str, value: float) -> None:
    """Refuses a figure outside the column's `min` and `max`."""
    if fault := range_fault(pack, name, value):
        raise Refusal(fault)


def wrong_unit(pack: Pack, name: str, value: float) -> Text | None:
    """A doubt about a fraction that would fit a column of whole units a thousandfold.

    An elevation of 0.6 is more likely in kilometres than in metres.
    """
    measures, highest = pack.scope.types[name].measures, pack.columns[name].max
    if value.is_integer() or highest is None or not 0 < value * 1000 <= highest:
        return None
    if len(measures) != 1 or measures[0].digits or not has_thousandfold(measures[0].name.en):
        return None
    return say("figure_unit_slip", label=pack.label(name), value=spell(value), unit=measures[0].name)
