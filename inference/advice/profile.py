"""All that is known of one variety, and how each site stands with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...knowledge.catalogue.sales import PRICE, SOLD, price_of
from ...knowledge.editing.local_records import TRIALS, results_of
from ...knowledge.language.types import Value, show_with_units
from ...knowledge.pack.evaluator import holds
from ...knowledge.pack.model import Map, Pack
from ...knowledge.pack.schema import ShadeSpec
from ...knowledge.wording import Text, say
from ..engine.screening import Memo, Variety
from ..engine.vector_expressions import any_known
from . import explanations
from .adviser import Adviser
from .explanations import Note


@dataclass(frozen=True)
class Trait:
    label: Text
    value: Text
    recorded: bool


def is_withdrawn(variety: Variety) -> bool:
    columns = variety.screening.pack.columns.items()
    years = (name for name, spec in columns if spec.binding and spec.type == "number")
    return any(variety.get(name) is not None for name in years if name.startswith("variety."))


def trait(variety: Variety, column: str) -> Trait:
    """One column of a variety, in words.

    A blank says so, with the pack's estimate if it has one. A withdrawal outweighs a station's mark of sale.
    """
    pack, value = variety.screening.pack, variety.get(column)
    type_, label = pack.scope.types[column], pack.label(column)
    if column in (SOLD, PRICE) and value and is_withdrawn(variety):
        return Trait(label, say("local_sale_ended"), True)
    if column == PRICE:
        price = price_of(variety)
        return Trait(label, price.words(pack) if price else say("not_recorded"), bool(price))
    if value is not None and value != ():
        return Trait(label, show_with_units(type_, value), True)
    if (guess := variety.get(pack.estimates.get(column, ""))) is not None:
        return Trait(label, say("estimate", value=show_with_units(type_, guess)), False)
    return Trait(label, say("not_recorded"), False)


def shown_columns(pack: Pack) -> list[tuple[Text, list[str]]]:
    """The pack's `profile`; without one, every labelled column under one heading."""
    if pack.profile:
        return [(section.title, section.columns) for section in pack.profile.values()]
    name = f"variety.{pack.varieties.spec.key}"
    return [(say("all_traits"), [c for c in pack.labels if c in pack.varieties.columns and c != name])]


def sections(variety: Variety) -> Iterator[tuple[Text, list[Trait]]]:
    """The variety's traits under their headings, but for a section that is blank for every variety."""
    screening = variety.screening
    for title, columns in shown_columns(screening.pack):
        if any(any_known(screening.column(column)) for column in columns):
            yield title, [trait(variety, column) for column in columns]


def station_trials(variety: Variety) -> list[Text]:
    pack = variety.screening.pack
    items = variety.get(TRIALS) if TRIALS in pack.varieties.columns else None
    return [result.words(pack) for result in results_of(items or ())]


def barred(variety: Variety) -> list[Note]:
    """What rules it out on every field, such as a withdrawal."""
    inputs = variety.screening.catalogue.inputs
    return [note for note in explanations.objections(variety) if not inputs(note.rule.reads)]


def similar(variety: Variety) -> list[Variety] | None:
    """The varieties that were mined as most like this one; None if the pack mines no likenesses."""
    if "variety.similar" not in variety.screening.pack.scope.types:
        return None
    rows, names = variety.screening.pack.varieties.positions, variety.get("variety.similar")
    return [variety.screening.variety(rows[name]) for name in names or () if name in rows]


def _shade(map_: Map, values: Mapping[str, Value]) -> ShadeSpec | None:
    shades = zip(map_.spec.shades, map_.tests, strict=True)
    return next((shade for shade, test in shades if holds(test, values)), None)


def site_shades(adviser: Adviser, map_: Map, name: str | None = None) -> dict[str, ShadeSpec | None]:
    """Each site's shade on a map; for a variety's map, by running the rules for a typical field there."""
    pack, memo = adviser.pack, Memo()
    if pack.sites is None or pack.place_question is None:
        return {}
    keys = [key for key in pack.sites.keys if key not in pack.sites.parents]  # a township has no outline
    if name is None:
        return {key: _shade(map_, pack.sites.row(key)) for key in keys}
    row, reads = pack.varieties.positions[name], {read for test in map_.tests for read in test.reads}
    unasked = adviser.screen({}, memo).variety(row)
    answers = {question: unasked.get(column) for question, column in map_.spec.answers.items()}
    shades = {}
    for key in keys:
        screening = adviser.screen({**answers, pack.place_question: key}, memo)
        values = {read: screening.variety(row).get(read) for read in reads}
        shades[key] = _shade(map_, values | {"passes": bool(screening.passes[row])})
    return shades
