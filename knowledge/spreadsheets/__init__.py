"""Reads and writes tables as offices save them, binds their headers to targets, and reads their cells."""

from .cells import texts
from .figures import Numbers, numbers
from .reading import parse_spreadsheet, read_spreadsheet
from .spreadsheet import Column, Spreadsheet, bad_cell
from .writing import write_csv, write_workbook

__all__ = [
    "Column",
    "Numbers",
    "Spreadsheet",
    "bad_cell",
    "numbers",
    "parse_spreadsheet",
    "read_spreadsheet",
    "texts",
    "write_csv",
    "write_workbook",
]
