"""A pack's sentences, with expressions in braces: "Its ear sits at {variety.ear_height_cm} cm"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..errors import Mistake, quoted
from ..wording import Language, Text, say
from .expressions import Expression, Scope, Values
from .types import Value, show

_BLANK = re.compile(r"(\{\{|\}\})|\{([^{}]+)\}|([{}])")

Pieces = tuple[str | Expression, ...]


@dataclass(frozen=True, eq=False)
class Sentence:
    en: Pieces
    zh: Pieces

    @classmethod
    def parse(cls, text: Text, scope: Scope) -> "Sentence":
        return cls(_pieces(text.en, scope), _pieces(text.zh, scope))

    @cached_property
    def blanks(self) -> tuple[Expression, ...]:
        return tuple(piece for piece in self.en + self.zh if isinstance(piece, Expression))

    @cached_property
    def reads(self) -> frozenset[str]:
        return frozenset().union(*(blank.reads for blank in self.blanks))

    def complete(self, values: Values) -> bool:
        """Whether every blank has a known value."""
        return self._filled(values)[1]

    def fill(self, values: Values) -> Text:
        return self._filled(values)[0]

    def _filled(self, values: Values) -> tuple[Text, bool]:
        return _filled(self, tuple(map(values.get, self.reads)))

    def worded(self, words: Callable[[Expression], Text]) -> Text:
        def written(pieces: Pieces, language: Language) -> str:
            return "".join(piece if isinstance(piece, str) else words(piece)[language] for piece in pieces)

        return Text(written(self.en, "en"), written(self.zh, "zh"))


@lru_cache(maxsize=8192)
def _filled(sentence: Sentence, read: tuple[Value, ...]) -> tuple[Text, bool]:
    """Fills a sentence's blanks, with a cache. The same figures recur from field to field."""
    values = dict(zip(sentence.reads, read, strict=True))
    blanks = {blank: blank.evaluate(values) for blank in sentence.blanks}
    return sentence.worded(lambda blank: show(blank.type, blanks[blank])), None not in blanks.values()


def _pieces(text: str, scope: Scope) -> Pieces:
    pieces: list[str | Expression] = []
    position = 0
    for found in _BLANK.finditer(text):
        doubled, source, stray = found.groups()
        if stray:
            wide = re.search("[｛｝]", text)
            key = "fault_slip_blank" if wide else "fault_stray_brace"
            raise Mistake("syntax", say(key, brace=stray, text=quoted(text)))
        pieces += [text[position : found.start()], doubled[0] if doubled else scope.parse(source)]
        position = found.end()
    return (*pieces, text[position:])
