"""A pack's table of varieties, as a register."""

import pandas as pd

from ...pack.model import Pack
from ...pack.phrasing import stored_unit
from ...wording import verbatim
from .columns import Column, Layout, Register, Role, new_id


def register_of(pack: Pack) -> Register:
    """Its key and name, and every number or choice that has a label."""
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
    return Register(layout, pd.DataFrame(values))
