"""Reads coordinates as people write them, puts each row on the map, and says what was wrong with it."""

import re
import unicodedata

import numpy as np
import pandas as pd
from scipy import ndimage

from ... import spreadsheets
from .columns import DepotTable
from .gazetteer import Gazetteer

#: `county` had no coordinates and `mended` wrong ones; both stand at their county. The last two are not
#: drawn.
FAULTS = ("county", "mended", "swapped", "sign", "far", "impossible", "missing")
APPROXIMATE = ("county", "swapped", "sign", "mended")
EXACT = "exact"

_CELL_DEGREES = 3
#: Places up to this many cells apart belong to one area.
_LINK_CELLS = 4
#: A separate area with less than this share of the rows is reported.
_STRAY_SHARE = 0.1
#: Stands for a cell that is no coordinate, so that it is reported as impossible rather than as missing.
UNREADABLE = 999.0
_PART = r"(\d+(?:\.\d+)?)"
_ANGLE = re.compile(
    rf"([NSEW]|[东西]经|[南北]纬)? ?([-+]?){_PART} ?[°度: ]? ?(?:(?<=\D){_PART} ?[′'分: ]? ?)?"
    rf"(?:(?<=\D){_PART} ?(?:′′|''|\"|秒)?)? ?([NSEW])?"
)
_PLAIN = re.compile(r"[-+.0-9]*([eE][-+]?[0-9]+)?")
_BETWEEN = re.compile(r" *[,;/、] *| +(?=[-\d]+\.|[NSEW东西南北][经纬]?\d)|(?<=[NSEW]) +(?=\d+°)")


def _valid(lat: np.ndarray, lon: np.ndarray) -> np.ndarray:
    return (np.abs(lat) <= 90) & (np.abs(lon) <= 180) & (lat != 0) & (lon != 0)


def _cells(lat: np.ndarray, lon: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each place's cell in a grid of the globe. Invalid places fall in the cell at the corner."""
    valid = _valid(lat, lon)
    rows, columns = np.where(valid, lat + 90, 0), np.where(valid, lon + 180, 0)
    return (rows / _CELL_DEGREES).astype(int), (columns / _CELL_DEGREES).astype(int)


def _areas(lat: np.ndarray, lon: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """On a grid: each cell's area as a share of the rows, and whether it is close to the largest area."""
    valid = _valid(lat, lon)
    cells = _cells(lat[valid], lon[valid])
    filled = np.zeros((180 // _CELL_DEGREES + 1, 360 // _CELL_DEGREES + 1), dtype=bool)
    filled[cells] = True
    areas = np.zeros(filled.shape, dtype=np.int32)
    ndimage.label(ndimage.maximum_filter(filled, _LINK_CELLS), np.ones((3, 3)), areas)
    shares = np.bincount(areas[cells], minlength=areas.max() + 1)[areas] / max(1, valid.sum())
    return shares, ndimage.maximum_filter(filled & (shares == shares.max()), 3)


def locate(
    table: DepotTable, gazetteer: Gazetteer | None, others: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each row's `lat`, `lon` and `position`, which is EXACT or says what was wrong.

    A stray place is mended only if swapping its coordinates or changing a sign puts it among the rest:
    the depot table's own rows, and `others` that are already placed.
    """
    lat, lon = table.numbers("latitude"), table.numbers("longitude")
    missing, valid = np.isnan(lat) | np.isnan(lon), _valid(lat, lon)
    likely = np.where(valid, [lat, lon], [lon, lat])
    if others is not None:
        likely = np.hstack([likely, [others["lat"].to_numpy(), others["lon"].to_numpy()]])
    shares, among_the_rest = _areas(*likely)
    share = shares[_cells(lat, lon)]
    position = np.select(
        [missing, ~valid, share < _STRAY_SHARE * shares.max()], ["missing", "impossible", "far"], EXACT
    ).astype(object)
    stray = ~missing & (~valid | (share < shares.max()))
    for fault, *mended in (
        ("swapped", lon.copy(), lat.copy()),
        ("sign", lat.copy(), -lon),
        ("sign", -lat, lon.copy()),
        ("sign", -lat, -lon),
    ):
        fits = stray & _valid(*mended) & among_the_rest[_cells(*mended)]
        lat[fits], lon[fits], position[fits] = mended[0][fits], mended[1][fits], fault
        stray &= ~fits
    lost = (position == "missing") | (position == "impossible")
    lat[lost] = lon[lost] = np.nan
    if gazetteer and (rows := np.flatnonzero(lost | (position == "far"))).size:
        counties = gazetteer.counties_of(DepotTable(table.layout, table.rows.iloc[rows]))
        for row, county in zip(rows, counties, strict=True):
            if county and not np.isnan(county.lat + county.lon):
                lat[row], lon[row] = county.lat, county.lon
                position[row] = "county" if missing[row] else "mended"
    return pd.DataFrame({"lat": lat, "lon": lon, "position": position}, index=table.rows.index)


def _angle(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell.replace("º", "°")).upper()
    found = _ANGLE.fullmatch(text.replace(",", ".").replace("−", "-").replace("’", "'").replace("”", '"'))
    if not found or max(float(found[4] or 0), float(found[5] or 0)) >= 60:
        return UNREADABLE
    sign = -1 if found[2] == "-" or (found[1] or found[6] or "N")[0] in "SW西南" else 1
    return sign * (float(found[3]) + float(found[4] or 0) / 60 + float(found[5] or 0) / 3600)


def degrees(column: spreadsheets.Column) -> np.ndarray:
    """A column of angles in degrees, from decimals or from degrees with minutes and seconds.

    A comma is a decimal mark, since no angle has thousands.
    """
    numbers = spreadsheets.numbers(column)
    values = numbers.values.copy()
    odd = {*numbers.bad, *(at for at, cell in enumerate(column.cells) if not _PLAIN.fullmatch(cell))}
    odd.update(np.flatnonzero(np.abs(values) > 180).tolist())
    for at in odd - {*np.flatnonzero(np.isnan(values)).tolist()} | {*numbers.bad}:
        values[at] = _angle(column.cells[at])
    return values


def split_pairs(column: spreadsheets.Column) -> list[spreadsheets.Column]:
    """A column of pairs as a column of latitudes and one of longitudes; nothing if it holds no pairs."""
    cells = [unicodedata.normalize("NFKC", cell or "").strip("()[] ") for cell in spreadsheets.texts(column)]
    pairs = [[*_BETWEEN.split(cell, maxsplit=1), ""][:2] for cell in cells]
    angles = np.array([[_angle(cell) for cell in pair] for pair in pairs])
    readable = (angles != UNREADABLE).all(axis=1)
    # 44,5 is one angle with a decimal comma.
    if 2 * sum(readable & [not re.fullmatch(r"-?\d+,\d+", cell) for cell in cells]) < max(
        1, sum(map(bool, cells))
    ):
        return []
    wide = (np.abs(angles[readable]) > 90).sum(axis=0)
    longitude_first = wide[0] > wide[1] or (not wide[1] and re.search("经纬|(?i:lo?ng?.?lat)", column.header))
    for cell, pair in zip(cells, pairs, strict=True):
        if re.search("[EW东西]", pair[0]) or (longitude_first and not re.search("[NS南北]", pair[0])):
            pair.reverse()
        if cell and not all(pair):
            pair[:] = cell, cell + "?"
    names = ("latitude", "longitude")
    return [
        spreadsheets.Column(name, name, "", [pair[side] for pair in pairs]) for side, name in enumerate(names)
    ]
