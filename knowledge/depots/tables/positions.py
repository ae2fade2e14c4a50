"""Works out where each row lies on the map, and what is wrong with its coordinates."""

import numpy as np
import pandas as pd
from scipy import ndimage

from .columns import Register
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
    register: Register, gazetteer: Gazetteer | None, others: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each row's `lat`, `lon` and `position`, which is EXACT or says what was wrong.

    A stray place is mended only if swapping its coordinates or changing a sign puts it among the rest:
    the register's own rows, and `others` that are already placed.
    """
    lat, lon = register.numbers("latitude"), register.numbers("longitude")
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
        counties = gazetteer.counties_of(Register(register.layout, register.rows.iloc[rows]))
        for row, county in zip(rows, counties, strict=True):
            if county and not np.isnan(county.lat + county.lon):
                lat[row], lon[row] = county.lat, county.lon
                position[row] = "county" if missing[row] else "mended"
    return pd.DataFrame({"lat": lat, "lon": lon, "position": position}, index=register.rows.index)
