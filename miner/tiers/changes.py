"""Compares a project's members with those that it had."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...knowledge.depots.project import among
from ...knowledge.depots.results import Changes, Move, Refit
from ...knowledge.depots.tables.columns import cells_of


@dataclass(frozen=True, eq=False)
class Comparison:
    """A project's members now, set against those that it had.

    Each array but `removed` has an entry for each of `members`.
    """

    members: pd.DataFrame
    #: The member's place among the earlier ones, or -1 if it is new.
    origin: np.ndarray
    edited: np.ndarray
    #: As `origin`, but -1 also where an indicator changed.
    kept: np.ndarray
    #: The places of the earlier members that are gone.
    removed: np.ndarray

    @property
    def empty(self) -> bool:
        return not (self.removed.size or self.edited.any() or (self.origin < 0).any())


def _cells(column: pd.Series) -> np.ndarray:
    return column.to_numpy() if column.dtype == float else cells_of(column)


def compare(
    before: pd.DataFrame, fresh: pd.DataFrame, indicators: Sequence[str], touched: Sequence[str] | None = None
) -> Comparison:
    """Find the members that were added, edited and removed.

    `fresh` holds the members whose ids are in `touched`, as they are now; with None, it holds all.
    """
    stale = np.ones(len(before), dtype=bool) if touched is None else among(before["id"], touched)
    places = np.flatnonzero(stale)
    stale_rows = before.iloc[places]
    found = pd.Index(stale_rows["id"]).get_indexer(pd.Index(fresh["id"]))
    origin, known = np.append(places, -1)[found], found >= 0
    edited, shifted = np.zeros((2, len(fresh)), dtype=bool)
    for column in fresh.columns.intersection(before.columns).tolist():
        then, now = _cells(stale_rows[column])[found[known]], _cells(fresh[column])[known]
        differs = (then != now) & ~(pd.isna(then) & pd.isna(now))
        edited[known] |= differs
        shifted[known] |= differs & (column in indicators)
    rest, members = np.flatnonzero(~stale), fresh
    if touched is not None:
        members = fresh.assign(fitted_row=-1)
        members = pd.concat([before[members.columns].loc[~stale], members], ignore_index=True)
    return Comparison(
        members=members,
        origin=np.concatenate([rest, origin]),
        edited=np.concatenate([np.zeros(len(rest), dtype=bool), edited]),
        kept=np.concatenate([rest, np.where(shifted, -1, origin)]),
        removed=np.setdiff1d(places, origin),
    )


def changes_between(
    before: pd.DataFrame, after: pd.DataFrame, seen: Comparison, refit: Refit | None, *, regrouped: bool
) -> Changes:
    then, now = np.append(before["tier"].to_numpy(), 0)[seen.origin], after["tier"].to_numpy()

    def named(members: pd.DataFrame, rows: np.ndarray) -> Iterator[tuple[str, str]]:
        ids, names = (
            members[key].array[np.bincount(rows, minlength=len(members)) > 0] for key in ("id", "name")
        )
        return zip(ids.tolist(), names.fillna("").tolist(), strict=True)

    def moves(which: np.ndarray) -> list[Move]:
        rows = np.flatnonzero(which)
        return [
            Move(
                id=id_,
                name=name,
                before=int(then[row]) or None,
                after=int(now[row]),
                edited=bool(seen.edited[row]),
            )
            for row, (id_, name) in zip(rows, named(after, rows), strict=True)
        ]

    gone = zip(named(before, seen.removed), before["tier"].to_numpy()[seen.removed].tolist(), strict=True)
    lists = {
        "added": moves(seen.origin < 0),
        "removed": [Move(id=id_, name=name, before=tier, after=None) for (id_, name), tier in gone],
        "changed": moves(seen.edited),
        "moved": moves((seen.origin >= 0) & (then != now)),
    }
    return Changes(
        refit=refit, counts={key: len(found) for key, found in lists.items()}, regrouped=regrouped, **lists
    )
