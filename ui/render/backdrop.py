"""Draws what lies under a class map: the land, the borders of a pack's gazetteer, and the names of places."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import folium
import numpy as np
import pandas as pd

from ...knowledge.depots.project import Project
from ...knowledge.pack.model import Pack
from ...knowledge.pack.outlines import Outlines
from ...knowledge.wording import Language
from .maps import OutlineLayer, offline_map
from .outlines import name_of, outlines_of, region_name

#: A name, its latitude and longitude, and whether it is a region's. A smaller place's shows only close up.
PlaceName = tuple[str, float, float, bool]

_NEAR_DEGREES = 25
_MOST_NAMES = 3000
_POINTS_TRIED = 100


@dataclass(frozen=True)
class Borders:
    """The outlines of one pack's gazetteer."""

    pack: Pack
    counties: Outlines
    regions: Outlines | None

    def share_of(self, points: np.ndarray) -> float:
        return float(np.any([p.holds(points) for p in (self.regions or self.counties).places], axis=0).mean())


def all_borders(packs: Sequence[Pack]) -> list[Borders]:
    return [
        Borders(pack, counties, outlines_of(pack, spec.regions))
        for pack in packs
        if (spec := pack.gazetteer) and (counties := outlines_of(pack, spec.outlines))
    ]


def borders_round(placed: pd.DataFrame, packs: Sequence[Pack]) -> Borders | None:
    """Picks the borders that hold most of the members, if any hold half."""
    points = placed[["lat", "lon"]].to_numpy()[:: 1 + len(placed) // _POINTS_TRIED]
    shares = [(borders.share_of(points), borders) for borders in all_borders(packs)]
    share, best = max(shares, key=lambda pair: pair[0], default=(0, None))
    return best if share >= 0.5 else None


@cache
def _land() -> list[Any]:
    text = files("grainsage.data").joinpath("maps", "world_land.geojson").read_text(encoding="utf-8")
    return json.loads(text)["features"][0]["geometry"]["coordinates"]


def _land_near(placed: pd.DataFrame) -> list[dict[str, Any]]:
    points = placed[["lon", "lat"]].to_numpy()
    low, high = points.min(axis=0) - _NEAR_DEGREES, points.max(axis=0) + _NEAR_DEGREES
    polygons = [
        polygon
        for polygon in _land()
        if (np.max(polygon[0], axis=0) >= low).all() and (np.min(polygon[0], axis=0) <= high).all()
    ]
    geometry = {"type": "MultiPolygon", "coordinates": polygons}
    return [{"type": "Feature", "geometry": geometry, "properties": {}}]


def backdrop(placed: pd.DataFrame, bounds: list[list[float]], borders: Borders | None) -> folium.Map:
    """Draws the land and the borders. It holds no user's text, which folium would run as a template."""
    drawn = offline_map(bounds, zoom_control="bottomright", prefer_canvas=True)
    land = {"type": "FeatureCollection", "features": _land_near(placed)}
    style = {"fillColor": "#f3f1ea", "color": "#9fb4bf", "weight": 1}
    folium.GeoJson(land, interactive=False, fill_opacity=1, **style).add_to(drawn)
    if borders:
        white = {"fillColor": "#fff", "fillOpacity": 1, "color": "#bbb", "weight": 0.7}
        OutlineLayer.plain(borders.counties, **white).add_to(drawn)
    if borders and borders.regions:
        OutlineLayer.plain(borders.regions, fill=False, color="#666", weight=1.1).add_to(drawn)
    return drawn


def place_names(
    project: Project, placed: pd.DataFrame, language: Language, borders: Borders | None
) -> list[PlaceName]:
    """Lists the names, most important first. With no borders, they are the table's own places."""
    names = []
    if borders:
        for region in borders.regions.places if borders.regions else ():
            names.append((region_name(borders.pack, region, language), *region.middle, True))
        for county in borders.counties.places:
            names.append((name_of(county, language), *county.middle, not borders.regions))
        return names
    for keys in (["region"], ["region", "locality"]):
        groups = placed.dropna(subset=keys[-1:]).groupby(keys, dropna=False)
        places = groups.agg(lat=("lat", "median"), lon=("lon", "median"), rows=("lat", "size"))
        places = places.nlargest(_MOST_NAMES, "rows").round(3).reset_index()
        for name, lat, lon in zip(places[keys[-1]], places["lat"], places["lon"], strict=True):
            names.append((project.place(name)[language], lat, lon, len(keys) == 1))
    return names
