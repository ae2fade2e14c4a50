"""Gives each row of a register an id of its own."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .columns import Layout, Register
from .remarks import Remark, remark_on


def give_ids(layout: Layout, rows: pd.DataFrame, numbers: Sequence[int]) -> tuple[np.ndarray, list[Remark]]:
    """Fills in missing ids, and tells rows that share one apart. No row is lost but an exact copy."""
    header, register = layout.key.header, Register(layout, rows)
    ids, names = register.texts("id"), register.texts("name")
    places = register.texts("locality" if layout.of("locality") else "region")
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
