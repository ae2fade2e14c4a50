"""Clusters a file in one step. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...knowledge.projects.project import Project
from ...knowledge.registers.columns import Role, Subject
from ...knowledge.registers.reading import Reading, read_register
from ...knowledge.spreadsheets import Spreadsheet, write_csv, write_workbook
from ...miner.projects.choices import Choices, settings_for
from ...miner.projects.fitting import Progress, fit_project
from ...miner.projects.members import Plan
from .rights import User

_ADDED = ("cluster", "outlier")


@dataclass(frozen=True, eq=False)
class Clustered:
    table: Spreadsheet
    reading: Reading
    project: Project

    def labels(self) -> list[tuple[int, bool] | tuple[None, None]]:
        """The class and outlier flag of each of the file's rows; None for one that the filter left out."""
        members = self.project.members
        found = zip(members["tier"].tolist(), members["outlier"].tolist(), strict=True)
        by_id = dict(zip(members["id"].tolist(), found, strict=True))
        return [by_id.get(id_, (None, None)) for id_ in self.reading.register.texts("id")]

    def written(self, *, excel: bool) -> bytes:
        """The file's rows as they were, with two more columns.

        Any of the same name from before is renamed.
        """
        header = [
            f"{c.header} (earlier)" if c.header.lower() in _ADDED else c.header for c in self.table.columns
        ]
        cells = zip(*(column.cells for column in self.table.columns), strict=True)
        rows = (
            [*row, tier, None if flag is None else int(flag)]
            for row, (tier, flag) in zip(cells, self.labels(), strict=True)
        )
        return (
            write_workbook({"clusters": ([*header, *_ADDED], rows)})
            if excel
            else write_csv([*header, *_ADDED], rows)
        )


def cluster_table(
    user: User,
    table: Spreadsheet,
    subject: Subject | None,
    roles: Mapping[str, Role],
    choices: Choices,
    progress: Progress,
) -> Clustered:
    user.require("staff")
    reading = read_register(table, subject, roles, ignored=choices.ignored)
    register = reading.without_copies()
    settings = settings_for(register, "file", table.file, choices)
    return Clustered(
        table, reading, fit_project(Plan(settings, register.layout), register, None, "first", progress)
    )
