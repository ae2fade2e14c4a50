"""Finds the place or variety that a user typed, or the nearest ones to offer instead."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from ..errors import Refusal
from ..language.types import TEXT, Scale, Type, show
from ..text.spelling import fold
from ..wording import Text, listed, say, verbatim
from .model import Pack
from .schema import TableSpec
from .tables import Table

_NEAREST = 5

Spellings = dict[str, set[str]]


class NoMatch(Refusal):
    """Text that names nothing, or more than one thing. `choices` are valid answers to offer."""

    def __init__(
        self, text: Text, choices: Sequence[Text], values: Sequence[str], brief: Text | None = None
    ) -> None:
        super().__init__(text)
        #: For a page, where the choices are buttons.
        self.brief = brief or text
        self.choices = dict(zip(values, choices, strict=True))


def nearest(typed: str, spellings: Mapping[str, Iterable[str]], loosest: float = 0.3) -> list[str]:
    """The keys whose spellings are most like the typed one; those that start alike come first."""
    close = get_close_matches(typed, spellings, n=4 * _NEAREST, cutoff=0.6)
    close = close or get_close_matches(typed, spellings, n=4 * _NEAREST, cutoff=loosest)
    close.sort(key=lambda spelling: spelling[:1] != typed[:1])
    return list(dict.fromkeys(key for spelling in close for key in sorted(spellings[spelling])))[:_NEAREST]


@lru_cache(maxsize=256)
def letters_of(text: str) -> str:
    """As `fold`, and without tone marks or punctuation, so that pinyin matches however it is typed."""
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(letter for letter in letters if letter.isalnum())


def _forms(name: str, suffixes: Iterable[str]) -> set[str]:
    """A name in full and without its suffix; pinyin also with one, and with v for ü."""
    forms = {letters_of(name), letters_of(name.replace("ü", "v"))}
    endings = [letters_of(suffix) for suffix in suffixes]
    if all(form.isascii() for form in forms):
        return forms | {form + ending for form in forms for ending in endings if ending.isascii()}
    stems = {form.removesuffix(ending) for form in forms for ending in endings}
    return {form for form in forms | stems if len(form) > 1} or forms


def _aliases(table: Table) -> Spellings:
    return {letters_of(alias): {key} for alias, key in table.spec.aliases.items() if key in table.positions}


@lru_cache(maxsize=4)
def _place_spellings(sites: Table, scale: Scale, region_type: Type) -> tuple[Spellings, Spellings]:
    """The sites that each spelling names, and those in each region. Every page view reads a place."""
    spec, aliases = sites.spec, _aliases(sites)
    places: Spellings = {letters_of(key): {key} for key in sites.keys if key not in sites.parents}
    regions: Spellings = {}
    for position, key in enumerate(sites.keys):
        if key in sites.parents:
            continue
        named = [(places, scale.options[key])]
        if spec.region and (region := sites.columns[f"site.{spec.region}"][position]):
            named.append((regions, show(region_type, region)))
        for spellings, label in named:
            for form in _forms(label.zh, spec.suffixes) | _forms(label.en, spec.suffixes):
                spellings.setdefault(form, set()).add(key)
    return places | aliases, {form: keys for form, keys in regions.items() if form not in aliases}


@lru_cache(maxsize=4)
def inner_spellings(sites: Table) -> Spellings:
    """The townships, or other sites inside a site, that each spelling names without their counties."""
    spec, found = sites.spec, Spellings()
    for names in (sites.columns[f"site.{column}"] for column in (spec.name, spec.name_en) if column):
        for key, parent in sites.parents.items():
            name, outer = (names[sites.positions[each]] or "" for each in (key, parent))
            for form in _forms(name.removeprefix(outer) or name, spec.inner_suffixes) if name else ():
                found.setdefault(form, set()).add(key)
    return found | {letters_of(key): {key} for key in sites.parents}


def _sites(pack: Pack) -> tuple[Table, Scale, Spellings, Spellings]:
    sites, types = pack.sites, pack.scope.types
    scale = types[pack.place_question or ""].scale
    assert sites and scale
    return sites, scale, *_place_spellings(sites, scale, types.get(f"site.{sites.spec.region}", TEXT))


def outer_spellings(pack: Pack) -> Spellings:
    """The sites that each spelling of a county or a region may mean."""
    _, _, places, regions = _sites(pack)
    return {form: places.get(form, set()) | regions.get(form, set()) for form in places | regions}


def places_named(pack: Pack, typed: str) -> set[str]:
    """Takes a name, short name, pinyin or code, alone or with its region and province; or a region.

    A township goes alone or with its county. Its name never takes the place of a county's or a region's.
    """
    sites, _, places, regions = _sites(pack)
    if typed in sites.parents:
        return {typed}

    def outer(text: str) -> set[str]:
        found = places.get(text, set()) | regions.get(text, set())
        for region, keys in regions.items():
            for rest in {text.removeprefix(region), text.removesuffix(region)} - {text}:
                found |= places.get(rest, set()) & keys
        return found

    def inner(text: str) -> set[str]:
        spellings = inner_spellings(sites)
        found = set(spellings.get(text, ()))
        for cut in range(1, len(text)) if spellings and not found else ():
            for own, around in ((text[cut:], text[:cut]), (text[:cut], text[cut:])):
                if own in spellings and (within := outer(around)):
                    found |= {key for key in spellings[own] if sites.parents[key] in within}
        return found

    text = letters_of(typed)
    provinces = list(map(letters_of, sites.spec.prefixes))
    bare = [rest for word in provinces for rest in (text.removeprefix(word), text.removesuffix(word))]
    return next(filter(None, (named(each) for named in (outer, inner) for each in (text, *bare))), set())


def find_place(pack: Pack, typed: str) -> str:
    """The key of the one site that the text names."""
    if len(found := places_named(pack, typed)) == 1:
        return min(found)
    sites, scale, places, regions = _sites(pack)
    keys = sorted(found) or nearest(letters_of(typed), inner_spellings(sites) | places | regions)
    labels = [scale.options[key] for key in keys]
    key = "place_unclear" if found else "place_unknown_near" if keys else "place_unknown"
    examples = labels or list(scale.options.values())[:: max(1, len(scale.options) // _NEAREST)]
    raise NoMatch(say(key, pack=pack.settings.title, typed=typed, choices=listed(examples)), labels, keys)


def stem_of(name: str, table: TableSpec) -> str:
    """The name's letters, without a suffix such as 号."""
    text = letters_of(name)
    return next((text.removesuffix(suffix) for suffix in table.suffixes if text.endswith(suffix)), text)


def find_variety(pack: Pack, typed: str) -> str:
    """The variety's key. Takes its name, with or without a suffix such as 号, or its number alone."""
    table = pack.varieties
    if typed in table.positions:
        return typed
    names: Spellings = {}
    for key in table.keys:
        names.setdefault(stem_of(key, table.spec), set()).add(key)
    text = stem_of(typed, table.spec)
    found = (names | _aliases(table)).get(text, set())
    if not found and text.isdigit():
        found = {key for name, keys in names.items() if re.findall(r"\d+", name) == [text] for key in keys}
    if len(found) == 1:
        return min(found)
    keys = sorted(found) or nearest(text, names, loosest=0.5)
    message = "variety_unclear" if found else "variety_unknown_near" if keys else "variety_unknown"
    raise NoMatch(say(message, typed=typed, choices=listed(keys)), [verbatim(key) for key in keys], keys)
