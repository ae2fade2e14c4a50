"""Turns a spreadsheet into a depot table: typed columns, an id for each row, and notes on what is amiss."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ... import spreadsheets
from ...errors import Refusal
from ...pack.model import Pack
from ...text.spelling import fold
from ...text.units import split_header, unit_factor
from ...wording import Text, say, some_of, verbatim
from .columns import FIGURES, MADE_UP, SINGLE, Column, DepotTable, Layout, Role, Subject, find_column, new_id
from .gazetteer import Gazetteer, best_gazetteer, gazetteer_named
from .positions import FAULTS, UNREADABLE, degrees, locate, split_pairs
from .roles import ColumnClues, find_roles, holds_depots

_ROWS_NAMED = 30


@dataclass(frozen=True)
class Remark:
    """Something that is amiss in some rows, which are given by their numbers in the file."""

    kind: str
    rows: list[int]
    text: Text


def remark_on(kind: str, rows: Sequence[int], names: Iterable[str], **parts: object) -> Remark:
    shown = [say("aside", main=row, aside=name) for row, name in zip(rows[:_ROWS_NAMED], names, strict=False)]
    return Remark(kind, list(rows), say(f"rows_{kind}", rows=some_of(shown, len(rows)), **parts))


def faults_in(table: DepotTable, numbers: Sequence[int], gazetteer: Gazetteer | None) -> list[Remark]:
    layout, rows = table.layout, table.rows
    ids, lines, remarks = rows[layout.key.header].to_numpy(), np.array(numbers), []

    def note(kind: str, which: np.ndarray, **parts: object) -> None:
        if which.any():
            remarks.append(remark_on(kind, lines[which].tolist(), ids[which], **parts))

    note("made_up", np.array([id_.startswith(MADE_UP) for id_ in ids]))
    for column in layout.columns:
        if column.positive:
            note("without_capacity", rows[column.header].to_numpy() <= 0, column=column.header)
        elif column.role == "business":
            note("negative", rows[column.header].to_numpy() < 0, column=column.header)
    places = locate(table, gazetteer)
    if layout.of("latitude") or layout.of("longitude") or places.lat.notna().any():
        for fault in FAULTS:
            note(fault, (places.position == fault).to_numpy())
    return remarks


def give_ids(layout: Layout, rows: pd.DataFrame, numbers: Sequence[int]) -> tuple[np.ndarray, list[Remark]]:
    """Fills in missing ids, and tells rows that share one apart. No row is lost but an exact copy."""
    header, table = layout.key.header, DepotTable(layout, rows)
    ids, names = table.texts("id"), table.texts("name")
    places = table.texts("locality" if layout.of("locality") else "region")
    blank = [at for at, id_ in enumerate(ids) if id_ is None]
    for at in blank:
        name, place = names[at], places[at]
        made = f"{name} ({place})" if name and place else name
        ids[at] = made or (str(at + 1) if len(blank) == len(ids) else f"row {numbers[at]}")
    rows[header] = pd.Series(ids, dtype=object)
    copies = rows.duplicated().to_numpy() if len(set(ids)) < len(ids) else np.zeros(len(ids), dtype=bool)

    sharing: dict[str, list[int]] = defaultdict(list)
    for at in np.flatnonzero(rows[header].duplicated(keep=False).to_numpy() & ~copies):
        sharing[ids[at]].append(int(at))
    taken, clashes = set(ids), []
    for id_, group in sharing.items():
        clashes += group if len(group) > 1 else []
        count = 1
        # By their cells, so that the order of the file does not decide which keeps the id.
        for at in sorted(group, key=lambda at: str(rows.iloc[at].tolist()))[1:]:
            while ids[at] in taken:
                count += 1
                ids[at] = f"{id_}#{count}"
            taken.add(ids[at])
    rows[header] = pd.Series(ids, dtype=object)
    amiss = {
        "without_id": blank if len(blank) < len(ids) else [],
        "copied": np.flatnonzero(copies).tolist(),
        "sharing_id": clashes,
    }
    return copies, [
        remark_on(kind, [numbers[at] for at in found], (ids[at] for at in found))
        for kind, found in amiss.items()
        if found
    ]


@dataclass(frozen=True, eq=False)
class Reading:
    """A depot table as it was read from a spreadsheet, with notes on its rows."""

    #: One row for each of the spreadsheet's, in its order.
    depot_table: DepotTable
    #: The rows that repeat an earlier one in every cell, id included.
    copies: np.ndarray
    remarks: list[Remark]

    def without_copies(self) -> DepotTable:
        return DepotTable(self.depot_table.layout, self.depot_table.rows[~self.copies])


def read_depot_table(
    table: spreadsheets.Spreadsheet,
    subject: Subject | None = None,
    roles: Mapping[str, Role] | None = None,
    earlier: Layout | None = None,
    ignored: Iterable[str] = (),
    *,
    packs: Sequence[Pack] = (),
) -> Reading:
    """Finds each column's role, reads its cells, and gives each row an id.

    With no `subject`, the headers tell whether these are depots. `roles` overrule what is detected.
    Columns that `earlier` has keep their header, role and unit, however the file now spells them.
    Bad cells in `ignored` columns do no harm. Places are looked up in the gazetteers of `packs`.
    """
    seen = [_with_unit_of_title(ColumnClues(column), table.units) for column in table.columns]
    seen = _with_pairs_split(seen, roles or {})
    subject = subject or ("depots" if holds_depots(seen) else "rows")
    plain = [_column(it, "other", ()) for it in seen]
    told: dict[int, Role] = {
        plain.index(find_column(plain, typed)): role for typed, role in (roles or {}).items()
    }
    if {"cluster", "outlier"} <= {column.header for column in plain}:  # as `grainsage cluster` wrote them
        for at, column in enumerate(plain):
            word, before = column.header.split()[0], plain[at - 1].header.split()[0]
            if word in ("cluster", "outlier") or (word, before) == ("confidence", "outlier"):
                told.setdefault(at, "other")
    for typed in ignored:
        with suppress(Refusal):  # it may be a ratio
            at = plain.index(find_column(plain, typed))
            if seen[at].numeric and (seen[at].numbers.bad or seen[at].numbers.doubt):
                told[at] = "other"
    known = _matched(seen, earlier.columns if earlier else [])
    kept: dict[int, Role] = {at: column.role for at, column in known.items() if column.role != "other"}
    kept = {at: role for at, role in kept.items() if not (role in SINGLE and role in told.values())}
    found = find_roles(seen, subject == "depots", kept | told)

    columns, values = list[Column](), {}
    used = {column.id for column in earlier.columns} if earlier else set()
    for at, (it, role) in enumerate(zip(seen, found, strict=True)):
        before = known.get(at)
        if earlier and not before and role in SINGLE and (held := earlier.of(role)):
            # A header may be spelt anew, but a second capacity is another figure.
            before = held if role != "size" and held not in known.values() else None
            role = role if before or at in told else "business" if role == "size" else "other"
        column = _column(it, role, used)
        if before:
            same = {"header": before.header, "id": before.id}
            column = before if before.role == role else column.model_copy(update=same)
        used.add(column.id)
        columns.append(column)
        values[column.header] = _values(table, it, column, depots=subject == "depots")
    rows = pd.DataFrame(values)

    layout = Layout(columns=columns, subject=subject)
    if layout.of("id") is None:
        header = next(
            h for n in range(len(columns) + 1) if fold(h := "id" + "#" * n) not in map(fold, values)
        )
        key = Column(header=header, id=new_id(header, used), role="id", label=say("role_id"))
        key = earlier.key if earlier and earlier.key.header == header else key
        placed = layout.of("locality") or layout.of("region")
        source = "row" if not layout.of("name") else "name_and_place" if placed else "name"
        layout = Layout(columns=[key, *columns], subject=subject, id_source=source)
        rows.insert(0, header, None)
    copies, remarks = give_ids(layout, rows, table.rows)
    gazetteer = best_gazetteer(packs, DepotTable(layout, rows)) or (earlier.gazetteer if earlier else None)
    depot_table = DepotTable(layout.model_copy(update={"gazetteer": gazetteer}), rows)
    remarks += faults_in(depot_table, table.rows, gazetteer_named(packs, gazetteer))
    for column in filter(None, (layout.of("latitude"), layout.of("longitude"))):
        rows[column.header] = rows[column.header].mask(rows[column.header] == UNREADABLE)
    return Reading(depot_table, copies, remarks)


def _with_pairs_split(seen: list[ColumnClues], roles: Mapping[str, Role]) -> list[ColumnClues]:
    """Splits one column of both coordinates into two."""
    given = set(map(fold, roles))
    for pair in (it for it in seen if it.says("position") and fold(it.column.header) not in given):
        others = [it for it in seen if it is not pair]
        if not any(it.says("latitude") for it in others) and (halves := split_pairs(pair.column)):
            return others + [ColumnClues(half) for half in halves]
    return seen


def _with_unit_of_title(it: ColumnClues, units: Sequence[str]) -> ColumnClues:
    """Gives a volume that names no unit that of a line above the header, such as 单位：吨 (unit: t)."""
    weights = [unit for unit in units if unit_factor(unit, "t")]
    volume = it.says("capacity", "business") and not it.says("site", "money")
    return (
        ColumnClues(replace(it.column, unit=weights[0]))
        if len(weights) == 1 and volume and not it.column.unit
        else it
    )


def _matched(seen: Sequence[ColumnClues], earlier: Sequence[Column]) -> dict[int, Column]:
    """The earlier column that each one is: by its header, or else by its name without the unit."""
    known: dict[int, Column] = {}
    by_header = {fold(column.header): column for column in earlier}
    by_name = {
        fold(name): column for column in reversed(earlier) for name in (column.label.en, column.label.zh)
    }
    for spellings, part in ((by_header, "header"), (by_name, "name")):
        for at, it in enumerate(seen):
            column = spellings.get(fold(getattr(it.column, part)))
            if column and at not in known and not any(column is taken for taken in known.values()):
                known[at] = column
    return known


def _column(it: ColumnClues, role: Role, used: Iterable[str]) -> Column:
    header, figure = it.column.header, role in FIGURES
    return Column(
        header=header,
        id=new_id(header if header.isidentifier() else it.column.name, used),
        role=role,
        label=verbatim(it.label.replace("_", " ")),
        unit=verbatim(it.numbers.unit if figure else ""),
        unit_from_cells=figure and bool(it.numbers.unit) and it.column.name == header,
        positive=role == "size" or (role == "business" and it.is_capacity),
    )


def _values(
    table: spreadsheets.Spreadsheet, it: ColumnClues, column: Column, *, depots: bool
) -> np.ndarray | pd.Series:
    if column.role in ("latitude", "longitude"):
        return degrees(it.column)
    if column.role in ("region", "locality") or (depots and column.role == "category"):
        return pd.Series(_spelt_alike(it.texts), dtype=object)
    if column.role not in FIGURES:
        return pd.Series(it.texts, dtype=object)
    if it.numbers.doubt:
        raise Refusal(it.numbers.doubt)
    if it.numbers.bad:
        raise spreadsheets.bad_cell(table, it.column, it.numbers.bad)
    unit, stored = it.numbers.unit, column.unit.zh
    # An earlier release may have stored this very header without knowing its unit, as with 萬噸 (10,000 t).
    same = unit in (stored, stored or split_header(column.header)[1])
    factor = 1 if same or not len(it.known) else unit_factor(unit, stored)
    if factor is None:
        units = {
            "unit": say("in_unit", unit=unit) if unit else say("in_no_unit"),
            "stored": say("in_unit", unit=column.unit) if stored else say("in_no_unit"),
        }
        raise Refusal(say("unit_differs", column=it.column.header, **units))
    if factor == 1:
        return it.numbers.values
    return np.array([float(f"{value:.12g}") for value in it.numbers.values * factor])


def _spelt_alike(cells: Sequence[str | None]) -> list[str | None]:
    """Gives each value its commonest spelling: SK, sk and ＳＫ are one value, as are 1 and 1.0."""
    counts = Counter(filter(None, cells))
    keys = {
        cell: re.sub(r"(?<=\d)\.0+$", "", unicodedata.normalize("NFKC", cell).casefold()) for cell in counts
    }
    commonest = {
        keys[cell]: cell for cell in sorted(counts, key=lambda cell: (counts[cell], -len(cell), cell))
    }
    return [cell and commonest[keys[cell]] for cell in cells]
