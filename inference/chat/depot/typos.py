"""Mends a slip in one of the chat's own words. A misspelt name is never mended: it gets a question back."""

import re
from collections.abc import Iterator
from itertools import islice

from ....knowledge.text.name_index import Closeness, NameIndex
from ....knowledge.text.numerals import NUMERAL
from ....knowledge.text.spelling import dictated, plain, sound_alike
from ...depots.guide import Guide
from ..tokens import Token
from .sentence import Sentence, read_sentence
from .vocabulary import vocabulary_of

#: Words of other kinds are too many, or change the meaning too much, to be guessed at.
_MENDED = ("column", "tier", "class", "classes", "which_class", "marks", "why", "depot", "list")
#: A shorter word is too like others.
_LONG_WORD = re.compile("[a-z]{6,}")
#: A message with more strange words than this is about something else.
_MOST_SLIPS = 2
#: Each try reads the whole message again.
_MOST_TRIES = 3


def read_mended(guide: Guide, message: str) -> Sentence:
    """Reads a message with its slips mended. A mending stands only if it leaves less that is strange."""
    sentence = read_sentence(guide, message)
    for _ in range(_MOST_SLIPS if len(sentence.of("strange")) <= _MOST_SLIPS else 0):
        before = _strange_letters(sentence)
        tried = (read_sentence(guide, text) for text in islice(_mendings(guide, sentence), _MOST_TRIES))
        if not (mended := next((each for each in tried if _strange_letters(each) < before), None)):
            break
        sentence = mended
    return sentence


def _strange_letters(sentence: Sentence) -> int:
    return sum(token.end - token.start for token in sentence.of("strange"))


def _mendings(guide: Guide, sentence: Sentence) -> Iterator[str]:
    if not (strange := sentence.of("strange")):
        return
    text = sentence.text
    if (in_digits := dictated(text)) != text:
        yield in_digits
    known = [key for key, (kind, _) in vocabulary_of(guide).items() if kind in _MENDED and len(key) > 1]
    for token in strange:
        slips = _misspelt if sentence.words(token).isascii() else _misheard
        for start, end, word in slips(plain(text), token, known):
            if not guide.members.names.holds(text[start:end]):
                yield text[:start] + word + text[end:]


def _misspelt(text: str, token: Token, known: list[str]) -> Iterator[tuple[int, int, str]]:
    for word in _LONG_WORD.finditer(text, token.start, token.end):
        rivals = NameIndex((key, key) for key in known if key[0] == word[0][0])
        yield from ((*word.span(), key) for key in rivals.nearest(word[0], Closeness.SLIP, 1))


def _misheard(text: str, token: Token, known: list[str]) -> Iterator[tuple[int, int, str]]:
    """Known words that are homophones of what was typed, in one character that is no numeral.

    市级 (municipal) is not 十级 (class ten).
    """
    strange = text[token.start : token.end]
    for key in (key for key in known if not key.isascii()):
        for start in range(max(token.end - len(key), 0), min(token.start, len(text) - len(key)) + 1):
            differing = [(a, b) for a, b in zip(text[start:], key, strict=False) if a != b]
            if len(differing) != 1 or any(map(NUMERAL.match, differing[0])):
                continue
            if (differing[0][0] in strange or len(key) > 2) and sound_alike(*differing[0]):
                yield start, start + len(key), key
