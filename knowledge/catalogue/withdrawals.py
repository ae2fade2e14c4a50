"""Records each variety's latest withdrawal or reinstatement beside the versions, so that none can lose it."""

import sqlite3
import time
from collections.abc import Mapping

from ..editing.local_records import header, varieties_in, with_edits, withdrawal_column, withdrawals
from ..pack.documents import Files
from ..pack.names import same_rows

#: In place of a year.
REINSTATED = ""


class Withdrawals:
    """A pack's recorded withdrawals in the store. Call whatever writes inside a transaction."""

    def __init__(self, connection: sqlite3.Connection, pack: str) -> None:
        self.connection, self.pack = connection, pack

    def years(self) -> dict[str, str]:
        """Each variety's year of withdrawal, or REINSTATED, with the oldest record first."""
        query = "SELECT variety, year FROM withdrawals WHERE pack = ? ORDER BY at"
        return dict(self.connection.execute(query, [self.pack]))

    def record(self, years: Mapping[str, str], at: float | None = None) -> None:
        """Records these years, each dated after the one that it replaces, even if the clock was put back."""
        self.connection.executemany(
            "INSERT INTO withdrawals VALUES (?, ?, ?, ?) ON CONFLICT (pack, variety) DO UPDATE "
            "SET year = excluded.year, at = max(excluded.at, at + 0.001) WHERE year != excluded.year",
            [(self.pack, name, year, at or time.time()) for name, year in years.items()],
        )

    def filled_in(self, files: Files) -> Files:
        """The files with every withdrawal that they lack."""
        return with_years(files, lacking(files, self.years()))

    def imposed_on(self, files: Files) -> Files:
        """Files from an earlier day, with today's withdrawals and reinstatements."""
        return with_years(files, _by_row(files, self.years()))


def lacking(files: Files, years: Mapping[str, str]) -> dict[str, str]:
    """Those of the withdrawals whose variety has a row in the files that does not show it."""
    held = withdrawals(files)
    return {name: year for name, year in _by_row(files, years).items() if year and name not in held}


def _by_row(files: Files, years: Mapping[str, str]) -> dict[str, str]:
    """The years by the files' own keys: a variety that was removed and added again may be spelt otherwise."""
    if not withdrawal_column(files):
        return {}
    records = varieties_in(files)
    return {row: years[name] for name, row in same_rows(records.spec, years, records.sheets[0].cells).items()}


def with_years(files: Files, years: Mapping[str, str]) -> Files:
    """The files with these varieties withdrawn or reinstated."""
    held, column = withdrawals(files), withdrawal_column(files)
    changed = {name: year for name, year in years.items() if year != held.get(name, REINSTATED)}
    if not (column and changed):
        return files
    return with_edits(files, {name: {header(column): year} for name, year in changed.items()})


def reinstated(before: Files, after: Files) -> dict[str, str]:
    """The varieties that are withdrawn in `before`, and in `after` have a row and are not."""
    if not withdrawal_column(after):
        return {}
    rows, held = varieties_in(after).sheets[0].cells, withdrawals(after)
    return {name: REINSTATED for name in withdrawals(before) if name in rows and name not in held}


def newly_withdrawn(before: Files, after: Files) -> dict[str, str]:
    """The varieties that have a row in `before`, and are withdrawn only in `after`."""
    years = withdrawals(after)
    return {name: years[name] for name in reinstated(after, before)}
