"""Whether a comma or a point is the decimal mark: 1,234.5 and 1.234,5 are the same number."""

import re
from collections.abc import Iterable
from typing import TypeAlias

#: A number's text by each decimal mark under which it is well formed.
Readings: TypeAlias = dict[str, str]

_FORMS = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}([{group} '’])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_DIGITS = re.compile(r"[-+]?(\d[\d.,]{0,30})")
_SAMPLE = 200


def readings(digits: str) -> Readings:
    return {mark: digits.translate(_PLAIN[mark]) for mark, form in _FORMS.items() if form.fullmatch(digits)}


def marks_shown(cells: list[str]) -> set[str]:
    """The marks that one of the first cells can only be read with."""
    found = (readings(number[1]) for cell in cells[:_SAMPLE] if (number := _DIGITS.fullmatch(cell)))
    return {mark for ways in found if len(ways) == 1 for mark in ways}


def file_decimal(columns: Iterable[list[str]], separator: str, chinese: bool) -> str:
    """The mark for columns that do not show their own, or "" if the file gives no one answer."""
    if not separator:
        return "."
    marks = {mark for cells in columns for mark in marks_shown(cells)}
    if chinese and (separator != ";" or "," not in marks):
        return "."
    # Excel separates with semicolons where decimals take a comma, and with commas where they do not.
    if separator == "," or (not marks and separator != ";"):
        marks.add(".")
    return marks.pop() if len(marks) == 1 else ""
