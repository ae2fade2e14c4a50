"""Works out where an imported variety is approved from its own cells, in the words of the crop's notices.

A value that the user fills in for all rows never outranks what a row's own cells show.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from ..editing.records import MAX_CELL, Records, cell_of
from ..errors import Mistake
from ..language.types import TEXT, Value, read
from ..notices.areas import AreaCell, read_area
from ..notices.identity import NATIONAL, issuer_of
from ..notices.passages import tidied
from ..notices.phrasebook import Phrasebook, options_in, phrasebook
from ..notices.reading import places_of
from ..pack.column_ranges import range_fault
from ..pack.documents import NOTICES_FILE
from ..pack.model import Pack
from ..spreadsheets import Column
from ..wording import say
from .cells import Faults, Values


def phrasebook_for(pack: Pack, records: Records) -> Phrasebook | None:
    """Gives the pack's notice patterns, if it has any and the table has the columns that they fill."""
    if records.spec.of != "variety" or NOTICES_FILE not in pack.attachments:
        return None
    book = phrasebook(pack)
    return book if book.approval_columns <= records.columns.keys() else None


def read_areas(pack: Pack, book: Phrasebook, column: Column, found: Values) -> dict[int, AreaCell]:
    """What each cell of the zones' column says. Prose that is read in full stops being a fault of `found`."""
    words, places = book.area, places_of(pack)
    names = {key: f"variety.{header}" for key, header in words.columns.items()}
    provinces = pack.scope.types[names["provinces"]].scale
    home = provinces.options[words.home].zh if provinces and words.home in provinces.options else ""

    @cache
    def prose(cell: str) -> AreaCell | Mistake:
        try:
            area = read_area(cell, book, places, home)
            values = {k: read(pack.scope.types[names[k]], cell_of(v)) for k, v in area.values.items()}
        except Mistake as mistake:
            return mistake
        fault = range_fault(pack, names["heat"], values.get("heat"))
        return Mistake("limit", fault) if fault else AreaCell(values, area.barred)

    areas, named = dict[int, AreaCell](), AreaCell({"fit": words.fits["named"]})
    for index, (cell, zones) in enumerate(zip(column.cells, found.values, strict=True)):
        if index in found.faults and len(cell) <= MAX_CELL and not cell.isascii():
            if isinstance(area := prose(cell), Mistake):
                found.faults[index] = area.text
            else:
                areas[index], found.values[index] = area, area.values.get("zones")
                del found.faults[index]
        elif _at_home(book, zones or ()) and (cell.isascii() or words.provinces[words.home].search(cell)):
            areas[index] = named
    return areas


def _at_home(book: Phrasebook, zones: tuple[str, ...]) -> bool:
    """Whether one of the zones is of the pack's own province."""
    return any(zone in book.area.home_zones or zone in book.area.class_zones.values() for zone in zones)


@dataclass(frozen=True)
class RowApprovals:
    """Amends an import's `edits`, by header and then by key, with what each row's other cells show."""

    pack: Pack
    book: Phrasebook
    records: Records
    rows: Mapping[str, int]
    #: As in the file's reading.
    values: Mapping[str, list[Value]]
    fill: Mapping[str, Value]
    edits: dict[str, dict[str, str]]

    def amend(self, areas: Mapping[int, AreaCell], faults: Faults) -> tuple[list[str], list[str]]:
        """Amends the edits. Gives the rows whose approval was worked out, and those spared a fill."""
        stored, columns = self.records.every_column(self.rows), self.book.area.columns
        texts = [h for h, name in self.records.columns.items() if self.pack.scope.types[name] == TEXT]
        derived, spared = list[str](), list[str]()
        for position, (key, index) in enumerate(self.rows.items()):
            row = _Row(self, key, index, lambda header, at=position: stored[header][at])
            area = areas.get(index) or AreaCell({})
            self._add_limits(row, area)
            given, outside = row.given(columns["fit"]), self.book.area.fits["outside"]
            if area.barred and given not in (None, outside):
                faults.add(index, f"variety.{columns['zones']}", say("load_area_bars"))
            if area.barred or not row.own(columns["fit"]):
                fit = outside if area.barred else self._fit(row, area, texts)
                if fit and row.put(columns["fit"], fit):
                    derived.append(key)
            if self.fill and self._keep_from_fill(row):
                spared.append(key)
        return derived, spared

    def _add_limits(self, row: "_Row", area: AreaCell) -> None:
        """Adds the provinces, exclusions and heat of the area's prose to what the file's own columns say."""
        for kind in ("provinces", "excluded", "heat"):
            header, value = self.book.area.columns[kind], area.values.get(kind)
            if value is None:
                continue
            if given := row.given(header):
                value = (*given, *value) if isinstance(value, tuple) else max(given, value)
            row.put(header, value)

    def _fit(self, row: "_Row", area: AreaCell, texts: list[str]) -> str | None:
        """Whether the row is approved here, by its numbers, notes and zones; None if they do not say.

        As in a notice, another province's approval reaches here only by a registration.
        """
        words, identity, fits = self.book.area, self.book.identity, self.book.area.fits
        numbers = tidied(f"{row.own(identity.columns['number'])};{row.own(identity.columns['registration'])}")
        issuers = {issuer_of(found["issuer"], self.book) for found in identity.number.finditer(numbers)}
        if words.home in issuers or identity.registration.search(numbers):
            return fits["named"]
        issuers |= {issuer_of(found["issuer"], self.book) for found in identity.issuer.finditer(numbers)}
        foreign = issuers and issuers.isdisjoint({NATIONAL, words.home})
        if foreign or words.denial.search(";".join(map(row.own, texts))):
            return fits["outside"]
        if (fit := area.values.get("fit")) is None:
            zones, provinces = (
                tuple(filter(None, row.own(words.columns[kind]).split(";")))
                for kind in ("zones", "provinces")
            )
            if words.home in provinces or (not provinces and (not zones or _at_home(self.book, zones))):
                return None
            national = not provinces and any(zone in words.national_zones for zone in zones)
            fit = fits["implied" if national else "outside"]
        # A zone that covers part of the province contradicts nothing that the user may know.
        return None if fit == fits["implied"] and row.filled(words.columns["fit"]) else fit

    def _keep_from_fill(self, row: "_Row") -> bool:
        """Takes back a use that the name belies, and an area where the row is approved elsewhere."""
        columns, use = self.book.area.columns, self.book.use
        belied = []
        if row.filled(use.column) and {*options_in(use.options, row.key)} - {row.now(use.column)}:
            belied.append(use.column)
        if row.own(columns["fit"]) == self.book.area.fits["outside"]:
            belied += filter(row.filled, (columns["zones"], columns["provinces"]))
        for header in belied:
            row.put(header, None)
        return bool(belied) or row.overruled


class _Row:
    """One row during an import: its cells as given in the file, as filled in, and as they now stand."""

    def __init__(self, cells: RowApprovals, key: str, index: int, stored: Callable[[str], str]) -> None:
        self._cells, self.key, self._index, self._stored = cells, key, index, stored
        self._shown: set[str] = set()
        #: Whether a filled cell gave way to another value.
        self.overruled = False

    def given(self, header: str) -> Value:
        values = self._cells.values.get(f"variety.{header}")
        return values[self._index] if values else None

    def now(self, header: str) -> str:
        return self._cells.edits.get(header, {}).get(self.key, self._stored(header))

    def filled(self, header: str) -> bool:
        cells = self._cells
        unstated = (
            f"variety.{header}" in cells.fill and header not in self._shown and self.given(header) is None
        )
        return unstated and self.key in cells.edits.get(header, ())

    def own(self, header: str) -> str:
        return "" if self.filled(header) else self.now(header)

    def put(self, header: str, value: Value) -> bool:
        """Sets a cell, and says whether that changes the stored one."""
        type_, edits = (
            self._cells.pack.scope.types[f"variety.{header}"],
            self._cells.edits.setdefault(header, {}),
        )
        value = None if value is None else read(type_, cell_of(value))
        cell, stored = "" if value is None else cell_of(value), self._stored(header)
        self.overruled |= self.filled(header) and cell != self.now(header)
        self._shown.add(header)
        edits.pop(self.key, None)
        if changes := (read(type_, stored) if stored else None) != value:
            edits[self.key] = cell
        return changes
