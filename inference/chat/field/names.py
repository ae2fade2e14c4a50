"""Finds a pack's places and varieties inside a message."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ....knowledge.pack.model import Pack
from ....knowledge.pack.names import inner_spellings, letters_of, outer_spellings
from ....knowledge.pack.words import Sense
from ....knowledge.text.numerals import NUMERAL, read_numeral
from ....knowledge.text.spelling import plain, sound_alike, sound_of
from ..tokens import Atoms, Span

_LONGEST_NAME = 16
_LONGEST_STEM = 24
#: A shorter number alone is too often something else.
_DIGITS_ALONE = 3


def _runs(text: str, atoms: Atoms) -> Iterator[tuple[int, int, str]]:
    """Every stretch that could be a name, without its spaces: pinyin comes as gong zhu ling too."""
    for at, (start, _) in enumerate(atoms):
        for _, end in atoms[at : at + _LONGEST_NAME]:
            if not text[end - 1].isalnum():
                break
            yield start, end, text[start:end].replace(" ", "")


@lru_cache(maxsize=4)
def place_senses(pack: Pack) -> dict[str, Sense]:
    """A sense's value is the sites that the name may mean. The province's name only leads up to them."""
    if not (pack.sites and pack.place_question):
        return {}
    question, spec = pack.place_question, pack.sites.spec
    # A township's bare name, such as 太平, is too often an everyday word.
    senses = {
        name: Sense("place", question, frozenset(keys), None, "say" if len(name) > 2 else "in_context")
        for name, keys in inner_spellings(pack.sites).items()
    }
    senses |= {
        name: Sense("place", question, frozenset(keys)) for name, keys in outer_spellings(pack).items()
    }
    senses |= {letters_of(word): Sense("province", question) for word in spec.prefixes}
    return {plain(name): sense for name, sense in senses.items()}


def places_in(pack: Pack, text: str, atoms: Atoms) -> Iterator[Span]:
    senses = place_senses(pack)
    return (Span(start, end, senses[run]) for start, end, run in _runs(text, atoms) if run in senses)


@dataclass(frozen=True)
class _Catalogue:
    #: The varieties by their names, with and without a suffix such as 号.
    names: dict[str, list[str]]
    #: By its number, each variety's stem and key.
    numbers: dict[str, list[tuple[str, str]]]


@lru_cache(maxsize=4)
def _catalogue(pack: Pack) -> _Catalogue:
    table, found = pack.varieties, _Catalogue({}, {})
    pairs = [*zip(table.keys, table.keys, strict=True), *table.spec.aliases.items()]
    pairs = [(name, key) for name, key in pairs if key in table.positions]
    spelt = plain("\n".join(name for name, _ in pairs)).split("\n")
    for name, (_, key) in zip(spelt, pairs, strict=False):
        name = re.sub(r"[\W_]", "", name)
        short = next((name.removesuffix(s) for s in table.spec.suffixes if name.endswith(s)), name)
        for form in {name, short}:
            found.names.setdefault(form, []).append(key)
        if parts := re.fullmatch(r"(\D+)([0-9]+)", short):
            found.numbers.setdefault(parts[2], []).append((parts[1], key))
    return found


def varieties_in(pack: Pack, text: str, atoms: Atoms) -> Iterator[Span]:
    """By its name; by its number, also in Chinese, after its stem in pinyin or mistyped; or by the number."""
    catalogue, suffixes = _catalogue(pack), ["", *pack.varieties.spec.suffixes]

    def spans(start: int, end: int, sense: Sense) -> Iterator[Span]:
        yield from (Span(start, end + len(s), sense) for s in suffixes if text.startswith(s, end))

    for start, end, run in _runs(text, atoms):
        if run in catalogue.names:
            yield from spans(start, end, Sense("variety", value=frozenset(catalogue.names[run])))
    for found in NUMERAL.finditer(text):
        digits = found[0] if found[0].isascii() else f"{read_numeral(found[0]) or 0:.0f}"
        alike, before = catalogue.numbers.get(digits, ()), text[: found.start()].rstrip(" -")
        for stem, key in alike:
            if (start := _start_of(stem, before)) is not None:
                yield from spans(start, found.end(), Sense("variety", value=frozenset([key])))
        if alike and len(digits) > 1 and not re.search("[十百千]", found[0]):
            strength = "in_context" if len(digits) >= _DIGITS_ALONE else "vague"
            yield Span(*found.span(), Sense("variety", None, frozenset(k for _, k in alike), None, strength))


def _start_of(stem: str, before: str) -> int | None:
    """Where the stem starts, if the text ends in it or in its sound."""
    if before[-1:].isascii():
        pinyin = " ?".join(map(re.escape, sound_of(stem))) if before[-1:].isalpha() else None
        found = pinyin and re.compile(rf"{pinyin}$").search(before, max(len(before) - _LONGEST_STEM, 0))
        return found.start() if found else None
    typed = before[-len(stem) :]
    return len(before) - len(stem) if typed == stem or sound_alike(typed, stem) else None
