"""Makes a test of a county hold in its townships, by rewriting it into the language's ordinary operations.

Every evaluator reads the rewritten tree, so none of them needs to know of townships.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from ...language.expressions import Expression
from ...language.types import TEXT, YES_NO, Type, Value
from ..tables import Table


class Townships:
    """Rewrites tests of a county so that they hold in its townships.

    In a township, the place, and the site's key and names, stand for the township and for its county.
    """

    def __init__(self, sites: Table, place: str, type_: Type) -> None:
        self._sites, self._place = sites, Expression("name", type_, value=place)
        spec = sites.spec
        #: The columns that tell which site it is. A township inherits all others.
        self.names = {f"site.{column}" for column in (spec.key, spec.name, spec.name_en) if column}

    def widened(self, written: Expression) -> Expression:
        """An `==`, `!=`, `in` or lookup, as it must be evaluated."""
        if written.operation == "!=":
            equal = self.widened(replace(written, operation="=="))
            return Expression("not", YES_NO, (equal,), written=written) if equal.written else written
        for at, part in enumerate(written.parts):
            if self._names_site(part):
                return replace(self._for_both(written, at), written=written)
        return written

    def _is_place(self, part: Expression) -> bool:
        return part.type == self._place.type and bool(part.reads)

    def _names_site(self, part: Expression) -> bool:
        """Whether the part's value is a site, as that of `county` or `first(site.name_zh, "")` is."""
        if self._is_place(part) or (part.operation == "name" and part.value in self.names):
            return True
        return any(map(self._names_site, part.parts[_first_branch(part) :]))

    def _for_both(self, test: Expression, at: int) -> Expression:
        site, other = test.parts[at], test.parts[1 - at]
        if self._is_place(site) and other.operation == "constant" and test.type == YES_NO:
            return Expression("in", YES_NO, (site, self._with_townships(other.value)))
        sides = (self._read_as(site, tables) for tables in (self._own, self._county))
        both = tuple(replace(test, parts=(other, side) if at else (side, other)) for side in sides)
        return Expression("first" if test.operation == "lookup" else "or", test.type, both)

    def _with_townships(self, named: Value) -> Expression:
        keys, parents = {*named} if isinstance(named, tuple) else {named}, self._sites.parents
        within = tuple(key for key in self._sites.keys if key in keys or parents.get(key) in keys)
        return Expression("constant", Type("choices", self._place.type.scale), value=within)

    def _read_as(self, part: Expression, tables: Mapping[str, Mapping[str, Value]]) -> Expression:
        """The part, with what the tables give for a township in place of what it names."""
        if self._is_place(part):
            return _or_own(tables[self._place.value], part, part)
        if part.operation == "name":
            return _or_own(tables.get(part.value, {}), self._place, part)
        start = _first_branch(part)
        branches = (self._read_as(each, tables) for each in part.parts[start:])
        return replace(part, parts=(*part.parts[:start], *branches))

    @cached_property
    def _county(self) -> dict[str, Mapping[str, Value]]:
        """For each name, its value in each township's county."""
        sites = self._sites
        return {self._place.value: sites.parents} | {
            name: {key: sites.columns[name][sites.positions[parent]] for key, parent in sites.parents.items()}
            for name in self.names & sites.columns.keys()
        }

    @cached_property
    def _own(self) -> dict[str, Mapping[str, Value]]:
        """Gives each township's own value for a name.

        A township whose name is blank, or is some county's too, goes by its own county's.
        """
        sites, tables = self._sites, dict[str, Mapping[str, Value]]({self._place.value: {}})
        for name in self.names & sites.columns.keys():
            values = dict(zip(sites.keys, sites.columns[name], strict=True))
            taken = {None, *(value for key, value in values.items() if key not in sites.parents)}
            tables[name] = {key: value for key, value in self._county[name].items() if values[key] in taken}
        return tables


def _first_branch(part: Expression) -> int:
    """Where those of its parts start whose value may become its own."""
    return {"first": 0, "if": 1}.get(part.operation, len(part.parts))


def _or_own(table: Mapping[str, Value], key: Expression, own: Expression) -> Expression:
    if not table:
        return own
    found = Expression("lookup", own.type, (Expression("constant", TEXT, value=table), key))
    return Expression("first", own.type, (found, own))
