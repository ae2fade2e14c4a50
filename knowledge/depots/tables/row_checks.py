"""Gives each row of a depot table an id of its own, and notes what is amiss in the rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...wording import Text, say, some_of
from .columns import MADE_UP, DepotTable, Layout
from .gazetteer import Gazetteer
from .positions import FAULTS, locate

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
