"""Turns a spreadsheet into a register: typed columns, one id for each row, and notes on what is amiss."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .. import spreadsheets
from ..errors import Refusal
from ..values import fold
from ..wording import Text, listed, say, verbatim
from .columns import FIGURES, SINGLE, Column, Layout, Register, Role, Subject, find_column, new_id
from .coordinates import degrees, split_pairs
from .counties import lies_in_jilin
from .positions import FAULTS, locate
from .roles import Evidence, find_roles, holds_depots

_ROWS_NAMED = 30


@dataclass(frozen=True)
class Remark:
    """Something amiss in some rows, by their numbers in the file."""

    kind: str
    rows: list[int]
    text: Text


@dataclass(frozen=True, eq=False)
class Reading:
    #: One row for each of the spreadsheet's, in its order.
    register: Register
    #: The rows that repeat an earlier one in every cell, id included.
    copies: np.ndarray
    remarks: list[Remark]


def _remark(kind: str, rows: Sequence[int], names: Iterable[str], **parts: object) -> Remark:
    shown = [say("aside", main=row, aside=name) for row, name in zip(rows[:_ROWS_NAMED], names, strict=False)]
    more = [say("and_more", count=len(rows) - _ROWS_NAMED)] if len(rows) > _ROWS_NAMED else []
    return Remark(kind, list(rows), say(f"rows_{kind}", rows=listed([*shown, *more]), **parts))


def read_register(
    table: spreadsheets.Spreadsheet,
    subject: Subject | None = None,
    roles: Mapping[str, Role] | None = None,
    earlier: Layout | None = None,
    ignored: Iterable[str] = (),
) -> Reading:
    """With no `subject`, the headers tell whether these are depots. `roles` overrule what is detected.

    Columns that `earlier` has keep their header, role and unit, however the file now spells them.
    Bad cells in `ignored` columns do no harm.
    """
    seen = [Evidence(column) for column in table.columns]
    subject = subject or ("depots" if holds_depots(seen) else "rows")
    pair = next((it for it in seen if it.says("position") and it.levels), None)
    if pair and not any(it.says("latitude") for it in seen if it is not pair):
        seen = [it for it in seen if it is not pair] + [Evidence(half) for half in split_pairs(pair.column)]
    plain = [_column(it, "other", ()) for it in seen]
    told = {plain.index(find_column(plain, typed)): role for typed, role in (roles or {}).items()}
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
        values[column.header] = _values(table, it, column)
    rows = pd.DataFrame(values)

    layout = Layout(columns=columns, subject=subject)
    if layout.of("id") is None:
        header = next(h for n in range(len(columns) + 1) if fold(h := "id" + "#" * n) not in map(fold, rows))
        key = Column(header=header, id=new_id(header, used), role="id", label=say("role_id"))
        key = earlier.key if earlier and earlier.key.header == header else key
        layout = Layout(
            columns=[key, *columns], subject=subject, id_source="name" if layout.of("name") else "row"
        )
        rows.insert(0, header, None)
    copies, remarks = _give_ids(layout, rows, table.rows)
    in_jilin = bool(earlier and earlier.in_jilin) or lies_in_jilin(Register(layout, rows))
    register = Register(layout.model_copy(update={"in_jilin": in_jilin}), rows)
    return Reading(register, copies, remarks + _faults(register, table.rows))


def _matched(seen: Sequence[Evidence], earlier: Sequence[Column]) -> dict[int, Column]:
    """The earlier column that each one is: by its header, or else by its name without the unit."""
    known: dict[int, Column] = {}
    for by_name in (False, True):
        for at, it in enumerate(seen):
            spelt = fold(it.column.name if by_name else it.column.header)
            for column in earlier:
                spellings = (column.label.en, column.label.zh) if by_name else (column.header,)
                if at not in known and spelt in map(fold, spellings) and column not in known.values():
                    known[at] = column
    return known


def _column(it: Evidence, role: Role, used: Iterable[str]) -> Column:
    header, figure = it.column.header, role in FIGURES
    return Column(
        header=header,
        id=new_id(header if header.isidentifier() else it.column.name, used),
        role=role,
        label=verbatim(it.column.name.replace("_", " ")),
        unit=verbatim(it.numbers.unit if figure else ""),
        unit_from_cells=figure and bool(it.numbers.unit) and it.column.name == header,
        positive=role == "size" or (role == "business" and it.is_capacity),
    )


def _values(table: spreadsheets.Spreadsheet, it: Evidence, column: Column) -> np.ndarray | pd.Series:
    if column.role in ("latitude", "longitude"):
        return degrees(it.column)
    if column.role not in FIGURES:
        return pd.Series(it.texts, dtype=object)
    if it.numbers.doubt:
        raise Refusal(it.numbers.doubt)
    if it.numbers.bad:
        raise spreadsheets.bad_cell(table, it.column, it.numbers.bad)
    unit, stored = it.numbers.unit, column.unit.zh
    factor = 1 if unit == stored or not len(it.known) else spreadsheets.unit_factor(unit, stored)
    if factor is None:
        units = {"unit": unit or say("none"), "stored": column.unit if stored else say("none")}
        raise Refusal(say("unit_differs", column=it.column.header, **units))
    if factor == 1:
        return it.numbers.values
    return np.array([float(f"{value:.12g}") for value in it.numbers.values * factor])


def _give_ids(layout: Layout, rows: pd.DataFrame, numbers: Sequence[int]) -> tuple[np.ndarray, list[Remark]]:
    """Fills in missing ids, and tells rows that share one apart. No row is lost but an exact copy."""
    header, register = layout.key.header, Register(layout, rows)
    ids, names = register.texts("id"), register.texts("name")
    places = register.texts("locality" if layout.of("locality") else "region")
    blank = [at for at, id_ in enumerate(ids) if id_ is None]
    uses = Counter(names[at] for at in blank)
    for at in blank:
        name, place = names[at], places[at]
        made = f"{name} ({place})" if name and place and uses[name] > 1 else name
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
        for at in group[1:]:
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
        _remark(kind, [numbers[at] for at in found], (ids[at] for at in found))
        for kind, found in amiss.items()
        if found
    ]


def _faults(register: Register, numbers: Sequence[int]) -> list[Remark]:
    layout, rows = register.layout, register.rows
    ids, lines, remarks = rows[layout.key.header].to_numpy(), np.array(numbers), []

    def note(kind: str, which: np.ndarray, **parts: object) -> None:
        if which.any():
            remarks.append(_remark(kind, lines[which].tolist(), ids[which], **parts))

    for column in layout.columns:
        if column.positive:
            note("without_capacity", rows[column.header].to_numpy() <= 0, column=column.header)
    places = locate(register)
    if layout.of("latitude") or layout.of("longitude") or places.lat.notna().any():
        for fault in FAULTS:
            note(fault, (places.position == fault).to_numpy())
    return remarks
