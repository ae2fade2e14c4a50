"""Reads latitudes and longitudes as people write them."""

import re
import unicodedata

import numpy as np

from ... import spreadsheets

#: Stands for a cell that is no coordinate, so that it is reported as impossible rather than as missing.
UNREADABLE = 999.0

_PART = r"(\d+(?:\.\d+)?)"
_ANGLE = re.compile(
    rf"([NSEW]|[东西]经|[南北]纬)? ?([-+]?){_PART} ?[°度: ]? ?(?:(?<=\D){_PART} ?[′'分: ]? ?)?"
    rf"(?:(?<=\D){_PART} ?(?:′′|''|\"|秒)?)? ?([NSEW])?"
)
_PLAIN = re.compile(r"[-+.0-9]*([eE][-+]?[0-9]+)?")
_BETWEEN = re.compile(r" *[,;/、] *| +(?=[-\d]+\.|[NSEW东西南北][经纬]?\d)|(?<=[NSEW]) +(?=\d+°)")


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
