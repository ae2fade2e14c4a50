"""The one scanner of quantities: a numeral with its sign, multiple and unit, such as "2,5 ha" or 三垧半.

It reports every reading and chooses none. What to do about a doubt is each caller's policy: the chat asks,
a column votes, and `--set` refuses.
"""

import math
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from .numerals import CHINESE_DIGITS, ENGLISH_NUMERAL, NUMERAL, Readings, digit_readings, read_numeral
from .spelling import CHINESE
from .units import converted, parse_unit, size_among, split_multiple

_LONGEST = 80
_ABOUT_BEFORE = r"(?:大?约|大概|[~≈']|about|around|roughly|approximately|approx\.?)"
_ABOUT_AFTER = r"(?:左右|上下|or so)"
#: Digits that go on in Chinese, as 2万5 (25,000) does, are one numeral. 2万 is digits and a multiple.
_MIXED = rf"[\d.,]+(?:十|[百千万][\d{CHINESE_DIGITS}])"
_QUANTITY = re.compile(
    rf"(?:{_ABOUT_BEFORE} ?)?(?P<sign>[-+−–负]?)(?:(?P<money>[¥$€]) ?)?"
    rf"(?:(?!{_MIXED})(?P<digits>\.?\d(?:[\d.'’]|,(?=\d|$)| (?=\d))*)(?P<exponent>e[-+]?\d+)?"
    rf"|(?P<words>(?>{NUMERAL.pattern}|{ENGLISH_NUMERAL.pattern}))"
    r"|(?P<half>half(?: of)?(?: an?)?) |an? )"
    rf" ?(?P<tail>.*?) ?{_ABOUT_AFTER}?",
    re.IGNORECASE,
)
#: A quick test for a cell, which need not be normalised, that rules out nearly all text.
STARTS_IN_DIGITS = re.compile(rf"(?:{_ABOUT_BEFORE}|[-+−–负－＋～¥￥$€.．\s])*\d", re.IGNORECASE)
_HALF_BEFORE_UNIT = re.compile(r"(?:半|and a half\b) ?(.*)", re.IGNORECASE)
_HALF_AFTER_UNIT = re.compile(r"(.+?) ?(?:半|and a half)", re.IGNORECASE)
_TENTHS = re.compile(f"([{CHINESE}]+?)([1-9一二两三四五六七八九])")
#: After other kinds a digit counts something else: 5月1 (1 May) is a date.
_WITH_TENTHS = {"mass", "area", "length", "shang"}
#: Normalising would turn 10² into 102, and 5① into 51.
_RAISED = re.compile(r"(?<![a-zA-Z⁻-])[²³¹⁰⁴-⁹]|(?<=\d)[①-⑳]|[①-⑳](?=\d)")
#: A Chinese comma is no decimal mark, though it may part thousands. The first group is such a number.
_CHINESE_COMMA = re.compile(r"((?<![0-9.])[0-9]{1,3}(?:，[0-9]{3})+(?![0-9]))|(?<=[0-9])，(?=[0-9])")
#: A decimal point as it is dictated, 3点5 (3 point 5), or as a Chinese keyboard gives it, 3·5.
_OTHER_POINT = re.compile(r"(?<=[0-9])[点點·・‧](?=[0-9])")
#: An apostrophe that ends a number, and closes no quotation, is a prime: feet, or minutes.
_PRIME = re.compile(r"((?<![0-9.,'‘])[0-9][0-9.,]*)['’](?!\w)")
#: Nobody pads a decimal with two zeros, so 20.000 may well be twenty thousand.
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d00")
_RANGE = re.compile(r"(.*?\d[^-~—–至到]*?) ?(?:[-~—–]+|[至到]|to) ?(\d.*)")


class Quantity(NamedTuple):
    """-1,250万吨 has the readings {".": -1250, ",": -1.25}, the multiple 10,000 and the unit 吨 (tonne)."""

    #: Where it stands in the text that was scanned.
    start: int
    end: int
    #: As it was written, without its sign; empty for the "a" of "a hectare".
    numeral: str
    #: Without the multiple. Empty where it is no one number, as 两三 (two or three) and 1,23,4 are not.
    readings: Readings
    multiple: int = 1
    #: As it was written, whether it is known or not.
    unit: str = ""
    #: What is added in another unit: the 五亩 of 两垧零五亩 (2 ha and 5 mu).
    rest: "Quantity | None" = None

    @property
    def marks(self) -> tuple[str, ...]:
        """The decimal marks that it may have when nothing around it tells. Two are a doubt.

        Both our languages write a point, so a comma is decimal only where it can part no thousands.
        """
        if len(self.readings) < 2 or _DOTTED_THOUSANDS.fullmatch(self.numeral):
            return tuple(self.readings)
        return (".",)

    @property
    def is_simple(self) -> bool:
        """Whether it is one number, with one unit of the table or none."""
        return bool(self.readings) and self.rest is None and _has_known_units(self)

    @property
    def sole_number(self) -> float | None:
        """The number with its multiple, if nothing around it is needed to tell what it is."""
        return self.number(self.marks[0]) if len(self.marks) == 1 else None

    def number(self, mark: str) -> float | None:
        """The number with its multiple, under this decimal mark."""
        number = self.value(mark) * self.multiple
        if not math.isfinite(number):
            return None
        return number if self.multiple == 1 else float(f"{number:.15g}")

    def value(self, mark: str) -> float:
        """The number under this decimal mark, without the multiple; NaN if it is ill formed so."""
        return self.readings.get(mark, math.nan)

    def total(self, mark: str, sizes: Mapping[str, float]) -> float | None:
        """The whole of it, given the sizes of some units, and under "" that of a bare number.

        None if a unit converts to none of them, or if the rest is not in a smaller one.
        """
        number, size = self.number(mark), size_among(sizes, self.unit)
        if number is None or size is None:
            return None
        total = converted(number, size)
        if self.rest is None:
            return total
        rest, smaller = self.rest.total(mark, sizes), size_among(sizes, self.rest.unit) or size
        return round(total + rest, 6) if rest is not None and smaller < size and total >= 0 else None

    def sole_total(self, sizes: Mapping[str, float]) -> float | None:
        """The `total`, if nothing around it is needed to tell what it is."""
        return self.total(self.marks[0], sizes) if len(self.marks) == 1 else None


class _Tail(NamedTuple):
    """What follows a numeral. `fraction` is added to the number, and `rest` is where another starts."""

    multiple: int
    unit: str
    fraction: float = 0
    rest: int | None = None

    @property
    def is_unclear(self) -> bool:
        """Whether it has two multiples, as 万万吨 has."""
        return self.multiple > 1 and split_multiple(self.unit)[0] > 1


def normalised(text: str) -> str:
    """The text as it is scanned: with one decimal point, and no full-width forms or runs of spaces.

    Letter case is kept.
    """
    if not unicodedata.is_normalized("NFKC", text):
        text = unicodedata.normalize("NFKC", with_clause_commas(_RAISED.sub("^", text), ", "))
    if "'" in text or "’" in text:
        text = _PRIME.sub(r"\1′", text)
    return " ".join((text if text.isascii() else _OTHER_POINT.sub(".", text)).split())


def with_clause_commas(text: str, mark: str) -> str:
    """The text with `mark` for each Chinese comma that parts two numbers: 海拔600，3垧 (600 m, 3 ha)."""
    return _CHINESE_COMMA.sub(lambda found: found[1] or mark, text)


def read_quantity(text: str, units: Container[str] = ()) -> Quantity | None:
    """The quantity that the whole text is. `units` are a pack's own words, beside those of the table."""
    text = normalised(text) if len(text) <= _LONGEST else ""
    return _quantity_at(text, 0, len(text), units)


def scan_quantities(
    text: str, start: int, ends: Iterable[int], units: Container[str] = ()
) -> Iterator[Quantity]:
    """Every quantity in a normalised text from `start` to one of `ends`, with known units or none."""
    for end in ends if _QUANTITY.match(text, start) else ():
        if (quantity := _quantity_at(text, start, end, units)) and _has_known_units(quantity, units):
            yield quantity


def _has_known_units(quantity: Quantity, units: Container[str] = ()) -> bool:
    known = not quantity.unit or quantity.unit in units or parse_unit(quantity.unit) is not None
    return known and (quantity.rest is None or _has_known_units(quantity.rest, units))


def _quantity_at(text: str, start: int, end: int, units: Container[str]) -> Quantity | None:
    """The quantity that fills this span of a normalised text. All that follows its numeral is its unit."""
    if not (found := _QUANTITY.fullmatch(text, start, end)):
        return None
    sign, money, digits, exponent, words, half, after = found.groups("")
    if words.endswith("千") and "万" not in words and _starts_with_kilo(f"千{after}"):
        words, after = words[:-1], f"千{after}"
    if digits:
        readings, multiple = digit_readings(digits, exponent), 1
    elif words:
        readings, multiple = _word_readings(words)
    elif after and not sign:  # "a hectare", "half a hectare"
        readings, multiple = _either(0.5 if half else 1)
    else:
        return None
    tail = _Tail(1, after) if after in units else _tail(after)
    multiple *= tail.multiple
    if tail.is_unclear or (tail.fraction and multiple > 1):  # 三万吨半 (30,000 t and a half): half of what?
        readings = {}
    if tail.fraction or sign not in "+":
        readings = {mark: (1 if sign in "+" else -1) * (n + tail.fraction) for mark, n in readings.items()}
    unit, rest = tail.unit or money, None
    if tail.rest is not None:
        rest = _quantity_at(text, found.end("tail") - len(after) + tail.rest, found.end("tail"), units)
        if not (rest and rest.unit):
            unit, rest = after, None
    return Quantity(start, end, digits or words, readings, multiple, unit, rest)


def _starts_with_kilo(unit: str) -> bool:
    """Whether the 千 (thousand) belongs to the unit, as in 二十千克 (20 kg)."""
    return any(parse_unit(unit[:end]) and split_multiple(unit[:end])[0] == 1 for end in range(2, 5))


def _either(number: float, multiple: int = 1) -> tuple[Readings, int]:
    return dict.fromkeys(".,", number / multiple), multiple


def _word_readings(numeral: str) -> tuple[Readings, int]:
    """The readings of a numeral in words, and the multiple that it was said with."""
    if (number := read_numeral(numeral)) is None:
        return {}, 1
    return _either(number, 10_000 if "万" in numeral else 1000 if number >= 1000 else 1)


@lru_cache(maxsize=1024)
def _tail(text: str) -> _Tail:
    if not text or parse_unit(text):
        return _Tail(*split_multiple(text))
    if half := _HALF_BEFORE_UNIT.fullmatch(text) or _HALF_AFTER_UNIT.fullmatch(text):
        return _Tail(*split_multiple(half[1]), fraction=0.5)
    if (tenths := _TENTHS.fullmatch(text)) and not NUMERAL.search(tenths[1]):  # 两垧五 is 2.5 垧
        unit = parse_unit(tenths[1])
        if unit is None or unit.kind in _WITH_TENTHS:
            return _Tail(*split_multiple(tenths[1]), fraction=(read_numeral(tenths[2]) or 0) / 10)
    multiple, unit = split_multiple(text)
    if (more := NUMERAL.search(unit, 1)) and unit[0].isalpha() and (multiple == 1 or not text[0].isascii()):
        return _Tail(multiple, unit[: more.start()].strip(), rest=len(text) - len(unit) + more.start())
    return _Tail(multiple, unit)


def split_range(text: str) -> tuple[str, str] | None:
    """The ends of a range in digits, each with the unit that they share: 5.5-6.0万 is 5.5万 and 6.0万."""
    if len(text) > _LONGEST or not (found := _RANGE.fullmatch(normalised(text))):
        return None
    low, high = read_quantity(found[1]), read_quantity(found[2])
    if not (low and high and low.is_simple and high.is_simple):
        return None
    if low.unit or low.multiple > 1:
        return found[1] + ("" if low.unit else high.unit), found[2]
    # 55000-6万 does not share its multiple.
    shared = found[2].removeprefix(high.numeral) if low.value(".") < high.multiple / 10 else high.unit
    return found[1] + shared, found[2]
