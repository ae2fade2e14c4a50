"""Where a variety that is not yet in the catalogue could be recommended, or what stands in its way."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from ...knowledge.language.types import Value
from ...knowledge.pack.evaluator import Reasoning
from ...knowledge.pack.model import Pack
from ...knowledge.wording import Text, listed, say
from ..advice.adviser import Adviser
from ..advice.explanations import objections
from ..engine.screening import Catalogue, Memo, Screening, Variety


@dataclass(frozen=True)
class OfferedSites:
    #: The sites at which it passes every rule for a typical field, by key, with their names.
    sites: Mapping[str, Text]
    tried: int
    #: Given only if it passes nowhere.
    obstacles: tuple[Text, ...]


@lru_cache(maxsize=256)
def _reasoning(adviser: Adviser, answers: tuple[tuple[str, Value], ...]) -> Reasoning:
    """The same fields are tried for each notice, and again after each correction."""
    return adviser.engine.run(dict(answers))


def offered_sites(adviser: Adviser, values: Mapping[str, Value]) -> OfferedSites:
    """`values` is the variety's row, by the columns' full names. It is screened alone."""
    pack, table, memo = adviser.pack, adviser.pack.varieties, Memo()
    key_column = f"variety.{table.spec.key}"
    name = values.get(key_column) or "?"
    blanks = {column: () if pack.scope.types[column].kind == "choices" else None for column in table.columns}
    columns = {column: [value] for column, value in {**blanks, **values, key_column: name}.items()}
    catalogue = Catalogue(replace(pack, varieties=replace(table, keys=(name,), columns=columns)))

    def screened(answers: Mapping[str, Value]) -> Variety:
        return Screening(catalogue, _reasoning(adviser, tuple(answers.items())), memo).variety(0)

    unasked, place = screened({}), pack.place_question
    if not (place and pack.sites and (scale := pack.scope.types[place].scale)):
        return OfferedSites({}, 0, tuple(_obstacles(unasked, None)))
    wanted = pack.maps["variety"].spec.answers if "variety" in pack.maps else {}
    answers = {question: unasked.get(column) for question, column in wanted.items()}
    fields = {key: screened({**answers, place: key}) for key in pack.sites.keys}
    if sites := {key: scale.options[key] for key, there in fields.items() if there.screening.passes[0]}:
        return OfferedSites(sites, len(fields), ())
    have = pack.settings.gauge.have if pack.settings.gauge else ""
    best = min(
        fields, key=lambda key: (fields[key].screening.times_dropped[0], -(fields[key].get(have) or 0))
    )
    return OfferedSites({}, len(fields), tuple(dict.fromkeys(_obstacles(fields[best], scale.options[best]))))


def _obstacles(variety: Variety, place: Text | None) -> Iterator[Text]:
    pack, inputs = variety.screening.pack, variety.screening.catalogue.inputs
    for note in objections(variety):
        test = note.rule.test
        blank = (
            [n for n in sorted(test.reads) if n.startswith("variety.") and variety.get(n) is None]
            if test
            else []
        )
        if test and blank and test.evaluate(variety) is None:
            yield from (_lacking(pack, variety, name) for name in blank)
        elif place and inputs(note.rule.reads):
            yield say("notice_even_in", place=place, reason=note.text)
        else:
            yield note.text


def _lacking(pack: Pack, variety: Variety, name: str) -> Text:
    if name in pack.varieties.columns:
        return say("notice_lacks", columns=pack.label(name))
    behind = pack.behind([name])
    columns = (pack.label(c) for c in pack.varieties.columns if c in behind and not variety.get(c))
    return say("notice_lacks_one_of", needed=pack.label(name), columns=listed(columns))
