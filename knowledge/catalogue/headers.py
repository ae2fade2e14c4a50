"""Which of a pack's columns each of a file's headers stands for."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import Refusal, did_you_mean, quoted
from ..pack.model import Pack
from ..pack.name_forms import Glossary
from ..pack.schema import HeaderSpec
from ..spreadsheets import Column, Spreadsheet
from ..text.spelling import name_key
from ..text.units import parse_unit, split_header
from ..wording import listed, say
from .quantities import is_rate

#: Given in place of a column, for a header that is to be left out.
IGNORE = "ignore"

_LONGEST = 80
_AREA = re.compile(r"每?(公顷|[亩垧晌]|平方米)|\bper (hectare|ha|mu|acre)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[【].*?[)\]】]")


class Meaning(NamedTuple):
    name: str
    #: The header is over ranges, whose high ends go to the column that this one is `not_above`.
    span: bool = False
    #: The header may also mean something else.
    vague: bool = False


@dataclass(frozen=True)
class Match:
    #: With the unit that the header gives, in whole or in part: 亩产 gives "/亩".
    column: Column
    meaning: Meaning


def match_headers(
    pack: Pack, names: Sequence[str], table: Spreadsheet, chosen: Mapping[str, str]
) -> tuple[list[Match], list[str]]:
    """The file's columns that stand for one of `names`, and the headers of the rest.

    `chosen` gives some headers a column, by its id or label, or IGNORE.
    """
    common = pack.headers.get(names[0].partition(".")[0], HeaderSpec())
    glossary, given = _glossary(pack, names, common), by_header(table, chosen)
    matches, ignored = [], []
    for column in table.columns:
        if column.header in given:
            found = _chosen(pack, names, glossary, column, given[column.header])
        elif any(name_key(word) in name_key(column.group) for word in common.foreign):
            found = None
        else:
            found = _recognised(pack, glossary, column, common)
        if found:
            matches.append(found)
        else:
            ignored.append(column.header)
    return matches, ignored


def by_header(table: Spreadsheet, settings: Mapping[str, str]) -> dict[str, str]:
    """Settings for columns that the user named, with or without their units, by their exact headers."""
    headers = {name_key(column.name): column.header for column in table.columns}
    headers |= {name_key(column.header): column.header for column in table.columns}
    headers |= {column.header: column.header for column in table.columns}
    found = {}
    for typed, value in settings.items():
        if (header := headers.get(typed) or headers.get(name_key(typed))) is None:
            every = listed(column.header for column in table.columns)
            raise Refusal(say("load_no_header", file=table.file, header=typed, headers=every))
        found[header] = value
    return found


def column_named(pack: Pack, names: Sequence[str], typed: str) -> str:
    glossary = _glossary(pack, names, HeaderSpec())
    return _meant(pack, names, glossary, typed).name


def _meant(pack: Pack, names: Sequence[str], glossary: Glossary[Meaning], typed: str) -> Meaning:
    if (meaning := glossary.find(typed)) is None:
        labels = {name.partition(".")[2]: pack.label(name) for name in names}
        raise Refusal(say("load_no_column", name=quoted(typed), hint=did_you_mean(typed, labels, labels)))
    return meaning


def _glossary(pack: Pack, names: Sequence[str], common: HeaderSpec) -> Glossary[Meaning]:
    ids = {Meaning(name): [name, name.partition(".")[2]] for name in names}
    labels = {Meaning(name): [pack.label(name).en, pack.label(name).zh] for name in names}
    labels |= {Meaning(name): [] for name in names if pack.headers.get(name, HeaderSpec()).by_id}
    synonyms: dict[Meaning, list[str]] = {}
    for name in names:
        spec = pack.headers.get(name, HeaderSpec())
        unitless = [split_header(word)[0] for word in (*ids[Meaning(name)], *labels[Meaning(name)])]
        synonyms[Meaning(name)] = [*spec.words, *unitless]
        synonyms[Meaning(name, span=True)], synonyms[Meaning(name, vague=True)] = spec.spans, spec.vague
    return Glossary([ids, synonyms, labels], common.fillers)


def _chosen(
    pack: Pack, names: Sequence[str], glossary: Glossary[Meaning], column: Column, typed: str
) -> Match | None:
    if typed == IGNORE:
        return None
    area = _AREA.search(column.name)
    return Match(_with_area(column, area), _meant(pack, names, glossary, typed)._replace(vague=False))


def _with_area(column: Column, area: re.Match[str] | None) -> Column:
    whole = (unit := parse_unit(column.unit)) and unit.per
    return replace(column, unit=f"{column.unit}/{area[1] or area[2]}") if area and not whole else column


def _recognised(pack: Pack, glossary: Glossary[Meaning], column: Column, common: HeaderSpec) -> Match | None:
    for name, unit in _readings(column, common):
        if meaning := glossary.find(name):
            return Match(replace(column, unit=unit), meaning)
        area = _AREA.search(name)
        if area and (meaning := glossary.find(name.replace(area[0], "", 1))) and is_rate(pack, meaning.name):
            return Match(_with_area(replace(column, unit=unit), area), meaning)
    return None


def _readings(column: Column, common: HeaderSpec) -> Iterator[tuple[str, str]]:
    """Names and units that the header may hold, the most complete first."""
    if len(column.header) > _LONGEST:
        return
    name, group = (unicodedata.normalize("NFKC", text) for text in (column.name, column.group))
    yield from ((text, column.unit) for text in (f"{group} {name}", name, column.header))
    asides = name_key("".join(_BRACKETS.findall(name)))
    if not any(name_key(word) in asides for word in common.foreign):
        yield (name := _BRACKETS.sub("", name)), column.unit
    for cut in () if column.unit else range(1, len(name)):  # 株高cm, 亩产公斤
        if parse_unit(name[cut:]) and not (name[cut - 1].isascii() and name[cut - 1].isalpha()):
            yield name[:cut], name[cut:].strip()
