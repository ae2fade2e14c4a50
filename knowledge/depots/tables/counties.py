"""Finds the Jilin county that a row names, in the shipped table of counties."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from ...language.types import show
from ...pack.folders import shipped
from ...pack.loading import load_pack
from ...pack.model import Pack
from ...pack.names import places_named
from ...text.spelling import fold
from ...wording import Text
from .columns import Register

#: South, west, north and east of Jilin, with room for its neighbours.
_AROUND = (38, 118, 50, 135)
_ROWS_TRIED = 500


@dataclass(frozen=True)
class County:
    name: Text
    prefecture: Text
    lat: float
    lon: float


@cache
def _gazetteer() -> tuple[Pack, dict[str, County], re.Pattern[str]]:
    pack = load_pack(shipped()["maize"])
    types, counties = pack.scope.types, {}
    for key in pack.sites.keys if pack.sites else ():
        site = pack.sites.row(key) if pack.sites else {}
        prefecture = show(types["site.prefecture_zh"], site["site.prefecture_zh"])
        counties[key] = County(show(types["county"], key), prefecture, site["site.lat"], site["site.lon"])
    return pack, counties, re.compile("|".join(county.name.zh for county in counties.values()))


def counties() -> list[County]:
    return list(_gazetteer()[1].values())


def _named(text: str) -> set[str]:
    """The codes of the counties that the text stands for: one, a prefecture's, or all."""
    pack, counties, _ = _gazetteer()
    whole_province = pack.sites and fold(text) in map(fold, pack.sites.spec.prefixes)
    return set(counties) if whole_province else places_named(pack, text)


@lru_cache(maxsize=4096)
def county_of(region: str | None, locality: str | None, address: str | None) -> County | None:
    """None if the row names no county, or a region that the county is not in: other provinces reuse names."""
    _, counties, names = _gazetteer()
    within = _named(region) if region else set(counties)
    cells = [cell for cell in (locality, region, address) if cell]
    if region and locality and len(found := _named(region + locality)) == 1:
        return counties[min(found)]
    # An address counts up to its county, so that 北京市朝阳区 is not taken for Changchun's.
    inside = (cell[: found.end()] for cell in cells if (found := names.search(cell)))
    for text in (*cells[:2], *inside):
        found = _named(text)
        if len(found := found if (region or "").startswith(text) else found & within) == 1:
            return counties[min(found)]
    return None


def place_label(name: str) -> Text | None:
    """A county's or prefecture's name in both languages."""
    counties = [_gazetteer()[1][key] for key in _named(name)]
    prefectures = {county.prefecture for county in counties}
    return counties[0].name if len(counties) == 1 else prefectures.pop() if len(prefectures) == 1 else None


def counties_of(register: Register) -> list[County | None]:
    cells = (register.texts(role) for role in ("region", "locality", "address"))
    return list(map(county_of, *cells))


def lies_in_jilin(register: Register) -> bool:
    """Whether half of its places are Jilin's counties, or a region column bears one out."""
    places = zip(*(register.texts(role) for role in ("region", "locality", "address")), strict=True)
    named = sorted({place for place in places if any(place)}, key=str)
    points = np.column_stack([register.numbers("latitude"), register.numbers("longitude")])
    points = np.sort(points[~np.isnan(points).any(axis=1)], axis=1)  # swapped or not
    nearby = ((points >= _AROUND[:2]) & (points <= _AROUND[2:])).all(axis=1)
    if not named or (len(points) and not nearby.any()):
        return False
    found = [(place, county_of(*place)) for place in named[:: 1 + len(named) // _ROWS_TRIED]]
    borne_out = any(
        county and ((place[0] and any(place[1:])) or "吉林" in str(place)) for place, county in found
    )
    return bool(borne_out) or 2 * sum(county is not None for _, county in found) >= len(found)
