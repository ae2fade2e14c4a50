"""The rows of a project: those that pass its filter, with their places and the columns that it reads."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...knowledge.depots.project import TEXT_CELLS
from ...knowledge.depots.results import with_ratios
from ...knowledge.depots.settings import Indicator, Settings
from ...knowledge.depots.tables.columns import FIGURES, NUMBERS, Column, DepotTable, Layout, cells_of, new_id
from ...knowledge.depots.tables.gazetteer import Gazetteer, gazetteer_named
from ...knowledge.depots.tables.positions import locate
from ...knowledge.errors import Mistake, Refusal
from ...knowledge.language.expressions import Expression, Scope
from ...knowledge.language.syntax import in_ascii
from ...knowledge.language.types import NUMBER, TEXT, YES_NO
from ...knowledge.pack.model import Pack
from ...knowledge.pack.schema import DepotWeightSpec
from ...knowledge.wording import Text, listed, paragraph, say

_PLACING = ("id", "name", "region", "locality", "address", "latitude", "longitude")


@dataclass(frozen=True, eq=False)
class Plan:
    """A project's settings, applied to its table's columns."""

    settings: Settings
    layout: Layout
    #: The published packs that have a gazetteer or weights for depots, the front page's first.
    packs: Sequence[Pack]

    @cached_property
    def gazetteer(self) -> Gazetteer | None:
        return gazetteer_named(self.packs, self.layout.gazetteer)

    @cached_property
    def role_weights(self) -> Mapping[str, DepotWeightSpec]:
        """The default weights of depots: those of the pack that has their places, or else the first."""
        packs = [self.gazetteer.pack, *self.packs] if self.gazetteer else self.packs
        offered = (pack.depot_weights for pack in packs if pack.depot_weights)
        return next(offered, {}) if self.layout.subject == "depots" else {}

    @cached_property
    def stored(self) -> dict[str, Column]:
        """The table's columns that are clustered by or profiled."""
        by_id, settings = {column.id: column for column in self.layout.columns}, self.settings
        ids = [
            id_ for each in settings.indicators for id_ in (each.column, each.per) if id_
        ] + settings.describe
        if gone := [id_ for id_ in ids if id_ not in by_id]:
            raise Refusal(say("columns_gone", table=settings.table, columns=listed(gone)))
        ids += [column.id for column in (self.layout.of("size"),) if column]
        return {id_: by_id[id_] for id_ in ids}

    @cached_property
    def indicators(self) -> dict[str, Indicator]:
        found, used = {}, [column.id for column in self.layout.columns]
        for each in self.settings.indicators:
            found[new_id(f"{each.column} per {each.per}", [*used, *found]) if each.per else each.column] = (
                each
            )
        return found

    @cached_property
    def ratios(self) -> dict[str, tuple[str, str]]:
        return {id_: (each.column, each.per) for id_, each in self.indicators.items() if each.per}

    @cached_property
    def columns(self) -> dict[str, Column]:
        """The columns that the project reads, by id.

        The indicators first. Coordinates count as figures here, and places as categories.
        """
        columns = {
            id_: c
            if c.role in FIGURES
            else c.model_copy(update={"role": "figure" if c.role in NUMBERS else "category"})
            for id_, c in self.stored.items()
        }
        for id_, parts in self.ratios.items():
            top, bottom = (columns[part] for part in parts)
            pairs = ((top.unit[language], bottom.unit[language]) for language in ("en", "zh"))
            unit = Text(
                *(f"{above}/{below}" if above and below and above != below else "" for above, below in pairs)
            )
            label = listed([top.label, bottom.label], en=" ÷ ", zh="÷")
            columns[id_] = Column(
                header=f"{top.header}/{bottom.header}", id=id_, role="business", label=label, unit=unit
            )
        return {id_: columns[id_] for id_ in (*self.indicators, *columns)}

    @cached_property
    def _volumes(self) -> list[str]:
        """The indicators that are amounts of grain, with the capacity first."""
        return [c.id for role in ("size", "business") for c in self.stored.values() if c.role == role]

    @property
    def tonnage(self) -> str | None:
        return next(iter(self._volumes), None)

    @property
    def size(self) -> str | None:
        """The indicator that ranks the classes: the capacity, or failing that a volume."""
        return next((id_ for id_ in self._volumes if id_ in self.indicators), None)

    @cached_property
    def _spellings(self) -> dict[str, Column]:
        """What a filter may call each column."""
        columns = self.layout.columns
        names = [(name, c) for c in columns for name in (c.label.zh, c.label.en, c.header.lower(), c.header)]
        return {name: column for name, column in names if name.isidentifier()} | {c.id: c for c in columns}

    @cached_property
    def _filter(self) -> Expression | None:
        types = {name: NUMBER if column.role in NUMBERS else TEXT for name, column in self._spellings.items()}
        try:
            return (
                Scope(types, {}).parse(_as_expression(self.settings.filter), YES_NO)
                if self.settings.filter.strip()
                else None
            )
        except Mistake as mistake:
            names = listed(
                c.header if c.header.isidentifier() else c.id
                for c in self.layout.columns
                if c.role != "other"
            )
            raise Refusal(say("filter_unusable", cause=mistake.text, columns=names)) from None

    @cached_property
    def watched(self) -> list[Column]:
        """Every column of the table whose change matters."""
        filtered = [self._spellings[name] for name in self._filter.reads] if self._filter else []
        read = {column.id for column in (*self.stored.values(), *filtered)}
        return [column for column in self.layout.columns if column.role in _PLACING or column.id in read]

    def nothing_passes(self, rows: pd.DataFrame) -> Refusal:
        """Word the refusal of a filter that no row passes, with values that it could have named."""
        read = [self._spellings[name] for name in sorted(self._filter.reads)] if self._filter else []
        common = {c.header: rows[c.header].value_counts().index[:12] for c in read if c.role not in NUMBERS}
        hints = (
            say("filter_values", column=header, values=listed(map(str, values)))
            for header, values in common.items()
        )
        key = "filter_leaves_nothing" if len(rows) else "table_empty"
        return Refusal(say(key, filter=self.settings.filter, values=paragraph(hints)))

    def passes(self, rows: pd.DataFrame) -> np.ndarray:
        if (test := self._filter) is None:
            return np.ones(len(rows), dtype=bool)
        cells = {n: cells_of(rows[self._spellings[n].header]) for n in test.reads}
        found = (test.evaluate({name: cells[name][at] for name in cells}) is True for at in range(len(rows)))
        return np.fromiter(found, bool, len(rows))

    def members(self, depot_table: DepotTable, others: pd.DataFrame | None = None) -> pd.DataFrame:
        """Build the table of the rows that pass the filter, with their places.

        In the order of their ids. `others` are members that the depot table does not hold.
        """
        rows = depot_table.rows[self.passes(depot_table.rows)]
        depot_table = DepotTable(
            depot_table.layout, rows.sort_values(self.layout.key.header, ignore_index=True)
        )
        regions, localities = depot_table.texts("region"), depot_table.texts("locality")
        if self.gazetteer:
            counties = self.gazetteer.counties_of(depot_table)
            regions = [
                county.prefecture.zh if county and county.prefecture else own
                for county, own in zip(counties, regions, strict=True)
            ]
            localities = [
                own or (county and county.name.zh) for county, own in zip(counties, localities, strict=True)
            ]
        texts = {
            "id": depot_table.texts("id"),
            "name": depot_table.texts("name") if self.layout.of("name") else localities,
            "region": regions if self.layout.of("region") or self.gazetteer else localities,
            "locality": localities,
        }
        members: dict[Hashable, pd.Series] = {
            key: pd.Series(cells, dtype=TEXT_CELLS) for key, cells in texts.items()
        }
        members.update(locate(depot_table, self.gazetteer, others).astype({"position": TEXT_CELLS}).items())
        for id_, column in self.stored.items():
            cells = depot_table.rows[column.header]
            if column.role in ("size", "business"):
                cells = cells.where(cells > 0 if column.positive else cells >= 0)
            members[id_] = cells.astype(float if column.role in NUMBERS else TEXT_CELLS)
        return self.with_proper_names(with_ratios(pd.DataFrame(members), self.ratios))

    def with_proper_names(self, members: pd.DataFrame) -> pd.DataFrame:
        """Spell each county and prefecture one way. Earlier releases stored them as the cells had them."""
        return self.gazetteer.with_proper_names(members) if self.gazetteer else members


def _as_expression(condition: str) -> str:
    """A filter as the rule language has it, from one typed with “ ”, full-width signs, = or 5万."""
    parts = re.split(r"""("[^"]*"|'[^']*')""", in_ascii(condition))
    for at in range(0, len(parts), 2):
        parts[at] = re.sub(r"\b(\d+\.?\d*)万\b", r"\1e4", re.sub(r"(?<![<>=!])=(?!=)", "==", parts[at]))
    return "".join(parts)
