"""Units in Chinese and English: what they measure, how they convert, and where a header states one."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

# Each kind's spellings, by their size in the kind's own unit.
_KINDS = {
    "mass": {
        "1e-6": "mg 毫克",
        "0.001": "g gram grams 克",
        "0.45359237": "lb lbs pound pounds 磅",
        "0.5": "jin 斤 市斤",
        "1": "kg kgs kilogram kilograms 公斤 千克",
        "1000": "t mt tonne tonnes metricton metrictons metrictonnes tonelada toneladas 吨 公吨",
        "1e6": "kt",
        "1e9": "mmt",
    },
    "area": {
        "1": "m2 sqm 平方米 平米",
        "2000/3": "mu 亩 市亩 667m2 666.7m2",
        "4046.8564224": "ac acre acres 英亩",
        "1e4": "ha hm2 hectare hectares 公顷",
        "1e6": "km2 平方公里 平方千米",
    },
    "length": {
        "0.001": "mm 毫米",
        "0.01": "cm 厘米 公分",
        "0.3048": "ft feet 英尺",
        "1": "m metre metres meter meters 米",
        "1000": "km kilometres kilometers 公里 千米",
        "1609.344": "mi mile miles 英里",
    },
    "volume": {"0.001": "ml 毫升", "1": "l litre litres liter liters 升", "100": "hl", "1000": "m3 立方米"},
    "time": {"1/60": "minutes 分钟", "1": "h hr hour hours 小时 时", "24": "d day days 天 日"},
    "years": {"1/12": "month months 月 个月", "1": "yr year years 年"},
    "share": {"0.1": "‰", "1": "% pct percent 百分比"},
    "temperature": {"1": "°c 摄氏度"},
    "heat sum": {"1": "°c·d °cd °c·日 度日"},
    "angle": {"1": "° deg degrees 度"},
    "yuan": {"1": "¥ yuan cny rmb 元"},
    "dollars": {"1": "$ usd 美元"},
    "euros": {"1": "€ eur 欧元"},
    "plants": {"1": "plant plants 株 棵"},
    "kernels": {"1": "kernels seeds 粒"},
    "ears": {"1": "ears 穗"},
    "people": {"1": "people persons 人 名"},
    "count": {"1": "count pcs 个 条 座 栋 间 台 辆 次 家 片 行"},
    # These differ from place to place or from crop to crop, so each converts to nothing else.
    "tons": {"1": "ton tons"},
    "bushels": {"1": "bu bushel bushels 蒲式耳"},
    "shang": {"1": "垧 晌"},
    "dan": {"1": "担"},
    "bags": {"1": "bag bags 袋 包"},
}
_COUNTS = {"plants", "kernels", "ears", "people", "count"}
_SIMPLE = {
    word: (kind, Fraction(size))
    for kind, sizes in _KINDS.items()
    for size, words in sizes.items()
    for word in words.split()
}
_MULTIPLES = {
    word: 10**power
    for power, words in {
        8: "亿",
        7: "千万",
        6: "百万 millions million",
        4: "万 10000 10,000 10^4 104 10k",
        3: "千 thousands thousand 1000 1,000 '000 000",
        2: "百 100",
    }.items()
    for word in words.split()
}
_PER = re.compile(r"/|每|(?<![a-z])per(?![a-z])|[·.\s](?=[a-z]+[-−][12]$)|(?<=[a-z])_(?=(?:ha|mu|hl|l|h)$)")
_BRACKETED = re.compile(r"[(\[（【]\s*(?:(?:单位|units?)\s*[:：]|in )?([^(\[（【]+?)[)\]）】]", re.IGNORECASE)
_BREAK = re.compile(r"[\s_/／,，:：]+|(?=[%％])")


class Unit(NamedTuple):
    kind: str
    per: str
    size: Fraction


def split_multiple(unit: str) -> tuple[int, str]:
    """万吨 is 10,000 and 吨, but 千克 is a unit of its own."""
    plain = unit.casefold()
    if plain not in _SIMPLE and _PER.split(plain)[0].strip() not in _SIMPLE:
        for word, multiple in _MULTIPLES.items():
            if plain.startswith(word):
                return multiple, unit[len(word) :].strip()
    return 1, unit


def _simple(text: str) -> tuple[str, Fraction] | None:
    multiple, rest = split_multiple(re.sub(r"[\s_]|\^(?=[23])", "", text))
    found = _SIMPLE.get(rest or "count")
    return found and (found[0], found[1] * multiple)


def _below(text: str) -> str:
    """Without the power in kg·hm-2 and kg ha-1, as journals write rates."""
    return re.sub(r"[-−]1$|[-−](?=2$)", "", text)


@lru_cache(maxsize=1024)
def parse_unit(text: str) -> Unit | None:
    plain = unicodedata.normalize("NFKC", text).strip()
    if len(plain) > 30 or not re.search(r"[^\W\d_]|[%‰°¥$€]", plain):
        return None
    top, *bottom = _PER.split(re.sub(r"\bMt\b", "mmt", plain).casefold(), maxsplit=1)
    above = _simple(top)
    if not bottom:
        return above and Unit(above[0], "", above[1])
    below = _simple(_below(bottom[0])) if bottom[0].strip() else None
    return above and below and Unit(above[0], below[0], above[1] / below[1])


def unit_factor(source: str, target: str) -> float | None:
    """What a number in `source` is multiplied by to be in `target`; None if they do not convert."""
    if source == target:
        return 1.0
    a, b = parse_unit(source), parse_unit(target)
    if a is None or b is None or a.per != b.per:
        return None
    kinds = {a.kind, b.kind}
    return float(a.size / b.size) if len(kinds) == 1 or ("count" in kinds and kinds <= _COUNTS) else None


def split_rate(unit: str) -> tuple[str, str]:
    """公斤/亩 as 公斤 and 亩. Either may be empty."""
    top, *bottom = _PER.split(unicodedata.normalize("NFKC", unit), maxsplit=1)
    return top.strip(), _below("".join(bottom)).strip()


def numerator(unit: str) -> str:
    return split_rate(unit)[0]


def split_header(header: str) -> tuple[str, str]:
    """The name and the unit in 仓容(万吨), 仓容/万吨, capacity_t or Moisture %."""
    if len(header) > 200:
        return header, ""
    for found in _BRACKETED.finditer(header, 1):
        if parse_unit(found[1]):
            return (header[: found.start()].rstrip() + header[found.end() :]).strip(), found[1].strip()
    for gap in _BREAK.finditer(header, 1):
        name, tail = header[: gap.start()], header[gap.end() :]
        if (unit := parse_unit(tail)) and _may_trail(tail, unit):
            return re.sub(r"[ _]in$", "", name), re.sub(r"_?(?:per)?_", "/", tail)
    return header, ""


def _may_trail(word: str, unit: Unit) -> bool:
    """Outside brackets, the ends of crop_year, ear_count and site_l are not units."""
    if unit.per or not word.isascii():
        return True
    return unit.kind not in {"time", "years", *_COUNTS} and (len(word) > 1 or word.casefold() in "tgm%")
