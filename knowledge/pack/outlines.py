"""Reads a pack's outlines of places, which are GeoJSON files named by its `maps` and `gazetteers`."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from ..errors import Mistake
from ..wording import say


def _on_the_globe(point: list[float]) -> list[float]:
    """Keeps the longitude and latitude, and drops a height."""
    if not (abs(point[0]) <= 180 and abs(point[1]) <= 90):
        raise ValueError("not a longitude and a latitude in degrees")
    return point[:2]


_Point = Annotated[list[float], Field(min_length=2), AfterValidator(_on_the_globe)]
_Ring = Annotated[list[_Point], Field(min_length=3)]
#: The outer ring, and then any holes.
Rings = Annotated[list[_Ring], Field(min_length=1)]


class _GeoJson(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)


class _Polygon(_GeoJson):
    type: Literal["Polygon"]
    coordinates: Rings


class _MultiPolygon(_GeoJson):
    type: Literal["MultiPolygon"]
    coordinates: list[Rings] = Field(min_length=1)


class _Properties(_GeoJson):
    code: str = Field(validation_alias=AliasChoices("code", "adcode"))
    name: str
    pinyin: str | None = None


class Outline(_GeoJson):
    """One place: its code, its names and its shape."""

    properties: _Properties
    geometry: _Polygon | _MultiPolygon = Field(discriminator="type")

    @property
    def code(self) -> str:
        return self.properties.code

    @property
    def polygons(self) -> list[Rings]:
        shape = self.geometry
        return [shape.coordinates] if isinstance(shape, _Polygon) else shape.coordinates

    @cached_property
    def corners(self) -> np.ndarray:
        """The points of its outer rings, as latitude and longitude."""
        return np.array([point for rings in self.polygons for point in rings[0]])[:, ::-1]

    @property
    def middle(self) -> list[float]:
        """Where its name is written."""
        corners = self.corners
        return ((corners.min(axis=0) + corners.max(axis=0) + 2 * corners.mean(axis=0)) / 4).round(3).tolist()

    def holds(self, points: np.ndarray) -> np.ndarray:
        """Tells which rows of latitude and longitude lie inside, by counting the edges to their east."""
        crossings, (lat, lon) = np.zeros(len(points), dtype=int), points.T[:, :, None]
        for ring in (np.array(ring) for rings in self.polygons for ring in rings):
            (x0, y0), (x1, y1) = ring.T, np.roll(ring, 1, axis=0).T
            left_of_edge = ((lon - x0) * (y1 - y0) < (lat - y0) * (x1 - x0)) == (y1 > y0)
            crossings += (((y0 > lat) != (y1 > lat)) & left_of_edge).sum(axis=1)
        return crossings % 2 == 1


class _FeatureCollection(_GeoJson):
    features: list[Outline] = Field(min_length=1)


@dataclass(frozen=True, eq=False)
class Outlines:
    #: The hash of the file, under which the store keeps it.
    digest: str
    places: list[Outline]


@lru_cache(maxsize=16)
def read_outlines(text: str) -> Outlines:
    """Parses a GeoJSON file of polygons. A Mistake names the first part that is wrong."""
    try:
        places = _FeatureCollection.model_validate_json(text).features
    except ValidationError as error:
        first = error.errors()[0]
        part = ".".join(map(str, first["loc"][:4])) or "JSON"
        raise Mistake("syntax", say("fault_outlines", part=part, cause=first["msg"])) from None
    return Outlines(hashlib.sha256(text.encode()).hexdigest(), places)
