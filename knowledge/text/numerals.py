"""Numbers as people write them: 2600, 两千六, 2万5, 三点五, 二六五零."""

import re

_DIGITS = "零〇一二两三四五六七八九"
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_WHOLE = rf"[{_DIGITS}十][{_DIGITS}十百千万]*"
#: What is written as one number, exact or not. Match names first: 四平 and 九台 are places.
NUMERAL = re.compile(
    rf"(?:{_ARABIC}[十百千万])+(?:[0-9]+|[{_DIGITS}])?|{_ARABIC}|{_WHOLE}(?:点[{_DIGITS}]+万?)?|[俩仨半]"
)
_SPOKEN = {"俩": 2.0, "仨": 3.0, "半": 0.5}
#: Neighbouring digits give a range, as in 两三 and 十五六, unless the whole number is spelt digit by digit.
_RANGE = re.compile(r"[一二两三四五六七八九]{2}")
_BY_DIGIT = re.compile(r"[零〇一二三四五六七八九]{3,}")
_LONGEST = 24


def numerals_in(text: str) -> list[float]:
    """The exact numbers that a text holds."""
    return [number for found in NUMERAL.findall(text) if (number := read_numeral(found)) is not None]


def read_numeral(text: str) -> float | None:
    """None unless the text is one exact number. 两三 is "two or three"."""
    if len(text) > _LONGEST or not NUMERAL.fullmatch(text):
        return None
    if re.fullmatch(_ARABIC, text):
        return float(text.replace(",", ""))
    if text in _SPOKEN:
        return _SPOKEN[text]
    if text.endswith("万") and re.search("[.点]", text):
        return (number := read_numeral(text[:-1])) and number * 10_000
    if _RANGE.search(text.partition("点")[0]) and not _BY_DIGIT.fullmatch(text):
        return None
    from cn2an import cn2an  # takes a fifth of a second to load

    try:
        return float(cn2an(text, "smart"))
    except (ValueError, KeyError, IndexError):
        return None
