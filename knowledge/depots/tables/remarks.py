"""What is amiss in a register's rows, by their numbers in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...wording import Text, say, some_of
from .columns import MADE_UP, Register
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


def faults_in(register: Register, numbers: Sequence[int], gazetteer: Gazetteer | None) -> list[Remark]:
    layout, rows = register.layout, register.rows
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
    places = locate(register, gazetteer)
    if layout.of("latitude") or layout.of("longitude") or places.lat.notna().any():
        for fault in FAULTS:
            note(fault, (places.position == fault).to_numpy())
    return remarks
