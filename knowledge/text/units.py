"""Reads units by the table in `data/units.toml`: what they measure, how they convert, and a header's."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from .spelling import plain

_COUNTS = {"plants", "kernels", "ears", "people", "count"}
_PER = re.compile(r"/|每|(?<![a-z])per(?![a-z])|[·.\s](?=[a-z]+[-−][12]$)|(?<=[a-z])_(?=(?:ha|mu|hl|l|h)$)")
#: What a header has in brackets. The group leaves out a leading "unit:".
BRACKETED_NOTE = re.compile(
    r"[(\[（［【]\s*(?:(?:[单單]位|units?)\s*[:：]|in )?([^(\[（［【]+?)[)\]）］】]", re.IGNORECASE
)
_BREAK = re.compile(r"[\s_/／,，:：]+|(?=[%％])")


class Unit(NamedTuple):
    """A unit's kind, the kind that it is a rate per (if any), and its size in those kinds' own units."""

    kind: str
    per: str
    size: Fraction


class _Table(NamedTuple):
    #: By each spelling, without its spaces.
    units: dict[str, Unit]
    spellings: tuple[str, ...]
    multiples: dict[str, int]
    readings: dict[str, list[str]]


@cache
def _table() -> _Table:
    table = tomllib.loads(files("grainsage.data").joinpath("units.toml").read_text("utf-8"))
    units = {
        word.strip(): Unit(kind, "", Fraction(size))
        for kind, sizes in table["kinds"].items()
        for size, words in sizes.items()
        for word in plain(words).split(",")
    }
    multiples = {word: int(size) for size, words in table["multiples"].items() for word in words}
    return _Table(
        {word.replace(" ", ""): unit for word, unit in units.items()},
        tuple(units),
        multiples,
        table["readings"],
    )


def readings_of(kind: str) -> list[str]:
    """The sizes that people mean by a unit that differs from place to place, the commonest first."""
    return _table().readings[kind]


def words_of_kinds(*kinds: str) -> list[str]:
    """The table's words for units of these kinds, longest first."""
    units = _table().units
    words = (word for word in _table().spellings if units[word.replace(" ", "")].kind in kinds)
    return sorted(words, key=len, reverse=True)


def telling_unit_words() -> list[str]:
    """The table's words that can only be units. Those for counts and times are everyday words too."""
    everyday = set(words_of_kinds("time", "years", "angle", *_COUNTS))
    return [word for word in _table().spellings if word not in everyday]


@lru_cache(maxsize=1024)
def split_multiple(unit: str) -> tuple[int, str]:
    """The multiple and the rest: 万吨 (10,000 t) is 10,000 and 吨, but 千克 (kg) is a unit of its own."""
    spelt, table = plain(unit), _table()
    if _PER.split(spelt)[0].strip() not in table.units:
        for word, multiple in table.multiples.items():
            if spelt.startswith(word):
                return multiple, unit[len(word) :].strip()
    return 1, unit


def _simple(text: str) -> tuple[str, Fraction] | None:
    multiple, rest = split_multiple(re.sub(r"[\s_]|\^(?=[23])", "", text))
    found = _table().units.get(rest or "count")
    return found and (found.kind, found.size * multiple)


def _below(text: str) -> str:
    """The lower part of a rate without the power in kg·hm-2 and kg ha-1."""
    return re.sub(r"[-−]1$|[-−](?=2$)", "", text)


@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit | None:
    """The unit or rate that the text spells, such as kg, 万吨 (10,000 t) or plants per ha."""
    spelt = unicodedata.normalize("NFKC", text).strip()
    if len(spelt) > 30 or not re.search(r"[^\W\d_]|[%‰°¥$€]", spelt):
        return None
    top, *bottom = _PER.split(plain(re.sub(r"\bMt\b", "mmt", spelt)), maxsplit=1)
    above = _simple(top)
    if not bottom:
        return above and Unit(above[0], "", above[1])
    below = _simple(_below(bottom[0])) if bottom[0].strip() else None
    return above and below and Unit(above[0], below[0], above[1] / below[1])


def unit_factor(source: str, target: str) -> float | None:
    """What a number in `source` is multiplied by to be in `target`; None if they do not convert."""
    if source == target:
        return 1.0
    a, b = parse_unit(source), parse_unit(target)
    if a is None or b is None or a.per != b.per:
        return None
    kinds = {a.kind, b.kind}
    return float(a.size / b.size) if len(kinds) == 1 or ("count" in kinds and kinds <= _COUNTS) else None


def size_among(sizes: Mapping[str, float], unit: str) -> float | None:
    """The size of a unit, given those of some words: its own, or by one of them that it converts to."""
    derived = (size / factor for word, size in sizes.items() if (factor := unit_factor(word, unit)))
    return sizes.get(unit) or next(derived, None)


def has_thousandfold(unit: str) -> bool:
    """Whether the table has a unit a thousand times this one, as the kilometre is to the metre."""
    own = parse_unit(unit)
    return own is not None and own._replace(size=own.size * 1000) in _table().units.values()


def converted(number: float, size: float) -> float:
    """So many of a unit of this size, without the noise of the conversion: 45 mu are exactly 3 ha."""
    return number if size == 1 else round(number * size, 6)


def factor_to(target: str, multiple: int, unit: str) -> float | None:
    """What brings a number that was written with this multiple and unit into a column's unit, `target`.

    Under 万吨 (10,000 t), both 1.2 and 1.2万 are 1.2. Under 株/亩 (plants per mu), a cell may say just 株.
    """
    if not unit:
        return multiple / split_multiple(target)[0] if multiple > 1 else 1
    factor = unit_factor(unit, target) or unit_factor(unit, numerator(target))
    return factor and factor * multiple


def split_rate(unit: str) -> tuple[str, str]:
    """The two parts of a rate: 公斤/亩 (kg per mu) is 公斤 and 亩. Either may be empty."""
    top, *bottom = _PER.split(unicodedata.normalize("NFKC", unit), maxsplit=1)
    return top.strip(), _below("".join(bottom)).strip()


def numerator(unit: str) -> str:
    return split_rate(unit)[0]


def split_header(header: str) -> tuple[str, str]:
    """The name and the unit in capacity_t, Moisture %, 仓容(万吨) or 仓容/万吨 (capacity, 10,000 t)."""
    if len(header) > 200:
        return header, ""
    for found in BRACKETED_NOTE.finditer(header, 1):
        if parse_unit(found[1]):
            return (header[: found.start()].rstrip() + header[found.end() :]).strip(), found[1].strip()
    for gap in _BREAK.finditer(header, 1):
        name, tail = header[: gap.start()], header[gap.end() :]
        if (unit := parse_unit(tail)) and _may_trail(tail, unit):
            return re.sub(r"[ _]in$", "", name), re.sub(r"_?(?:per)?_", "/", tail)
    return header, ""


def _may_trail(word: str, unit: Unit) -> bool:
    """Whether the end of a header is a unit: those of crop_year, ear_count and site_l are not."""
    if unit.per or not word.isascii():
        return True
    return unit.kind not in {"time", "years", *_COUNTS} and (len(word) > 1 or word.casefold() in "tgm%")
