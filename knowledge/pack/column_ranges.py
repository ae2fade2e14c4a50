"""The range that a column gives for its figures."""

from collections.abc import Collection

from ..language.types import Value, show_with_units
from ..wording import Text, say
from .documents import Entries
from .model import Pack
from .schema import ColumnSpec


def limited_columns(entries: Entries, among: Collection[str]) -> dict[str, ColumnSpec]:
    return {
        name: spec
        for name, entry in entries["columns"].items()
        if name in among and ((spec := entry.spec).min, spec.max, spec.not_above) != (None, None, None)
    }


def unlikely(pack: Pack, name: str, spec: ColumnSpec, value: Value, other: Value) -> Text | None:
    """What is wrong with the figure, if anything. `other` is the same row's figure under `not_above`."""
    if not isinstance(value, float):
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
