"""Clusters a file in one step. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...knowledge.depots.project import CONFIDENCE, Project
from ...knowledge.depots.tables.columns import Role, Subject
from ...knowledge.depots.tables.reading import Reading, read_register
from ...knowledge.spreadsheets import Spreadsheet, write_csv, write_workbook
from ...knowledge.wording import verbatim
from ...miner.tiers.fitting import Progress, fit_project
from ...miner.tiers.members import Plan
from ...miner.tiers.settings import Choices, settings_for
from .rights import User
from .store import depot_packs


@dataclass(frozen=True, eq=False)
class Clustered:
    table: Spreadsheet
    reading: Reading
    project: Project

    def column(self, name: str) -> list[Any]:
        """A column of the members for each of the file's rows, with None for one that the filter left out."""
        members = self.project.members
        by_id = dict(zip(members["id"].tolist(), members[name].tolist(), strict=True))
        return list(map(by_id.get, self.reading.register.texts("id")))

    def written(self, *, excel: bool) -> bytes:
        """The file's rows as they were, with their classes, outlier flags and any confidence.

        A column of the same name from before is renamed.
        """
        flags = [flag if flag is None else int(flag) for flag in self.column("outlier")]
        added = {"cluster": self.column("tier"), "outlier": flags}
        if CONFIDENCE in self.project.members:
            added["confidence"] = self.column(CONFIDENCE)
        header = [
            f"{c.header} (earlier)" if c.header.lower() in added else c.header for c in self.table.columns
        ]
        header += added
        rows = zip(*(column.cells for column in self.table.columns), *added.values(), strict=True)
        return write_workbook({"clusters": (header, rows)}) if excel else write_csv(header, rows)


def cluster_table(
    user: User,
    table: Spreadsheet,
    subject: Subject | None,
    roles: Mapping[str, Role],
    choices: Choices,
    progress: Progress,
) -> Clustered:
    user.require("staff")
    packs = depot_packs()
    reading = read_register(table, subject, roles, ignored=choices.ignored, packs=packs)
    register = reading.without_copies()
    settings = settings_for(register, "file", table.file, choices)
    settings = settings.model_copy(update={"title": verbatim(table.file)})
    return Clustered(
        table, reading, fit_project(Plan(settings, register.layout, packs), register, None, "first", progress)
    )
