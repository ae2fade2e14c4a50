"""Binds a table's headers to targets: the one place that knows the ways in which a header is spelt.

An importer says what it is looking for, as `Target`s. For each column, the binder reports the targets that
the header may stand for, its unit, and what of it was left unread. What to do about several candidates, or
about an unread part, is for the importer to say.

    header                        target   unit      unread
    *3. 株高(釐米)                 株高      釐米                 plant height, in centimetres
    平均亩产公斤                   产        公斤/亩              mean yield, in kg per mu
    株高(对照)                     株高                对照       plant height (of the check variety)
    去年 over 播种日期, two tiers   播种日期             去年       sowing date (last year)
"""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Generic, TypeVar

from ..errors import Refusal
from ..text.glossary import Glossary
from ..text.name_index import NameIndex
from ..text.spelling import name_key, plain
from ..text.units import BRACKETED_NOTE, parse_unit, words_of_kinds
from ..text.word_lists import phrases
from ..wording import Text, listed, say
from .spreadsheet import Column, Spreadsheet

T = TypeVar("T", bound=Hashable)
V = TypeVar("V")

#: In characters. A longer header is no name, and only its start is searched for patterns.
_LONGEST = 200
_LONGEST_UNIT = 30
#: The star or the number that a form puts before a header.
_NUMBERING = re.compile(r"^[*\s]*(?:\d+[.、)](?!\d)\s*)?")
#: Notes that only say whether a cell must be filled in.
_FORM_HINTS = frozenset({"optional", "required", "选填", "必填", "可选", "可空"})


@cache
def _area_words() -> re.Pattern[str]:
    """Finds the area that a header's figure is per: 亩产 (yield per mu), or "yield per acre"."""
    words = words_of_kinds("area", "shang")
    chinese = "|".join(re.escape(word) for word in words if not word.isascii())
    english = "|".join(re.escape(word) for word in words if word.isascii())
    return re.compile(rf"每?({chinese})|\bper ({english})\b")


class UnitKind(Enum):
    """The kind of unit that a target's values have."""

    NONE = auto()
    #: Its unit may follow its name without a gap, as in 株高cm (plant height in cm).
    AMOUNT = auto()
    #: The area may also stand within its name, as in 亩产 (yield per mu).
    PER_AREA = auto()


@dataclass(frozen=True)
class Target(Generic[T]):
    """Something that a column may hold. Targets may share an id, to give it names of several ranks."""

    id: T
    #: Each counts only as the whole of a header.
    names: Sequence[str] = ()
    #: Where two targets have a name in common, the one of the lower rank has it.
    rank: int = 0
    unit_kind: UnitKind = UnitKind.NONE
    #: Its own words for units, besides those that `parse_unit` knows.
    units: Sequence[str] = ()
    #: It is searched for in `header_words` of a header that is no target's name.
    pattern: re.Pattern[str] | None = None


@dataclass(frozen=True)
class Binding(Generic[T]):
    """What one header was found to say."""

    column: Column
    candidates: tuple[T, ...]
    #: As much of it as the header gives: 亩产 (yield per mu) gives "/亩".
    unit: str
    #: What was left unread: of the name, in its brackets, and in the tiers above it.
    unread_words: tuple[str, ...] = ()
    unread_notes: tuple[str, ...] = ()
    unread_group: str = ""

    @property
    def target(self) -> T | None:
        """The candidate, if there is just one."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def column_with_unit(self) -> Column:
        return replace(self.column, unit=self.unit)

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.unread_group, *self.unread_words, *self.unread_notes)))


def header_words(text: str) -> str:
    """A header's words in plain spelling, with single spaces between them: GrainYield_2 is grain yield 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:_LONGEST]))
    return " ".join(re.findall(r"[^\W_]+", plain(spaced)))


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds any of the words in `header_words`, a Latin word only as a whole."""

    def spelt(letters: str) -> str:
        before = "(?<![a-z])" if "a" <= letters[0] <= "z" else ""
        after = "(?![a-z])" if "a" <= letters[-1] <= "z" else ""
        return before + " ?".join(letters) + after

    letters = dict.fromkeys(header_words(word).replace(" ", "") for word in words)
    return re.compile("|".join(map(spelt, sorted(filter(None, letters), key=len, reverse=True))) or "(?!)")


def words_in(text: Text) -> list[str]:
    """The words of both languages in a list with commas, as the wording files keep them."""
    return [*phrases(text.en), *phrases(text.zh)]


def bare_name(text: str) -> str:
    """A header without its numbering and its notes: 1. 面积(选填) is 面积 (area)."""
    return BRACKETED_NOTE.sub("", _NUMBERING.sub("", unicodedata.normalize("NFKC", text[:_LONGEST]))).strip()


def _notes(text: str) -> tuple[str, ...]:
    notes = map(str.strip, BRACKETED_NOTE.findall(text[:_LONGEST]))
    return tuple(note for note in notes if note and name_key(note) not in _FORM_HINTS)


@dataclass(frozen=True)
class _Reading:
    """One way to take a header apart: the text to look up, the unit, and what that leaves out."""

    text: str
    unit: str
    notes: tuple[str, ...] = ()
    group: str = ""
    #: The unit was cut from the end of the name, so only a target with such a unit fits.
    cut: bool = False


def _readings(column: Column) -> Iterator[_Reading]:
    """The ways to take a header apart, those that leave least unread first."""
    name, unit, group = column.name, column.unit, column.group
    bare, notes = bare_name(name), _notes(name)
    if group:
        yield _Reading(f"{group} {name}", unit)
        yield _Reading(f"{bare_name(group)} {bare}", unit, _notes(group) + notes)
    # An id may end like a unit: seed_price_kg is a weight, and not the price.
    whole_first = column.header.isidentifier()
    for text in (column.header, name) if whole_first else (name, column.header):
        yield _Reading(text, unit, group=group)
    yield _Reading(bare, unit, notes, group)
    if unit:
        # 产量kg/亩 (yield in kg per mu) was split at its slash, in the middle of the unit.
        bare = bare_name(column.header) if column.header.endswith(unit) else ""
    for cut in range(max(1, len(bare) - _LONGEST_UNIT), len(bare)):
        if not re.fullmatch("[A-Za-z]{2}", bare[cut - 1 : cut + 1]):
            yield _Reading(bare[:cut], bare[cut:].strip(), notes, group, cut=True)


def _per_area(unit: str, area: re.Match[str] | None) -> str:
    whole = (parsed := parse_unit(unit)) and parsed.per
    return f"{unit}/{area[1] or area[2]}" if area and not whole else unit


class Binder(Generic[T]):
    """Binds headers to a fixed set of targets.

    `fillers` are words that add nothing to a name, such as 平均 (mean). `qualifiers` may stand beside a name
    too, but can change its meaning, as 去年 (last year) does: they are reported as unread.
    """

    def __init__(
        self, targets: Iterable[Target[T]], fillers: Iterable[str] = (), qualifiers: Iterable[str] = ()
    ) -> None:
        every = list(targets)
        self._qualifiers = any_of(qualifiers)
        self._patterns = [(target.id, target.pattern) for target in every if target.pattern]
        self._measured = {target.id: target for target in every if target.unit_kind is not UnitKind.NONE}
        ranks: dict[int, list[tuple[str, T]]] = {}
        for target in every:
            ranks.setdefault(target.rank, []).extend((name, target.id) for name in target.names)
        self._has_names = any(ranks.values())
        self._glossary = Glossary((ranks[rank] for rank in sorted(ranks)), fillers)

    def bind(self, column: Column) -> Binding[T]:
        """Binds a header by the fullest reading that names one target, or several, or else by patterns."""
        readings = _readings(column) if len(column.header) <= _LONGEST and self._has_names else ()
        unclear = None
        for binding in (found for reading in readings for found in self._by_name(column, reading)):
            if len(binding.candidates) == 1:
                return binding
            unclear = unclear or binding
        return unclear or self._by_pattern(column)

    def bind_to(self, column: Column, id_: T) -> Binding[T]:
        """The binding to a target that the user chose. The header still gives the unit."""
        area = _area_words().search(header_words(column.name)) if self._is_per_area(id_) else None
        return Binding(column, (id_,), _per_area(column.unit, area), unread_notes=_notes(column.name))

    def named(self, text: str) -> tuple[T, ...]:
        """The targets that have this name, as it is or without fillers."""
        return tuple(sorted(self._glossary.meanings(text), key=str))

    def _by_name(self, column: Column, reading: _Reading) -> Iterator[Binding[T]]:
        """The reading as it stands, without its qualifiers, and without a word for an area."""
        words = header_words(reading.text)
        tries = [(self.named(words), reading.unit, ())]
        if qualifiers := tuple(self._qualifiers.findall(words)):
            tries.append((self.named(self._qualifiers.sub(" ", words)), reading.unit, qualifiers))
        if area := _area_words().search(words):
            rates = tuple(filter(self._is_per_area, self.named(words.replace(area[0], " ", 1))))
            tries.append((rates, _per_area(reading.unit, area), ()))
        for named, unit, unread in tries:
            if found := tuple(id_ for id_ in named if not reading.cut or self._takes(id_, reading.unit)):
                yield Binding(column, found, unit, unread, reading.notes, reading.group)

    def _by_pattern(self, column: Column) -> Binding[T]:
        """Binds a header by the targets' patterns. The tiers above count only where the name says nothing.

        Under 收购量 (purchases), 玉米 (maize) is a purchase, but 烘干量 (volume dried) is not.
        """
        bare, notes = bare_name(column.name), _notes(column.name)
        for above, unread_group in (("", column.group), (column.group, "")):
            texts = {header_words(f"{above} {name}") for name in (column.name, bare)}
            if found := {id_: each for id_, each in self._patterns if any(map(each.search, texts))}:
                left = header_words(f"{above} {bare}")
                for pattern in found.values():
                    left = pattern.sub(" ", left)
                unread = (n for n in notes if not any(p.search(header_words(n)) for p in found.values()))
                return Binding(column, tuple(found), column.unit, (*left.split(),), (*unread,), unread_group)
        return Binding(column, (), column.unit, tuple(header_words(bare).split()), notes, column.group)

    def _is_per_area(self, id_: T) -> bool:
        return id_ in self._measured and self._measured[id_].unit_kind is UnitKind.PER_AREA

    def _takes(self, id_: T, unit: str) -> bool:
        target = self._measured.get(id_)
        return target is not None and (bool(parse_unit(unit)) or plain(unit) in map(plain, target.units))


def by_header(table: Spreadsheet, settings: Mapping[str, V]) -> dict[str, V]:
    """Settings for columns that a user named, in any spelling and with or without units, by exact header."""
    headers = [column.header for column in table.columns]
    index = NameIndex(zip(headers, headers, strict=True), ((c.name, c.header) for c in table.columns))
    found = {}
    for typed, setting in settings.items():
        if len(named := {typed} if typed in headers else index.exact(typed)) != 1:
            key = "sheet_column_unclear" if named else "sheet_column_unknown"
            choices = listed(header for header in headers if header in named or not named)
            raise Refusal(say(key, file=table.file, header=typed, headers=choices))
        found[min(named)] = setting
    return found
