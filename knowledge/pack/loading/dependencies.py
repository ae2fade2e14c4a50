"""Orders a pack's names by what they depend on, and refuses unknown names and cycles."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...errors import BrokenPack, Mistake, Problem
from ...language.expressions import Scope, names_in
from ...wording import listed, say
from ..documents import Entries, Entry, Path
from ..schema import RuleSpec
from .declarations import check_name


def targets(spec: RuleSpec) -> Iterator[tuple[str, Path, str]]:
    """What a rule sets: the full name, where in the rule it stands, and its value or expression."""
    for verb in ("conclude", "compute", "derive"):
        for key, source in (getattr(spec, verb) or {}).items():
            yield f"variety.{key.removeprefix('variety.')}" if verb == "derive" else key, (verb, key), source


def order_names(
    entries: Entries, stored: set[str], place: str | None, scope: Scope
) -> Mapping[str, frozenset[str]]:
    """Every name with what it needs, each after its needs. `stored` are the columns held in tables."""
    needs: dict[str, set[str]] = {
        name: set() for s in ("columns", "facts", "questions") for name in entries[s]
    }
    readings: list[tuple[str, Entry[Any], Path, str | None]] = []
    problems: list[Problem] = []
    for entry in entries["questions"].values():
        readings.append((entry.id, entry, ("when",), entry.spec.when))
    for entry in entries["rules"].values():
        for name, path, source in targets(entry.spec):
            with entry.at(*path):
                check_name(name.removeprefix("variety.") if path[0] == "derive" else name)
                if name in stored or name in entries["questions"]:
                    raise Mistake("repeated_id", say("fault_cannot_set", name=name))
            needs.setdefault(name, set())
            readings += [
                (name, entry, ("when",), entry.spec.when),
                (name, entry, ("for",), entry.spec.only_for),
            ]
            readings.append((name, entry, path, None if path[0] == "conclude" else source))

    readers: dict[tuple[str, str], tuple[Entry[Any], Path]] = {}
    for name, entry, path, source in readings:
        try:
            with entry.at(*path):
                for read in sorted(names_in(source)) if source else ():
                    if read not in needs:
                        raise scope.unknown(read, needs)
                    if read.startswith("variety.") and (path == ("when",) or "." not in name):
                        raise variety_out_of_place(read)
                    needs[name].add(read)
                    readers[name, read] = entry, path
        except BrokenPack as broken:
            problems += broken.problems
    if problems:
        raise BrokenPack(*problems)
    for name in needs:
        if place and name.startswith("site."):
            needs[name].add(place)

    try:
        order = list(TopologicalSorter({name: sorted(needs[name]) for name in sorted(needs)}).static_order())
    except CycleError as error:
        cycle = error.args[1]
        steps = [readers[step] for step in zip(cycle[1:], cycle, strict=False) if step in readers]
        message = say("fault_cycle", names=" -> ".join(cycle), rules=listed(entry.id for entry, _ in steps))
        raise BrokenPack(*(entry.problem("cycle", message, *path) for entry, path in steps)) from None
    return {name: frozenset(needs[name]) for name in order}


def variety_out_of_place(name: str) -> Mistake:
    return Mistake("wrong_type", say("fault_variety_here", name=name))
