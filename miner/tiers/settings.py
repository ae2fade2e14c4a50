"""Makes a project's settings from what a user chose, with defaults for the rest."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from ...knowledge.depots.lookup import Members
from ...knowledge.depots.methods import CENTRED, LINKAGES, TUNABLE, USUAL_LINKAGE
from ...knowledge.depots.settings import Indicator, Settings
from ...knowledge.depots.tables.columns import FIGURES, Column, DepotTable, find_column
from ...knowledge.errors import Refusal
from ...knowledge.wording import listed, say
from .members import Plan

#: A category with more values than this is not profiled unless asked for.
_MOST_VALUES = 30
#: A depot's figure that fewer rows have than this only describes.
_LEAST_KNOWN = 0.3


@dataclass(frozen=True)
class Choices:
    """What a user chose for a project, with columns and rows as they were typed.

    An indicator is `COLUMN` or `COLUMN/COLUMN`, then maybe `=WEIGHT`.
    """

    indicators: Sequence[str] = ()
    added: Sequence[str] = ()
    ignored: Sequence[str] = ()
    describe: Sequence[str] = ()
    together: Sequence[Sequence[str]] | None = None
    apart: Sequence[Sequence[str]] | None = None
    #: A blank name brings the miner's own back.
    class_names: Mapping[int, str] = field(default_factory=dict)
    #: Fields of Tuning. None brings the default back.
    tuning: Mapping[str, Any] = field(default_factory=dict)
    #: The other fields of Settings. The method may also be `hierarchical`.
    plain: Mapping[str, Any] = field(default_factory=dict)


def groups_from(lines: Iterable[str]) -> list[list[str]]:
    """Read groups of ids or names: one on each line, with commas between them."""
    groups = ([part.strip() for part in re.split("[,，、;；]", line) if part.strip()] for line in lines)
    return [group for group in groups if group]


def default_columns(depot_table: DepotTable) -> tuple[list[Column], list[Column]]:
    """Pick the columns that decide the classes, and those that only describe them."""
    layout, rows = depot_table.layout, depot_table.rows
    usable = [c for c in layout.columns if c.role in (*FIGURES, "category") and rows[c.header].nunique() > 1]
    deciding = [column for column in usable if not layout.traits or column.header in layout.traits]
    if layout.subject == "depots":
        figures = [column for column in usable if column.role in FIGURES]
        deciding = [c for c in figures if rows[c.header].notna().mean() >= _LEAST_KNOWN] or figures or usable
    few = [c for c in usable if c.role in FIGURES or rows[c.header].nunique() <= _MOST_VALUES]
    return deciding, [column for column in few if column not in deciding and not layout.traits]


def _indicator(columns: Sequence[Column], typed: str) -> Indicator:
    def column(text: str) -> Column | None:
        try:
            return find_column(columns, text)
        except Refusal:
            return None

    text, weight = typed, None
    if not column(typed) and (found := re.fullmatch(r"(.+)[=＝](.*)", typed)):
        text = found[1]
        if not re.fullmatch(r" *\d*\.?\d+ *", found[2]) or not 0 < (weight := float(found[2])) <= 1000:
            raise Refusal(say("weight_unusable", typed=typed))
    parts = [column(text)]
    for slash in () if parts[0] else re.finditer("[/／÷]", text):  # a header may hold a slash of its own
        sides = text[: slash.start()], text[slash.end() :]
        parts = parts if all(parts) else list(map(column, sides))
    typed_parts = re.split("[/／÷]", text, maxsplit=1)
    named = list(filter(None, parts)) if all(parts) else [find_column(columns, part) for part in typed_parts]
    for part in named:
        if part.role not in FIGURES and len(named) > 1:
            raise Refusal(say("ratio_needs_figures", column=part.header))
        if part.role in ("id", "name", "address", "other"):
            raise Refusal(say("not_an_indicator", column=part.header, role=say(f"role_{part.role}")))
    return Indicator(column=named[0].id, per=named[1].id if len(named) > 1 else None, weight=weight)


def settings_for(
    depot_table: DepotTable, name: str, table: str, choices: Choices, earlier: Settings | None = None
) -> Settings:
    """Turn a user's choices into a project's settings.

    With `earlier`, what is not chosen anew stays as it was.
    """
    layout, depots = depot_table.layout, depot_table.layout.subject == "depots"
    fields: dict[str, Any]
    if earlier:
        fields, indicators, describe = earlier.model_dump(), earlier.indicators, earlier.describe
    else:
        deciding, describing = default_columns(depot_table)
        fields = {"scaling": "log" if depots else "auto", "outliers": "cap" if depots else "flag"}
        indicators, describe = [Indicator(column=c.id) for c in deciding], [c.id for c in describing]

    def read(typed: Sequence[str]) -> list[Indicator]:
        return [_indicator(layout.columns, text) for text in typed]

    ignored = {
        (each.column, each.per) for each in (_ignored(layout.columns, text) for text in choices.ignored)
    }
    chosen = {(i.column, i.per): i for i in (*(read(choices.indicators) or indicators), *read(choices.added))}
    indicators = [indicator for key, indicator in chosen.items() if key not in ignored]
    describe = [each.column for each in read(choices.describe)] or describe
    present = {column.id for column in layout.columns}
    describe = [id_ for id_ in describe if id_ in present and (id_, None) not in ignored | chosen.keys()]
    if not indicators:
        raise Refusal(say("no_indicators"))
    fields |= {"name": name, "table": table, "indicators": indicators, "describe": describe, **choices.plain}
    fields["columns_seen"] = sorted(present)
    names = {**fields.get("class_names", {}), **choices.class_names}
    fields["class_names"] = {number: " ".join(name.split()) for number, name in names.items() if name.strip()}
    members = Members(depot_table.texts("id"), depot_table.texts("name"))
    for key, groups in (("together", choices.together), ("apart", choices.apart)):
        if groups is not None:
            fields[key] = [list(dict.fromkeys(map(members.find, group))) for group in groups]
            if any(len(group) < 2 for group in fields[key]):
                raise Refusal(say("constraint_needs_two"))
    try:
        settings = Settings.model_validate(fields | _method_fields(fields, choices))
    except ValidationError as error:
        fault = error.errors()[0]
        key, value = fault["loc"][0], fault["input"]
        if key == "tuning":
            key, hint = say(f"setting_{fault['loc'][1]}"), say(f"hint_{fault['loc'][1]}")
            raise Refusal(say("tuning_unusable", key=key, value=value, hint=hint)) from None
        raise Refusal(say("setting_unusable", key=say(f"setting_{key}"), value=value)) from None
    method = settings.settled(layout.subject)[0]
    if method not in LINKAGES and settings.distance != "euclidean":
        raise Refusal(say("needs_euclidean", method=method, distance=settings.distance))
    if method not in CENTRED and settings.constrained:
        raise Refusal(say("constraints_need_centres", method=method))
    _check_constrained_rows_take_part(depot_table, settings, choices)
    return settings


def _method_fields(fields: Mapping[str, Any], choices: Choices) -> dict[str, Any]:
    """Settle the method and its tuning.

    A method that was not just named gives way to the distance. Another method's tuning is dropped.
    """
    method, euclidean = fields.get("method", "auto"), fields.get("distance", "euclidean") == "euclidean"
    if method == "hierarchical":
        method = "ward" if euclidean else USUAL_LINKAGE
    elif not euclidean and "method" not in choices.plain and method not in ("auto", *LINKAGES):
        method = USUAL_LINKAGE
    own = TUNABLE.get(method, ())
    for key in (key for key, value in choices.tuning.items() if value is not None and key not in own):
        takers = listed((name for name, keys in TUNABLE.items() if key in keys), en=" or ", zh=" 或 ")
        raise Refusal(say("tuning_misplaced", key=say(f"setting_{key}"), takers=takers, method=method))
    tuning = {**fields.get("tuning", {}), **choices.tuning}
    return {"method": method, "tuning": {key: tuning.get(key) for key in own}}


def _ignored(columns: Sequence[Column], typed: str) -> Indicator:
    """Find a column or ratio to ignore.

    Any column may be ignored, whether or not it could be an indicator.
    """
    try:
        return Indicator(column=find_column(columns, typed).id)
    except Refusal:
        return _indicator(columns, typed)


def _check_constrained_rows_take_part(depot_table: DepotTable, settings: Settings, choices: Choices) -> None:
    groups = [*(settings.together if choices.together else ()), *(settings.apart if choices.apart else ())]
    key = depot_table.layout.key.header
    rows = depot_table.rows[depot_table.rows[key].isin([id_ for group in groups for id_ in group])]
    if (outside := rows[key][~Plan(settings, depot_table.layout, ()).passes(rows)]).size:
        raise Refusal(say("constraint_filtered_out", id=outside.iloc[0]))
