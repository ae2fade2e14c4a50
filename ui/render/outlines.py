"""The shipped outlines of places, and the scripts that give them to a browser.

They are most of a map's weight. As scripts they are fetched once; inside a frame they would be sent with each
new map, and read again at every tap.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any
from zlib import crc32

import numpy as np

_FILES = {
    file.name.removesuffix(".geojson"): file
    for file in files("grainsage.data").joinpath("maps").iterdir()
    if file.name.endswith(".geojson")
}
SCRIPT_PATHS = {name: f"/assets/outlines/{name}.js" for name in sorted(_FILES)}


def outlines(name: str) -> list[dict[str, Any]]:
    return _features(name) if name in _FILES else []


@cache
def _features(name: str) -> list[dict[str, Any]]:
    return json.loads(_FILES[name].read_text(encoding="utf-8"))["features"]


def variable_of(name: str) -> str:
    """Where the script leaves the features."""
    return f'outlines["{name}"]'


@cache
def script_of(name: str) -> str:
    features = json.dumps(_features(name), separators=(",", ":"))
    return f"window.outlines ??= {{}}; {variable_of(name)} = {features};"


@cache
def address_of(name: str) -> str:
    """It changes with the outlines, so that a browser can keep them for good."""
    return f"{SCRIPT_PATHS[name]}?v={crc32(script_of(name).encode()):x}"


def used_in(page: str) -> list[str]:
    return [name for name in SCRIPT_PATHS if variable_of(name) in page]


def corners_of(feature: Mapping[str, Any]) -> np.ndarray:
    """The outline's points as latitude and longitude."""
    geometry = feature["geometry"]
    polygons = [geometry["coordinates"]] if geometry["type"] == "Polygon" else geometry["coordinates"]
    return np.array([point for polygon in polygons for point in polygon[0]])[:, ::-1]


def middle_of(feature: Mapping[str, Any]) -> list[float]:
    corners = corners_of(feature)
    return ((corners.min(axis=0) + corners.max(axis=0) + 2 * corners.mean(axis=0)) / 4).round(3).tolist()
