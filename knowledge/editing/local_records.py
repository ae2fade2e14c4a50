"""Reads and rewrites a station's own records in a pack's tables: sales, trial results and withdrawals.

A variety's trial results are the items of one cell, which rules read with `total`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..errors import Mistake, Refusal
from ..language.types import NUMBER, Type, read, show_with_units, spell
from ..pack.documents import Files, read_entries
from ..pack.model import Pack
from ..pack.tables import Sheet
from ..text.spelling import fold
from ..wording import Text, say
from .records import Cells, main_records, with_rows

#: For each variety, its new cells by header.
Edits = Mapping[str, Cells]


def header(column: str) -> str:
    return column.removeprefix("variety.")


def sheet_with(files: Files, column: str) -> Sheet | None:
    return next((sheet for sheet in main_records(files).sheets if header(column) in sheet.header), None)


def cells_under(files: Files, column: str) -> dict[str, str]:
    """The filled cells, but for those of a removed variety, whose row may linger in a joined table."""
    records = main_records(files)
    cells = records.column(header(column), records.keys)
    return {name: cell for name, cell in zip(records.keys, cells, strict=True) if cell}


def with_edits(files: Files, edits: Edits) -> dict[str, str]:
    """Writes new cells into the tables of varieties."""
    return with_rows(files, main_records(files), edits)


def withdrawal_column(files: Files) -> str | None:
    """The pack's `binding` column of years."""
    columns = read_entries(files)["columns"]
    binding = (name for name, entry in columns.items() if entry.spec.binding and entry.spec.type == "number")
    return next((name for name in binding if name.startswith("variety.") and sheet_with(files, name)), None)


def withdrawals(files: Files) -> dict[str, str]:
    """Each withdrawn variety's year."""
    column = withdrawal_column(files)
    return cells_under(files, column) if column else {}


def not_kept(pack: Pack, what: str) -> Refusal:
    """Words the refusal of a pack that has no columns for sales, trials or withdrawals."""
    return Refusal(say(f"local_no_{what}", pack=pack.settings.title))


TRIALS = "variety.station_trials"
#: Derived columns, whose unit and limits a new result is held to.
YIELD, GAIN = "variety.station_yield", "variety.station_gain_pct"
#: Derived columns that narrow YIELD's limits for each variety.
LEAST, MOST = "variety.station_yield_least", "variety.station_yield_most"


@dataclass(frozen=True, order=True)
class TrialResult:
    """One variety in one trial."""

    year: int
    place: str
    harvest: float
    #: What the check gave in the same trial or, if none is named, the trial's mean.
    yardstick: float
    check: str = ""

    @property
    def trial(self) -> tuple[int, str]:
        return self.year, fold(self.place)

    @property
    def gain(self) -> float:
        return round(100 * self.harvest / self.yardstick - 100, 1)

    @property
    def item(self) -> str:
        return "|".join(map(spell, (self.year, self.place, self.harvest, self.yardstick, self.check)))

    def words(self, pack: Pack) -> Text:
        return say(
            "local_result_below" if self.gain < 0 else "local_result_above",
            year=self.year,
            place=self.place,
            harvest=show_with_units(pack.scope.types.get(YIELD, NUMBER), self.harvest),
            gap=spell(abs(self.gain)),
            yardstick=say("local_the_check", name=self.check) if self.check else say("local_the_mean"),
        )


def read_result(item: str) -> TrialResult | None:
    """Reads one item of a cell of trials, or gives None if it was mistyped into the table."""
    try:
        year, place, harvest, yardstick, *check = (part.strip() for part in item.split("|"))
        result = TrialResult(
            int(year), place, read(NUMBER, harvest), read(NUMBER, yardstick), " ".join(check)
        )
    except (ValueError, Mistake):
        return None
    return result if result.yardstick > 0 else None


def results_of(items: Iterable[str]) -> list[TrialResult]:
    """Reads a variety's trial results, newest first."""
    return sorted(filter(None, map(read_result, items)), key=lambda result: (-result.year, result.place))


def items_in(files: Files) -> dict[str, tuple[str, ...]]:
    return {name: read(Type("choices"), cell) for name, cell in cells_under(files, TRIALS).items()}


def without_trial(items: Iterable[str], year: int, place: str) -> list[str]:
    return [item for item in items if _trial_of(item) != (year, fold(place))]


def merged_trials(*cells: str) -> str | None:
    """A cell as it was and as two people changed it, merged by trial. None if both changed one trial."""
    sides = [{_trial_of(item): item for item in read(Type("choices"), cell)} for cell in cells]
    items = []
    for trial in sides[1] | sides[2]:
        was, ours, theirs = (side.get(trial) for side in sides)
        if len({was, ours, theirs}) == 3:
            return None
        items.append(theirs if ours == was else ours)
    return ";".join(sorted(filter(None, items)))


def _trial_of(item: str) -> object:
    return result.trial if (result := read_result(item)) else item
