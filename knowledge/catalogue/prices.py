"""Reads a seed price as sellers write it: 60元/6000粒, 12元/斤, or 60 beside a bag of 2kg."""

import re
import unicodedata

from ..editing.local_records import check_figure
from ..errors import Refusal
from ..pack.documents import Files
from ..pack.model import Pack
from ..spreadsheets import unit_factor
from ..spreadsheets.cells import visible
from ..spreadsheets.spreadsheet import shortened
from ..text.numerals import NUMERAL, read_numeral
from ..wording import say
from .sales import KERNELS, PRICE, WEIGHT, Price

_LONGEST = 80
_YUAN = r"(?:元|块钱?|yuan|rmb|cny|¥)"
_PRICE = re.compile(rf"{_YUAN}? ?(?P<amount>(?>{NUMERAL.pattern})) ?{_YUAN}?(?P<after>.*)")
_SIZE_FIRST = re.compile(r"(每.{0,20}[斤克袋包粒g]) ?([\d¥].*)")
#: The rest of a range, or of 6块5.
_MORE = re.compile(r"[-~.,至到\d二两三四五六七八九]")
_BAG = re.compile(r"一?[袋包]装?|\b(?:bags?|packs?|packets?)\b")
_FILLER = re.compile(r"[/()每装]|\b(?:per|for|of|a)\b")
# The 千 of 千克 belongs to the unit.
_SIZE = re.compile(r"(?P<count>.*?) ?(?P<unit>千克|公斤|市斤|[斤克粒]|[a-z]+)")
_UNITS = {KERNELS: "kernels", WEIGHT: "kg"}


class UnclearSize(Refusal):
    def __init__(self, typed: str) -> None:
        super().__init__(say("local_size_unclear", typed=shortened(typed)))
        self.typed = typed


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", visible(text)).casefold().split())


def basis_in(unit: str) -> str | None:
    """The 斤 of a header's 元/斤. None if it is in other money, or no unit of price at all."""
    found = re.fullmatch(rf"{_YUAN}(.*)", _plain(unit))
    return found[1] if found else None


def _size(text: str) -> tuple[float, str, bool] | None:
    """How much, of which column, and whether a number was given. None if it names at most a bag."""
    words = " ".join(_FILLER.sub(" ", _BAG.sub(" ", _plain(text))).split())
    if not words:
        return None
    if found := len(words) <= _LONGEST and _SIZE.fullmatch(words):
        count = read_numeral(found["count"]) if found["count"] else 1
        for measure, unit in _UNITS.items():
            if count is not None and (factor := unit_factor(found["unit"], unit)):
                return round(count * factor, 6), measure, bool(found["count"])
    raise UnclearSize(text)


def read_price(files: Files, pack: Pack, typed: str, *sizes: str) -> Price:
    """What the price buys is taken from its own words, or else from the first of `sizes` that tells."""
    text = _plain(typed)
    if turned := _SIZE_FIRST.fullmatch(text):
        text = f"{turned[2]} {turned[1]}"
    found = len(text) <= _LONGEST and _PRICE.fullmatch(text)
    if not found or (amount := read_numeral(found["amount"])) is None or _MORE.match(found["after"]):
        raise Refusal(say("local_price_unclear", typed=shortened(typed)))
    by_the_bag = False
    for words in (found["after"], *sizes):
        size = _size(words)
        # A price for a bag is no price for a jin.
        if size and (size[2] or not by_the_bag):
            check_figure(files, pack, PRICE, amount)
            check_figure(files, pack, size[1], size[0])
            return Price(round(amount, 2), size[0], size[1])
        by_the_bag = by_the_bag or bool(_BAG.search(_plain(words)))
    raise Refusal(say("local_size_missing", typed=shortened(typed)))
