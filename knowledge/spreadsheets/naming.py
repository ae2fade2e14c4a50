"""Column names and units, from a header of one or more rows."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from ..text.units import parse_unit, split_header
from .cells import is_blank, visible
from .grid import Grid, Row, filled
from .headers import Header, unbracketed

# Under an upper header, a period or a word such as 小计 (subtotal) means nothing alone.
_PERIOD = re.compile(r"[\d\W年月度份]+|q[1-4]|第?[一二三四]季度|[上下]半年", re.IGNORECASE)
_DEPENDENT = re.compile(r"[合小总]计|最[大小高低]值?|平均值?|[上下]限|(sub)?total|min|max|mean|average", re.I)
_STATED_UNITS = re.compile(r"(?=(?:[单單]位|\bunits?)\s*:\s*([^:()]{1,80}))", re.IGNORECASE)
_WRAPPED = re.compile(r"(?<=[^\x00-\u2e7f])\s*[\r\n]\s*(?=[^\x00-\u2e7f]|\()")


def stated_units(titles: list[Row]) -> tuple[str, ...]:
    """The units in a line above the header, such as 单位：万吨、% (units: 10,000 t, %).

    The office in 填报单位：某局 (filed by: a bureau) is not one.
    """
    lines = (unicodedata.normalize("NFKC", " ".join(filled(row))) for row in titles)
    lists = (text for line in lines for text in _STATED_UNITS.findall(line))
    parts = (part.strip() for text in lists for part in re.split(r"[,;、]", text))
    words = (word for part in parts for word in ([part] if parse_unit(part) else part.split()))
    bracketed = (split_header(cell)[1] for row in titles for cell in row if cell.endswith((")", "）")))
    return tuple(dict.fromkeys(filter(parse_unit, (*words, *bracketed))))


def name_columns(grid: Grid, header: Header) -> list[tuple[str, str, str, str]]:
    """Each column's header, name, unit and group. A header may be empty or repeated."""
    tiers = [
        [" ".join(_WRAPPED.sub("", visible(cell)).split()) for cell in row]
        for row in grid.rows[header.start : header.end]
    ]
    for level, (upper, lower) in enumerate(pairwise(tiers)):
        merged = {i for number, i in grid.merged if number == grid.numbers[header.start + level]}
        for i in range(1, len(upper)):
            if not upper[i] and (i in merged if merged else lower[i] and lower[i - 1]):
                upper[i] = upper[i - 1]
    paths = [list(dict.fromkeys(filter(None, parts))) for parts in zip(*tiers, strict=True)]
    lowest = Counter(path[-1].casefold() for path in paths if path)
    units = grid.rows[header.end] if header.data > header.end else [""] * len(paths)
    return [_named(path, unbracketed(unit), lowest) for path, unit in zip(paths, units, strict=True)]


def _named(path: list[str], unit_below: str, lowest: Counter[str]) -> tuple[str, str, str, str]:
    if len(path) > 1 and parse_unit(unbracketed(path[-1])) and not _PERIOD.fullmatch(path[-1]):
        path, unit_below = path[:-1], unbracketed(path[-1])
    if not path:
        return "", "", "", ""
    parts = [split_header(part) for part in path]
    name = parts[-1][0]
    alone = lowest[path[-1].casefold()] < 2 and not _PERIOD.fullmatch(name) and not _DEPENDENT.fullmatch(name)
    kept = slice(-1 if alone else 0, None)
    units = [unit for _, unit in parts if unit] + ([] if is_blank(unit_below) else [unit_below])
    group = " ".join(name for name, _ in parts[:-1]) if alone else ""
    return " ".join(path[kept]), " ".join(name for name, _ in parts[kept]), units[-1] if units else "", group
