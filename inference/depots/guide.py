"""A project with its rules compiled, and where the engine and the clustering put a set of figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...knowledge.depots.lookup import Members, Places
from ...knowledge.depots.project import Project
from ...knowledge.depots.results import ClassRule, with_ratios
from ...knowledge.depots.tables.columns import FIGURES, cells_of
from ...knowledge.depots.tables.gazetteer import Gazetteer
from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Reasoning
from ...knowledge.pack.model import Answers
from ...knowledge.wording import Text, listed
from ..advice.adviser import Adviser


@dataclass(frozen=True)
class Placing:
    """What the rules make of some figures."""

    reasoning: Reasoning
    #: The rule that fired, if any did.
    rule: ClassRule | None
    #: The rules that have fired or still could.
    possible: tuple[ClassRule, ...]


@dataclass(frozen=True, eq=False)
class Guide:
    """A project with its compiled rules and name indexes. It is safe to use from many threads."""

    project: Project
    adviser: Adviser
    gazetteer: Gazetteer | None

    @cached_property
    def members(self) -> Members:
        return Members(*(cells_of(self.project.members[key]).tolist() for key in ("id", "name", "locality")))

    @cached_property
    def places(self) -> Places:
        return Places(self.project, self.gazetteer)

    def offered(self, id_: str) -> Text:
        """A member's label among namesakes: with its region and size, since few know a depot's id."""
        project, row, tonnage = self.project, self.member(id_), self.project.result.tonnage
        size = project.shown(tonnage, row[tonnage]) if tonnage and row[tonnage] else None
        details = [row["name"], id_, row["region"] and project.place(row["region"]), size]
        return listed(dict.fromkeys(filter(None, details)), en=" · ", zh=" · ")

    def member(self, id_: str) -> dict[str, Value]:
        """A member's row, with None for blanks."""
        row = self.project.members.iloc[self.members.positions[id_]]
        cells = (cell.item() if isinstance(cell, np.generic) else cell for cell in cells_of(row))
        return dict(zip(self.project.members.columns, cells, strict=True))

    def figures_of(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The project's inputs among the values. A zero capacity is a blank here too."""
        columns = self.project.result.columns
        given = {id_: values[id_] for id_ in self.project.result.inputs if id_ in values}
        return {id_: None if columns[id_].positive and not value else value for id_, value in given.items()}

    def place(self, figures: Answers) -> Placing:
        """Runs the class rules on these figures."""
        pack, reasoning = self.adviser.pack, self.adviser.engine.run(figures)
        rules, fired = self.project.result.rules, {rule.id for rule in reasoning.fired}
        tests = {rule.id: pack.rules[rule.id].when for rule in rules}
        possible = (
            r for r in rules if (test := tests[r.id]) is None or test.evaluate(reasoning.values) is not False
        )
        return Placing(reasoning, next((rule for rule in rules if rule.id in fired), None), tuple(possible))

    def inputs_of(self, rule: ClassRule) -> list[str]:
        """The figures that a rule reads, with a ratio as its two parts."""
        ratios = self.project.result.ratios
        return [
            part for condition in rule.conditions for part in ratios.get(condition.column, [condition.column])
        ]

    def rows(self, figures: Answers, count: int = 1, **varied: np.ndarray) -> pd.DataFrame:
        """Rows with these figures but for those that are `varied`."""
        result = self.project.result
        columns = {}
        for id_ in result.inputs:
            numeric = result.columns[id_].role in FIGURES
            cells = varied.get(id_, np.full(count, figures.get(id_), dtype=float if numeric else object))
            columns[id_] = cells if numeric else pd.array(cells, dtype="string")
        return with_ratios(pd.DataFrame(columns), result.ratios)

    def nearest_tier(self, figures: Answers) -> int | None:
        """The class that the clustering would give these figures; None if too few are known."""
        scaling, rows = self.project.result.scaling, self.rows(figures)
        known = rows[list(scaling.weights)].notna().to_numpy()
        enough = known.all() or (scaling.covariance and known[:, : len(scaling.axes)].any())
        return int(self.project.nearest_tiers(rows)[0]) if enough else None
