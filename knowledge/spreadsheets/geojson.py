"""A GeoJSON FeatureCollection as the table of its properties. A row's number is its feature's place."""

import json

from ..errors import Refusal
from ..wording import say
from .grid import MAX_CELLS, Grid, check_extent, check_lengths

#: Objects and lists. A point takes four, and each corner of an outline one.
MAX_STRUCTURES = 5_000_000

_LATITUDES = {"lat", "latitude", "纬度"}


def geojson_grid(text: str, file: str) -> Grid:
    """A GeoJSON FeatureCollection as the table of its properties. A row's number is its feature's place."""
    if text.count("{") + text.count("[") > MAX_STRUCTURES or text.count(",") > MAX_CELLS:
        raise Refusal(say("sheet_geojson_too_large", file=file, limit=MAX_STRUCTURES, values=MAX_CELLS))
    try:
        features = json.loads(text, parse_float=str, parse_int=str)["features"]
        records = [dict(feature["properties"] or {}) for feature in features]
        if not any(key.casefold() in _LATITUDES for record in records for key in record):
            for record, feature in zip(records, features, strict=True):
                if (point := feature.get("geometry")) and point["type"] == "Point" and point["coordinates"]:
                    record.update(latitude=point["coordinates"][1], longitude=point["coordinates"][0])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Refusal(say("sheet_not_geojson", file=file)) from error
    header = tuple(dict.fromkeys(key for record in records for key in record))
    check_extent(file, len(records), len(header))
    rows = [tuple("" if r.get(key) is None else str(r[key]).strip() for key in header) for r in records]
    check_lengths(file, enumerate([header, *rows]))
    return Grid([header, *rows], list(range(len(rows) + 1)))
