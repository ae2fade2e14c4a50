"""Looks varieties up by any trait. With a place, the same rules decide what is safe and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...knowledge.catalogue.sales import ON_SALE, SOLD
from ...knowledge.language.types import YES_NO, Value, spell
from ...knowledge.pack.names import variety_names
from ...knowledge.text.spelling import fold
from ..engine.screening import Variety
from ..engine.vector_expressions import apply_plain
from .consultation import Consultation


@dataclass(frozen=True)
class Filter:
    """A wish about one column: limits for a number, options of which any will do, or text to contain."""

    column: str
    lowest: float | None = None
    highest: float | None = None
    options: tuple[str, ...] = ()
    text: str = ""

    @property
    def empty(self) -> bool:
        return self == Filter(self.column)

    def accepts(self, value: Value) -> bool | None:
        if value is None or value == ():
            return None
        if isinstance(value, float):
            return (self.lowest is None or value >= self.lowest) and (
                self.highest is None or value <= self.highest
            )
        items = value if isinstance(value, tuple) else (value,)
        return any(
            item in self.options if self.options else fold(self.text) in fold(spell(item)) for item in items
        )


@dataclass(frozen=True)
class Found:
    #: With a place, the matches that pass, best first; without one, all matches by name.
    matches: Sequence[Variety]
    ruled_out: Sequence[Variety]
    #: How many more might match, but have no record of a trait that was asked for.
    unrecorded: int


def search(consultation: Consultation, filters: Sequence[Filter]) -> Found:
    """The varieties that every filter accepts. A name is found however it is spelt."""
    screening, types = consultation.screening, consultation.pack.scope.types
    table = consultation.pack.varieties
    verdicts = np.ones((len(filters), len(screening.passes)))
    for verdict, wish in zip(verdicts, filters, strict=True):
        if wish.text and wish.column == f"variety.{table.spec.key}":
            named = variety_names(table).matching(wish.text)
            verdict[:] = [key in named for key in table.keys]
        elif not wish.empty:
            name = ON_SALE if wish.column == SOLD and ON_SALE in consultation.pack.writers else wish.column
            column = types[name], screening.column(name)
            verdict[:] = np.asarray(apply_plain(wish.accepts, YES_NO, [column]))
    matching, possible = (verdicts == 1).all(axis=0), (verdicts != 0).all(axis=0)
    in_question = _of_the_kind_asked(consultation)
    if consultation.has_field:
        rows, others = screening.ranking, np.flatnonzero(matching & in_question & ~screening.passes)
    else:
        rows, others = np.flatnonzero(in_question), np.array([], dtype=np.intp)
    return Found(
        matches=[screening.variety(row) for row in rows[matching[rows]].tolist()],
        ruled_out=[screening.variety(row) for row in others.tolist()],
        unrecorded=int((possible & ~matching)[rows].sum()),
    )


def _of_the_kind_asked(consultation: Consultation) -> np.ndarray:
    """Which varieties pass the rules that read only quick-search answers but the place, such as the use."""
    pack, screening = consultation.pack, consultation.screening
    asked = {id_ for id_ in pack.settings.quick_search if consultation.answers.get(id_) is not None}
    kind = np.ones(len(screening.passes), dtype=bool)
    # Without places those answers describe the field, and what they rule out is listed with the reason.
    for rule, dropped in screening.dropped.items() if pack.place_question else ():
        inputs = set(screening.catalogue.inputs(rule.reads))
        if inputs and inputs <= asked - {pack.place_question}:
            kind &= ~dropped
    return kind
