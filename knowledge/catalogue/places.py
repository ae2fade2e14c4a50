"""Finds which site each row of a file is: by its code, by a county's name, or as a township in a county."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from ..language.types import Value
from ..pack.model import Pack
from ..pack.site_names import site_names, township_names
from ..pack.tables import Table, parent_by_code
from ..text.spelling import name_key, sound_of, without_suffix
from ..wording import Text, listed, say
from .cells import Faults, Values


def site_label(pack: Pack, key: str) -> Text:
    scale = pack.scope.types[pack.place_question].scale if pack.place_question else None
    return scale.options[key] if scale and key in scale.options else Text(key, key)


def _named(pack: Pack, typed: str) -> set[str]:
    return set(site_names(pack).named(typed)) if pack.place_question else set()


def read_parents(pack: Pack, read: Values) -> Values:
    """Counties' keys for their names. What names none is left as it is, as the file may bring that county."""
    inner = pack.sites.parents if pack.sites else {}
    found = {cell: _named(pack, cell) - inner.keys() for cell in set(read.values) if cell}
    unclear = {
        cell: say("load_which_county", choices=listed(site_label(pack, key) for key in sorted(keys)))
        for cell, keys in found.items()
        if len(keys) > 1
    }
    keys = {cell: min(keys) for cell, keys in found.items() if len(keys) == 1}
    faults = {index: unclear[cell] for index, cell in enumerate(read.values) if cell in unclear}
    return replace(read, values=[keys.get(cell, cell) for cell in read.values], faults=read.faults | faults)


def place_keys(
    pack: Pack, sites: Table, values: dict[str, list[Value]], keys: dict[int, str], faults: Faults
) -> None:
    """Gives the rows in `keys` that have no code the code of the site that they name, or a new one.

    The parents in `values` are reduced to those that must be written down.
    """
    spec, size = sites.spec, len(next(iter(values.values())))
    name, parent, key = (f"site.{column}" for column in (spec.name, spec.parent, spec.key))
    names, parents = values.get(name, [None] * size), values.get(parent, [None] * size)
    known: dict[str, object] = {**sites.positions, **dict.fromkeys(keys.values())}
    added, free = dict[tuple[str, str], str](), dict[str, Iterator[str]]()
    for index, code in keys.items():
        own, county = names[index], parents[index]
        by_code = parent_by_code(spec, code, known)
        if county and (county not in known or county in sites.parents):
            faults.add(index, parent, say("load_no_county"))
            continue
        if county and by_code and county != by_code:
            faults.add(index, parent, say("load_county_not_code", county=site_label(pack, by_code)))
        county = county or by_code
        if not code and not county:
            if len(found := _named(pack, own or "")) == 1:
                keys[index], names[index] = min(found), None
            else:
                faults.add(index, name if own else key, say("load_needs_county"))
        elif county and code not in sites.positions:
            outer = site_label(pack, county).zh
            if own in (None, outer) and (not code or (code != county and not code[len(county) :].strip("0"))):
                keys[index], names[index] = county, None
            elif own and (same := _township(sites, county, own.removeprefix(outer))):
                if code:
                    faults.add(index, key, say("load_other_code", name=site_label(pack, same), code=same))
                keys[index], names[index] = same, None
            elif own:
                new = free.setdefault(county, _free_codes(county, known))
                stem = county, _stem(sites, own.removeprefix(outer))
                keys[index] = code or added.get(stem) or next(new)
                added[stem] = keys[index]
        written = county not in (keys[index], parent_by_code(spec, keys[index], known))
        parents[index] = county if written else None


def _stem(sites: Table, township: str) -> str:
    return without_suffix(name_key(township), sites.spec.inner_suffixes, leaving=2)


def _township(sites: Table, county: str, name: str) -> str | None:
    """The county's stored township of this name. 太平 is 太平镇 (a town), but 太平乡 is another place."""
    names, stem = township_names(sites), _stem(sites, name)
    found = [key for key in names.exact(name) if sites.parents[key] == county]
    if not found:
        stored = sites.columns[f"site.{sites.spec.name}"]
        near = (key for key in names.exact(stem) if sites.parents[key] == county)
        found = [key for key in near if name_key(stored[sites.positions[key]] or "") == stem]
    return found[0] if len(found) == 1 else None


def _free_codes(county: str, taken: Mapping[str, object]) -> Iterator[str]:
    """New townships' codes, unlike any official one so that no later import overwrites them."""
    return (code for number in count(1) if (code := f"{county}-T{number}") not in taken)


def in_pinyin(name: str, suffixes: Sequence[str]) -> str:
    """A place's name in pinyin, as the counties are spelt: 五棵树镇 is Wukeshu."""
    stems = [name.removesuffix(suffix) for suffix in suffixes if len(name) - len(suffix) > 1]
    stem = min(stems, key=len, default=name)
    return stem if stem.isascii() else "".join(sound_of(stem)).capitalize()
