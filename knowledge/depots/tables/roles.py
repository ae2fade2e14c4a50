"""Tells what each column of a spreadsheet is, from its header and its cells."""

from collections.abc import Mapping, Sequence

import numpy as np

from .columns import SINGLE, Role
from .evidence import FEW_VALUES, Evidence


def holds_depots(columns: Sequence[Evidence]) -> bool:
    """Whether the table is of depots. A capacity or volume could be of anything, and needs a second sign."""
    volumes = [c for c in columns if c.says("capacity", "business") and not c.says("site") and c.numeric]
    signs = (
        any(column.says("depot") or column.values_are("depot", 0.3) for column in columns),
        any(column.weighed or column.column.name.lower() in ("tonnes", "tons") for column in volumes),
        any(c.is_capacity for c in volumes) and any(c.says("latitude") for c in columns),
        sum(column.says("business") for column in volumes) >= 3,
    )
    return bool(volumes) and any(signs)


def _role(it: Evidence, depots: bool) -> Role:
    if it.says("postal") or (it.says("private") and (depots or it.distinct > 0.5)):
        return "other"
    if it.says("latitude") or (depots and it.says("northing")):
        return "latitude"
    if it.says("longitude") or (depots and it.says("easting")):
        return "longitude"
    # An id or name that many rows share is of something else. It may describe depots, but decides nothing.
    shared = "category" if depots and len(it.levels) <= FEW_VALUES else "other"
    if it.says("id"):
        return "id" if it.distinct > 0.5 else shared
    if it.says("serial") and it.distinct > 0.9:
        return "other"
    if it.numeric or (not it.levels and it.says("site", "business", "capacity")):
        return "other" if it.counts_rows else _figure(it) if depots else "figure"
    if it.says("province", "region", "locality"):
        return "locality" if it.says("locality") else "region"
    if it.says("address", "name"):
        return "address" if it.says("address") else "name" if it.distinct > 0.3 else shared
    if it.values_are("county"):
        return "locality"
    if not it.levels or (depots and (it.says("date") or it.values_are("person"))):
        return "other"
    long_numbers = depots and len(it.known) > 0 and not it.numbers.bad
    return "other" if long_numbers or (len(it.levels) > FEW_VALUES and it.distinct > 0.5) else "category"


def _figure(it: Evidence) -> Role:
    if it.says("date", "label") or it.numbers_something:
        return "other"
    flag = len(it.known) and np.isin(it.known, (0, 1)).all() and not it.says("capacity") and not it.weighed
    if flag or (it.says("grade") and len(it.levels) <= FEW_VALUES):
        return "category"
    if it.says("site") or it.numbers.unit == "%" or (it.says("capacity") and it.says("part")):
        return "figure"
    if it.says("capacity") and not it.says("business"):
        return "size"
    return "business" if it.says("business") or it.weighed else "figure"


def _merit(it: Evidence, role: str) -> tuple[float, ...]:
    """Ranks the columns that could have a role which only one may have."""
    match role:
        case "size":
            return it.says("whole"), it.year, it.tonnes
        case "id" | "name":
            return (it.distinct > (0.9 if role == "id" else 0.6),)
        case _:
            return len(it.levels) > 1, role != "locality" or it.says("locality")


def find_roles(columns: Sequence[Evidence], depots: bool, given: Mapping[int, Role]) -> list[Role]:
    """Each column's role. Those `given`, by position, stand."""
    roles: list[Role] = [given.get(at) or _role(it, depots) for at, it in enumerate(columns)]
    free = [at for at in range(len(columns)) if at not in given]
    places = [at for at in free if roles[at] == "region"]
    if len(places) > 1 and "locality" not in roles:  # as with a province and a city
        roles[max(places, key=lambda at: (not columns[at].says("province"), len(columns[at].levels)))] = (
            "locality"
        )
    for role in SINGLE:
        holders = [at for at, held in enumerate(roles) if held == role]
        holders.sort(
            key=lambda at: (at in given, bool(columns[at].levels), *_merit(columns[at], role)), reverse=True
        )
        for at in holders[1:]:
            roles[at] = "business" if role == "size" else "other"
    unnamed = [
        at
        for at in free
        if (roles[at] == "other" or (roles[at] == "category" and at == 0))
        and columns[at].distinct > 0.9
        and not columns[at].numeric
        and not columns[at].says("private", "postal", "date", "position", "address")
        and not columns[at].values_are("person")
    ]
    # A serial number changes from one list to the next, so it is the id only for want of a name.
    wanting: list[tuple[Role, set[Role], list[int]]] = [
        ("id", {"id"}, [at for at in unnamed if columns[at].coded and (at < 3 or "name" not in roles)]),
        ("name", {"name"}, [at for at in unnamed if not columns[at].coded and at < 3]),
        ("id", {"id", "name"}, [at for at in free if roles[at] == "other" and columns[at].says("serial")]),
    ]
    for role, unless, fitting in wanting:
        if fitting and unless.isdisjoint(roles):
            roles[fitting[0]] = role
    return roles
