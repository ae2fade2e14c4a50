"""Puts typed text into the one spelling in which it is compared, and gives its sound.

`plain` is the normaliser. `fold` and `name_key` build on it, and each leaves out more:

    typed       鄭單 ９５８－Ａ (✓)
    plain       郑单 958-a (✓)     for text that is cut into words afterwards
    fold        郑单958a(✓)        for a whole cell or word, whose signs count
    name_key    郑单958a           for a name
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from opencc import OpenCC

from ..wording import Language

#: The Chinese characters, for use between the brackets of a regular expression.
CHINESE = "\u3400-\u9fff\U00020000-\U000323af"
_CHINESE = re.compile(f"[{CHINESE}]")
#: Accents, and signs that cannot be seen.
_UNSEEN = ("Mn", "Cc", "Cf", "Cs")
_JOINERS = re.compile(r"[\s_'-]")
_SIGNS = re.compile(r"[\W_]+")
_SIGNS_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_BY_DIGIT = re.compile("[零〇幺一二三四五六七八九]{3,}")
_DIGITS = str.maketrans("零〇幺一二三四五六七八九", "001123456789")
#: A character's later readings are seldom in use.
_READINGS = 2


def has_chinese(text: str) -> bool:
    return _CHINESE.search(text) is not None


def language_of(text: str) -> Language:
    """The language that a text is written in: Chinese if it has any Chinese character."""
    return "zh" if has_chinese(text) else "en"


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def plain(text: str) -> str:
    """The text in lower case and simplified characters, without full-width forms, accents or invisible signs.

    Compare it only with text that went the same way: the simplifier turns the county 乾安 into 干安.
    """
    if text.isascii() and text.isprintable():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    if not letters.isalnum():
        letters = "".join(c for c in letters if c.isspace() or unicodedata.category(c) not in _UNSEEN)
    kept = letters.casefold()
    return kept if kept.isascii() else _simplified(kept)


def _simplified(text: str) -> str:
    """Converts twice, as 乾安縣 becomes 乾安县 by a rule for the phrase, and 乾安县 becomes 干安县."""
    once = _simplifier().convert(text)
    return once if once == text else _simplifier().convert(once)


def fold(text: str) -> str:
    """The text in plain spelling, without spaces, hyphens, underscores and apostrophes."""
    return _JOINERS.sub("", plain(text))


def name_key(text: str) -> str:
    """A name's letters and digits, in plain spelling.

    Signs between digits stay as one point, so that 吉单1-2 is not 吉单12.
    """
    spelt = plain(text)
    if spelt.isalnum():
        return spelt
    return ".".join([_SIGNS.sub("", part) for part in _SIGNS_BETWEEN_DIGITS.split(spelt)])


def without_suffix(key: str, suffixes: Iterable[str], *, leaving: int = 1) -> str:
    """A name's key without the longest of these suffixes that leaves so many letters."""
    for suffix in _longest_first(tuple(suffixes)):
        if key.endswith(suffix) and len(key) - len(suffix) >= leaving:
            return key.removesuffix(suffix)
    return key


@lru_cache(maxsize=64)
def _longest_first(words: tuple[str, ...]) -> list[str]:
    return sorted(map(name_key, words), key=len, reverse=True)


def dictated(text: str) -> str:
    """The text with each number that is read out digit by digit in digits: CA044 for CA零四四."""
    return _BY_DIGIT.sub(lambda run: run[0].translate(_DIGITS), text)


def sound_of(text: str) -> tuple[str, ...]:
    """The toneless pinyin of each Chinese character, and each run of other characters as it is."""
    from pypinyin import lazy_pinyin  # its dictionaries take a quarter of a second to load

    return tuple(lazy_pinyin(text))


def sound_alike(typed: str, word: str, *, loosely: bool = True) -> bool:
    """Whether two texts can be read alike, character by character.

    Loosely, zh is z, ch is c, sh is s and -ng is -n, as in the north-east.
    """
    pairs = zip(typed, word, strict=False)
    return len(typed) == len(word) and all(
        a == b or _sounds(a, loosely) & _sounds(b, loosely) for a, b in pairs
    )


@lru_cache(maxsize=8192)
def _sounds(character: str, loosely: bool) -> frozenset[str]:
    if not has_chinese(character):
        return frozenset()
    from pypinyin import Style, pinyin

    readings = pinyin(character, style=Style.NORMAL, heteronym=True)[0][:_READINGS]
    return frozenset(re.sub(r"(?<=[zcs])h|(?<=[ie]n)g", "", each) if loosely else each for each in readings)
