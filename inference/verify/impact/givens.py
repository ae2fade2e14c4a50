"""What some rules of two versions read that no answer can change: each site's and each variety's cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ....knowledge.language.types import Type, Value
from ....knowledge.pack.model import Pack
from ...advice.adviser import Adviser
from ...engine.vector_expressions import values_of

#: A cell before and after.
Pair = tuple[Value, Value]


def move_of(old: Value, new: Value) -> Literal["same", "up", "down", "other"]:
    if old == new:
        return "same"
    return ("up" if new > old else "down") if isinstance(old, float) and isinstance(new, float) else "other"


def form_of(type_: Type) -> object:
    """Equal for two types whose values the solver writes alike."""
    return type_.kind, type_.scale and tuple(type_.scale.options)


class Kind(NamedTuple):
    """Varieties that those rules cannot tell apart, in either version."""

    is_new: bool
    cells: tuple[Pair, ...]

    @property
    def moves(self) -> tuple[object, ...]:
        return self.is_new, *(move_of(*pair) for pair in self.cells)


@dataclass(frozen=True)
class Side:
    pack: Pack
    #: All that the rules read, through any chain, down to what is given.
    names: set[str]
    #: The solver's variable for each given name. The versions share those of the columns that did not change.
    variables: Mapping[str, str]


class Givens:
    """`roots` gives the names that the rules read. A new variety, whose old row is -1, had its own cells."""

    def __init__(
        self, advisers: Sequence[Adviser], old_rows: Sequence[int], roots: Callable[[Pack], Iterable[str]]
    ) -> None:
        packs = before, after = [adviser.pack for adviser in advisers]
        names, given = zip(*(_behind(each, roots(each.pack)) for each in advisers), strict=True)
        self.columns = sorted(name for name in given[0] | given[1] if name.startswith("variety."))
        self.site_columns = sorted((given[0] | given[1]).difference(self.columns))
        old, new = (pack.sites.positions if pack.sites and pack.place_question else {} for pack in packs)
        #: The cells of each site that both versions have. None stands for a field with no site.
        self.sites = {
            site: [(_site_cell(before, n, site), _site_cell(after, n, site)) for n in self.site_columns]
            for site in [*(key for key in new if key in old or not old), None]
        }
        cells = {name: _variety_cells(advisers, old_rows, name) for name in self.columns}
        #: That of each of the later version's varieties.
        self.kinds = [
            Kind(was < 0, tuple(cells[name][row] for name in self.columns))
            for row, was in enumerate(old_rows)
        ]
        cells |= {n: [row[at] for row in self.sites.values()] for at, n in enumerate(self.site_columns)}
        unchanged = {
            name
            for name in given[0] & given[1]
            if form_of(before.scope.types[name]) == form_of(after.scope.types[name])
            and all(was == now for was, now in cells[name])
        }
        self.sides = (
            Side(before, names[0], {n: n if n in unchanged else f"{n} before" for n in given[0]}),
            Side(after, names[1], {n: n for n in given[1]}),
        )


def _behind(adviser: Adviser, roots: Iterable[str]) -> tuple[set[str], set[str]]:
    """The names behind the roots, and those of them that the site or the variety alone gives."""
    pack, found, given = adviser.pack, set[str](), set[str]()
    waiting = [*roots, *filter(None, [pack.place_question])]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            of_site = name == pack.place_question or name.startswith("site.")
            if of_site or adviser.catalogue.field_inputs.get(name) == ():
                given.add(name)
            else:
                waiting += pack.needs[name]
    return found, given


def _site_cell(pack: Pack, name: str, site: str | None) -> Value:
    if not pack.sites or site is None or site not in pack.sites.positions:
        return None
    column = pack.sites.columns.get(name)
    return site if name == pack.place_question else column and column[pack.sites.positions[site]]


def _variety_cells(advisers: Sequence[Adviser], old_rows: Sequence[int], name: str) -> list[Pair]:
    def column(adviser: Adviser) -> Sequence[Value]:
        if adviser.catalogue.field_inputs.get(name) != ():
            return [None] * len(adviser.catalogue.names)
        return values_of(adviser.pack.scope.types[name], adviser.screen({}).column(name))

    old, new = map(column, advisers)
    return [(cell if row < 0 else old[row], cell) for row, cell in zip(old_rows, new, strict=True)]
