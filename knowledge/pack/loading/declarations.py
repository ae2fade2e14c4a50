"""Turns what a pack declares (scales, units, lookups, columns, facts, questions) into types."""

import keyword
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from ...errors import BrokenPack, Mistake, no_such, quoted
from ...language.expressions import Lookup
from ...language.types import NUMBER, TEXT, Measure, Scale, Type, read
from ...wording import Text, say
from ..documents import Entries, Entry
from ..schema import LookupSpec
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
