"""What lies under a class map: the land, Jilin's borders, and the names of places."""

from typing import Any

import folium
import numpy as np
import pandas as pd

from ...knowledge.depots.project import Project
from ...knowledge.wording import Language
from .maps import Outlines, offline_map
from .outlines import corners_of, middle_of, outlines

#: A name, its latitude and longitude, and whether it is a region's. A smaller place's shows only close up.
PlaceName = tuple[str, float, float, bool]

_NEAR_DEGREES = 25
_MOST_NAMES = 3000


def in_jilin(placed: pd.DataFrame) -> bool:
    corners = np.concatenate([corners_of(feature) for feature in outlines("jilin_prefectures")])
    middle = placed[["lat", "lon"]].median().to_numpy()
    return bool((corners.min(axis=0) <= middle).all() and (middle <= corners.max(axis=0)).all())


def _land_near(placed: pd.DataFrame) -> list[dict[str, Any]]:
    points = placed[["lon", "lat"]].to_numpy()
    low, high = points.min(axis=0) - _NEAR_DEGREES, points.max(axis=0) + _NEAR_DEGREES
    polygons = [
        polygon
        for polygon in outlines("world_land")[0]["geometry"]["coordinates"]
        if (np.max(polygon[0], axis=0) >= low).all() and (np.min(polygon[0], axis=0) <= high).all()
    ]
    geometry = {"type": "MultiPolygon", "coordinates": polygons}
    return [{"type": "Feature", "geometry": geometry, "properties": {}}]


def backdrop(placed: pd.DataFrame, bounds: list[list[float]], *, jilin: bool) -> folium.Map:
    """It holds no user's text, which folium would run as a template."""
    drawn = offline_map(bounds, zoom_control="bottomright", prefer_canvas=True)
    land = {"type": "FeatureCollection", "features": _land_near(placed)}
    style = {"fillColor": "#f3f1ea", "color": "#9fb4bf", "weight": 1}
    folium.GeoJson(land, interactive=False, fill_opacity=1, **style).add_to(drawn)
    if jilin:
        counties = Outlines.plain("jilin_counties", fillColor="#fff", fillOpacity=1, color="#bbb", weight=0.7)
        counties.add_to(drawn)
        Outlines.plain("jilin_prefectures", fill=False, color="#666", weight=1.1).add_to(drawn)
    return drawn


def place_names(
    project: Project, placed: pd.DataFrame, language: Language, *, jilin: bool
) -> list[PlaceName]:
    """Most important first. Outside Jilin, each of the table's own places is named amid its members."""
    names = []
    if jilin:
        for file in ("jilin_prefectures", "jilin_counties"):
            for feature in outlines(file):
                major, held = file == "jilin_prefectures", feature["properties"]
                name = held["pinyin"] if language == "en" else held["name"][: 2 if major else None]
                names.append((name, *middle_of(feature), major))
        return names
    for keys in (["region"], ["region", "locality"]):
        groups = placed.dropna(subset=keys[-1:]).groupby(keys, dropna=False)
        places = groups.agg(lat=("lat", "median"), lon=("lon", "median"), rows=("lat", "size"))
        places = places.nlargest(_MOST_NAMES, "rows").round(3).reset_index()
        for name, lat, lon in zip(places[keys[-1]], places["lat"], places["lon"], strict=True):
            names.append((project.place(name)[language], lat, lon, len(keys) == 1))
    return names
