"""Gives a type to each name that a pack declares, and orders the names by what they depend on.

Unknown names and cycles are refused.
"""

import keyword
import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from ...errors import BrokenPack, Mistake, Problem, no_such, quoted
from ...language.expressions import Lookup, Scope, names_in
from ...language.types import NUMBER, TEXT, Measure, Scale, Type, read
from ...wording import Text, listed, say
from ..documents import Entries, Entry, Path
from ..schema import LookupSpec, RuleSpec
from ..tables import Table

T = TypeVar("T")

_NAME = re.compile(r"(?!.*__)[^\W\d_]\w*")
_RESERVED = {"variety", "site", "true", "false", "yes", "no", "unknown"}


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or keyword.iskeyword(name) or name in _RESERVED:
        raise Mistake("syntax", say("fault_bad_name", name=quoted(name)))


def named(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise no_such(what, name, known)
    return known[name]


class Declarations:
    def __init__(self, entries: Entries) -> None:
        self.scales = {i: Scale(i, e.spec.options, e.spec.ordered) for i, e in entries["scales"].items()}
        self.units = {
            id_: tuple(
                Measure(m.name, m.factor, m.digits, tuple(m.words), m.offered_as) for m in entry.spec.measures
            )
            for id_, entry in entries["units"].items()
        }

    def _scale(self, entry: Entry[Any], key: str) -> Scale:
        with entry.at(key):
            return named("scale", getattr(entry.spec, key), self.scales)

    def type_of(self, entry: Entry[Any], sites: Table | None = None) -> Type:
        """The type of a column, fact or question."""
        spec = entry.spec
        if spec.type == "variety":
            return TEXT
        if spec.type == "place":
            if sites is None:
                raise BrokenPack(entry.problem("table", say("fault_needs_sites"), "type"))
            with entry.at("type"):
                return Type("choice", Scale(entry.id, _site_labels(sites)))
        scale = Scale(entry.id, spec.options, spec.ordered) if spec.options else None
        scale = self._scale(entry, "scale") if spec.scale else scale
        if (scale is None and spec.type == "choice") or (scale and spec.type not in ("choice", "choices")):
            raise BrokenPack(entry.problem("wrong_type", say("fault_needs_options"), "type"))
        with entry.at("unit"):
            if spec.unit and spec.type != "number":
                raise Mistake("wrong_type", say("fault_unit_of_number"))
            return Type(spec.type, scale, named("unit", spec.unit, self.units) if spec.unit else ())

    def lookup(self, entry: Entry[LookupSpec]) -> Lookup:
        keys = self._scale(entry, "keys")
        gives = Type("choice", self._scale(entry, "gives")) if entry.spec.gives else NUMBER
        values = {}
        for key, text in entry.spec.values.items():
            with entry.at("values", key):
                values[keys.checked(key)] = read(gives, text)
        return Lookup(Type("choice", keys), gives, values)


def _site_labels(sites: Table) -> dict[str, Text]:
    spec = sites.spec
    zh = named("column", f"site.{spec.name or spec.key}", sites.columns)
    en = named("column", f"site.{spec.name_en}", sites.columns) if spec.name_en else zh
    if spec.region:
        named("column", f"site.{spec.region}", sites.columns)
    labels = {key: Text(en[i] or zh[i] or key, zh[i] or key) for i, key in enumerate(sites.keys)}
    # Townships share names across counties, so each is shown with its own county.
    for key, parent in sites.parents.items():
        own, outer = labels[key], labels[parent]
        labels[key] = Text(f"{own.en}, {outer.en}", outer.zh + own.zh.removeprefix(outer.zh))
    return labels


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
                for needed in sorted(names_in(source)) if source else ():
                    if needed not in needs:
                        raise scope.unknown(needed, needs)
                    if needed.startswith("variety.") and (path == ("when",) or "." not in name):
                        raise variety_out_of_place(needed)
                    needs[name].add(needed)
                    readers[name, needed] = entry, path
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
