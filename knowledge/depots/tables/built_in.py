"""The tables that need no import: the shipped samples, and a pack's catalogue of varieties."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

from ...pack.model import Pack
from ...pack.phrasing import stored_unit
from ...spreadsheets import parse_spreadsheet
from ...wording import Text, verbatim
from .columns import Column, DepotTable, Layout, Role, new_id
from .reading import read_depot_table

TEMPLATE = "jilin-made-up"
_FOLDER = files("grainsage.data").joinpath("depots")


def catalogue_table(pack: Pack) -> DepotTable:
    """A pack's varieties as a table to cluster: their key and name, and each labelled number or choice."""
    table = pack.varieties
    spec, columns, values = table.spec, list[Column](), {}
    named: dict[str | None, Role] = {spec.name: "name", spec.key: "id"}
    by_kind: dict[str, Role] = {"number": "figure", "choice": "category"}
    for name, cells in table.columns.items():
        header, type_ = name.partition(".")[2], pack.scope.types[name]
        if role := named.get(header) or (name in pack.labels and by_kind.get(type_.kind)):
            unit = stored_unit(type_) or verbatim("")
            options = dict(type_.scale.options) if type_.scale else {}
            id_ = new_id(header, (column.id for column in columns))
            columns.append(
                Column(header=header, id=id_, role=role, label=pack.label(name), unit=unit, options=options)
            )
            values[header] = pd.Series(cells, dtype=float if type_.kind == "number" else object)
    traits = [name.partition(".")[2] for name in pack.likeness if name in table.columns]
    layout = Layout(columns=columns, subject="varieties", public=True, traits=traits)
    return DepotTable(layout, pd.DataFrame(values))


@cache
def samples() -> dict[str, dict[str, Any]]:
    return YAML(typ="safe").load(_FOLDER.joinpath("samples.yaml").read_text(encoding="utf-8"))


def labelled(layout: Layout, name: str) -> Layout:
    """The layout with a sample's labels in both languages, for each column that has one of its headers."""
    labels = samples()[name]["columns"]
    columns = [Column.model_validate(c.model_dump() | labels.get(c.header, {})) for c in layout.columns]
    return layout.model_copy(update={"columns": columns})


def sample(name: str, packs: Sequence[Pack]) -> DepotTable:
    """A shipped table, read like any user's."""
    entry = samples()[name]
    table = parse_spreadsheet(_FOLDER.joinpath(entry["file"]).read_bytes(), entry["file"])
    depot_table = read_depot_table(table, "depots", packs=packs).depot_table
    marks = {key: Text(**entry[key]) for key in ("title", "credit") if key in entry}
    return DepotTable(
        labelled(depot_table.layout, name).model_copy(update={"public": True, **marks}), depot_table.rows
    )
