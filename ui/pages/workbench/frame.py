"""The frame round the workbench's tabs."""

from ..visit import Visit


def show_workbench(visit: Visit) -> None:
    visit.user.require("staff")
