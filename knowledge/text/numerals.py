"""Reads numerals: 2600, 2.600,5, "two thousand", 两千六 (2,600), 2万5 (25,000), 三点五 (3.5).

A numeral here has no sign and no unit. `quantities` adds those.
"""

import re
from contextlib import suppress
from typing import TypeAlias

from text_to_num import alpha2digit

#: A number by each decimal mark under which it is well formed: 1,250 is {".": 1250, ",": 1.25}.
Readings: TypeAlias = dict[str, float]

CHINESE_DIGITS = "零〇一二两三四五六七八九"
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_WHOLE = rf"[{CHINESE_DIGITS}十][{CHINESE_DIGITS}十百千万]*"
#: One numeral in a sentence, exact or not. It ends at a space, and at a comma that parts no thousands.
#: Match names first: 四平 (Siping) and 九台 (Jiutai) are places.
NUMERAL = re.compile(
    rf"(?:{_ARABIC}[十百千万])+(?:[0-9]+|[{CHINESE_DIGITS}])?|{_ARABIC}"
    rf"|{_WHOLE}(?:点[{CHINESE_DIGITS}]+万?)?|[俩仨半]"
)
_NUMBER_WORD = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|thousand|million)"
)
#: A run of English number words, which may or may not make one number.
ENGLISH_NUMERAL = re.compile(
    rf"(?:a (?=hundred|thousand|million))?{_NUMBER_WORD}(?:[ -](?:and |point )?{_NUMBER_WORD})*(?![a-z])",
    re.I,
)

_GROUPED = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{group} '’])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_UNGROUPED = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_PLAIN = re.compile(r"[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d\d?)?")
_SPOKEN = {"俩": 2.0, "仨": 3.0, "半": 0.5}
#: Neighbouring digits give a range, as in 两三 (two or three), unless all is spelt digit by digit.
_RANGE = re.compile(r"[一二两三四五六七八九]{2}")
_BY_DIGIT = re.compile(r"[零〇一二三四五六七八九]{3,}")
_ENGLISH_WORDS = re.compile(r"[a-z][a-z ]*")
_MULTIPLE_WORD = re.compile(r"(?:hundred|thousand|million)\b")
_ARTICLE = re.compile(r"\ba (?=(?:hundred|thousand|million)\b)")
_LONGEST = 24


def digit_readings(digits: str, exponent: str = "") -> Readings:
    """The readings of digits with marks between them; none if they are ill formed, as 1,23,4 is."""
    whole, point, decimals = digits.partition(".")
    if (whole + decimals).isdecimal() and len(decimals) != 3:  # the quick way, for most cells
        return dict.fromkeys("." if point else ".,", float(digits + exponent))
    return {
        mark: float(digits.translate(_UNGROUPED[mark]) + exponent)
        for mark, form in _GROUPED.items()
        if form.fullmatch(digits)
    }


def plain_number(text: str) -> float | None:
    """The number as rule files and stored tables spell it: in digits, with a decimal point."""
    return float(text.replace(",", "")) if len(text) < 40 and _PLAIN.fullmatch(text) else None


def read_numeral(text: str) -> float | None:
    """The value of a `NUMERAL` or an `ENGLISH_NUMERAL`; None unless it is one exact number."""
    if text[:1].isascii() and text[:1].isalpha():
        return _read_english(text)
    if len(text) > _LONGEST or not NUMERAL.fullmatch(text):
        return None
    if text.isascii():
        return plain_number(text)
    if text in _SPOKEN:
        return _SPOKEN[text]
    if text.endswith("万") and re.search("[.,点]", text):
        return (number := read_numeral(text[:-1])) and number * 10_000
    if _RANGE.search(text.partition("点")[0]) and not _BY_DIGIT.fullmatch(text):
        return None
    from cn2an import cn2an  # takes a fifth of a second to load

    with suppress(ValueError, KeyError, IndexError):
        return float(cn2an(text, "smart"))
    return None


def _read_english(text: str) -> float | None:
    if not ENGLISH_NUMERAL.fullmatch(text):
        return None
    return plain_number(alpha2digit(text.lower().removeprefix("a "), "en", 0))


def numerals_in(text: str) -> list[float]:
    """The exact numbers that a text holds."""
    return [number for found in NUMERAL.findall(text) if (number := read_numeral(found)) is not None]


def english_in_digits(text: str, *, lone_one: bool = False) -> str:
    """Lower-case text with its English numbers in digits: "may tenth" as "may 10th".

    "One" and "first" by themselves are more often no numbers, and stay unless `lone_one` is set.
    So does the "thousand" of "2 thousand", which belongs to the digits before it.
    """

    def in_digits(words: re.Match[str]) -> str:
        after_digits = text[: words.start()].rstrip(" .")[-1:].isdigit()
        kept = multiple[0] if after_digits and (multiple := _MULTIPLE_WORD.match(words[0])) else ""
        rest = _ARTICLE.sub("", words[0].removeprefix(kept))
        return kept + alpha2digit(rest, "en", 0 if lone_one else 1.5)

    return _ENGLISH_WORDS.sub(in_digits, text)
