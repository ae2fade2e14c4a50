"""A notice's text in the one spelling that the patterns expect, and the record that is read from it."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ..language.types import Value, spell
from ..pack.model import Pack
from ..text.spelling import plain
from ..wording import Text, say
from .phrasebook import Phrasebook

Span = tuple[int, int]

COVER, STOP = "▒", "。"
_TAG = re.compile(r"</?(?:(br|p|div|tr|li|h\d)|[a-z]{1,10})(?:\s[^<>]{0,300})?/?>", re.IGNORECASE)
_SENTENCE = re.compile(f"[^{STOP}]+")
_LONGEST_QUOTE = 240
#: A line with this share of the long lines' length was broken by the margin.
_FULL_LINE = 0.7


@lru_cache(maxsize=8192)
def _character(character: str) -> str:
    """Gives a character in its simplified form.

    One that is itself a simplified character stays, as in the name 乾玉 (Qianyu).
    """
    if character.isspace() or character in "|*#":
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co"):
        return ""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Lo" and not character.encode("gb2312", errors="ignore"):
        return plain(character)
    return character


def tidied(cell: str) -> str:
    """Gives the text in half-width forms and simplified characters, with no spaces."""
    return "".join(map(_character, unicodedata.normalize("NFKC", cell))).replace(" ", "")


@dataclass(frozen=True)
class Paste:
    """The text run together, since a PDF breaks lines inside words; and where its lines and words began."""

    text: str
    line_starts: list[int]
    gaps: frozenset[int]

    def line_start(self, position: int) -> int:
        return self.line_starts[bisect_right(self.line_starts, position) - 1]

    def lines(self, start: int, end: int) -> Iterator[Span]:
        inner = self.line_starts[
            bisect_right(self.line_starts, start) : bisect_right(self.line_starts, end - 1)
        ]
        return zip([start, *inner], [*inner, end], strict=True)


def paste_of(pasted: str, book: Phrasebook) -> Paste:
    untagged = _TAG.sub(lambda tag: "\n" if tag[1] else " ", pasted)
    unescaped = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), untagged)
    lines = unicodedata.normalize("NFKC", unescaped).splitlines()
    text = "\n".join(filter(None, (" ".join("".join(map(_character, line)).split()) for line in lines)))
    for pattern, spelling in book.respellings:
        text = pattern.sub(spelling, text)
    words, line_starts, gaps, length = [""], {0}, set[int](), 0
    lines = text.split("\n")
    full = _FULL_LINE * sorted(map(len, lines))[len(lines) * 9 // 10]
    for above, line in pairwise(["", *lines]):
        wrapped = len(above) >= full and not book.layout.fresh_line.match(line)
        for index, word in enumerate(line.split()):
            if word[0].isdigit() and words[-1][-1:].isdigit() and (index or not wrapped):
                words.append(" ")
                length += 1
            gaps.add(length)
            if index == 0:
                line_starts.add(length)
            words.append(word)
            length += len(word)
    return Paste("".join(words), sorted(line_starts), frozenset({*gaps, length}))


@dataclass(frozen=True)
class Passage:
    """A notice with the parts that do not matter here covered.

    `text` is `whole` with some of it covered, so positions hold in every passage of one notice.
    """

    whole: str
    text: str

    def without(self, spans: Iterable[Span]) -> "Passage":
        characters = list(self.text)
        for start, end in spans:
            characters[start:end] = COVER * (end - start)
        return Passage(self.whole, "".join(characters))

    def only(self, spans: Iterable[Span]) -> "Passage":
        characters = [COVER] * len(self.text)
        for start, end in spans:
            characters[start:end] = self.text[start:end]
        return Passage(self.whole, "".join(characters))

    def apart_from(self, *patterns: re.Pattern[str]) -> "Passage":
        passage = self
        for pattern in patterns:
            passage = passage.without(passage.spans(pattern))
        return passage

    def spans(self, pattern: re.Pattern[str]) -> list[Span]:
        return [found.span() for found in pattern.finditer(self.text)]

    def sentences(self, start: int, end: int) -> list[Span]:
        return [found.span() for found in _SENTENCE.finditer(self.text, start, end)]

    def clause(self, start: int, end: int) -> Span:
        """The span, widened to the punctuation on either side."""
        before = re.split("[,;。:]", self.whole[max(start - 30, 0) : start])[-1]
        after = re.split("[,;。]", self.whole[end : end + 30])[0]
        return start - len(before), end + len(after)

    def quote(self, *spans: Span) -> str:
        words = dict.fromkeys(self.whole[start:end].strip(",;。:、") for start, end in sorted(spans)[:12])
        quote = " … ".join(words).replace(COVER, " ")
        quote = quote.translate(str.maketrans(",;:", "，；："))
        return quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"


@dataclass(frozen=True)
class Reading:
    column: str
    value: Value
    #: The notice's words.
    words: str
    #: Any conversion or choice that lies between the words and the value.
    how: Text | None = None

    @property
    def cell(self) -> str:
        return ";".join(self.value) if isinstance(self.value, tuple) else spell(self.value)


@dataclass(frozen=True)
class Doubt:
    """Words that a person should look at. With no column, they bear on the whole record."""

    column: str | None
    words: str
    why: Text

    def text(self, pack: Pack) -> Text:
        return (
            say("labelled", label=pack.label(f"variety.{self.column}"), value=self.why)
            if self.column
            else self.why
        )


Finding = Reading | Doubt


@dataclass(frozen=True)
class Record:
    name: str | None
    readings: tuple[Reading, ...]
    doubts: tuple[Doubt, ...]

    @property
    def cells(self) -> dict[str, str]:
        return {reading.column: reading.cell for reading in self.readings}


def quotes(readings: Sequence[Reading]) -> str:
    return " … ".join(list(dict.fromkeys(reading.words for reading in readings))[:6])


def agreed(readings: Sequence[Reading]) -> Iterator[Finding]:
    """Joins the findings for one column.

    A column that is given twice has a value only if it is the same one.
    """
    if len({reading.value for reading in readings}) > 1:
        yield Doubt(readings[0].column, quotes(readings), say("notice_differing"))
    else:
        yield from readings[:1]


def number(written: str) -> float:
    return float(written.replace(",", "").replace(" ", ""))
