"""Reads a seed price as sellers write it: 60元/6000粒 (60 yuan for 6,000 kernels), or 60 beside 2kg."""

import re

from ..editing.local_records import check_figure
from ..errors import Refusal
from ..pack.documents import Files
from ..pack.model import Pack
from ..spreadsheets.cells import visible
from ..spreadsheets.spreadsheet import shortened
from ..text.quantities import normalised, read_quantity, scan_quantities
from ..text.units import unit_factor
from ..wording import say
from .sales import KERNELS, PRICE, WEIGHT, Price

_LONGEST = 80
#: 每斤12元 (per jin, 12 yuan).
_SIZE_FIRST = re.compile(r"(每.{0,20}[斤克袋包粒g]) ?([\d¥].*)")
#: The rest of a range, or of 6块5 (6 yuan 5).
_MORE = re.compile(r"[-~.,至到\d二两三四五六七八九]")
_BAG = re.compile(r"一?[袋包]装?|\b(?:bags?|packs?|packets?)\b")
_FILLER = re.compile(r"[/()每装]|\b(?:per|for|of|a)\b")
_UNITS = {KERNELS: "kernels", WEIGHT: "kg"}


class UnclearSize(Refusal):
    def __init__(self, typed: str) -> None:
        super().__init__(say("local_size_unclear", typed=shortened(typed)))
        self.typed = typed


def _plain(text: str) -> str:
    return normalised(visible(text)).casefold()


def _is_yuan(word: str) -> bool:
    return unit_factor(word, "yuan") == 1


def basis_in(unit: str) -> str | None:
    """What a header's price is for: the /斤 of 元/斤 (yuan per jin). None if it does not start with yuan."""
    text = _plain(unit)[:_LONGEST]
    ends = (end for end in range(len(text), 0, -1) if _is_yuan(text[:end]))
    return next((text[end:] for end in ends), None)


def _amount(text: str) -> tuple[float, str] | None:
    """The sum in yuan that the text starts with, and the text after it."""
    text = (basis_in(text) or text).strip()
    for sum_ in scan_quantities(text, 0, range(len(text), 0, -1)):
        # The 半 of 12元半斤 (12 yuan for half a jin) belongs to the size.
        if sum_.rest or (sum_.unit and not _is_yuan(sum_.unit)) or text[sum_.end - 1] == "半":
            continue
        amount, after = sum_.sole_number, text[sum_.end :].strip()
        return None if amount is None or _MORE.match(after) else (amount, after)
    return None


def _size(text: str) -> tuple[float, str, bool] | None:
    """How much, of which column, and whether a number was given. None if it names at most a bag."""
    words = " ".join(_FILLER.sub(" ", _BAG.sub(" ", _plain(text))).split())
    if not words:
        return None
    size = read_quantity(words)
    count, written = (size.sole_number, size.unit) if size and not size.rest else (1, words)
    for measure, unit in _UNITS.items():
        if count is not None and (factor := unit_factor(written, unit)):
            return round(count * factor, 6), measure, size is not None
    raise UnclearSize(text)


def read_price(files: Files, pack: Pack, typed: str, *sizes: str) -> Price:
    """The price, and what it buys: by its own words, or else by the first of `sizes` that tells."""
    text = _plain(typed)
    if turned := _SIZE_FIRST.fullmatch(text):
        text = f"{turned[2]} {turned[1]}"
    if len(text) > _LONGEST or not (found := _amount(text)):
        raise Refusal(say("local_price_unclear", typed=shortened(typed)))
    (amount, after), by_the_bag = found, False
    for words in (after, *sizes):
        size = _size(words)
        # A price for a bag is no price for a jin.
        if size and (size[2] or not by_the_bag):
            check_figure(files, pack, PRICE, amount)
            check_figure(files, pack, size[1], size[0])
            return Price(round(amount, 2), size[0], size[1])
        by_the_bag = by_the_bag or bool(_BAG.search(_plain(words)))
    raise Refusal(say("local_size_missing", typed=shortened(typed)))
