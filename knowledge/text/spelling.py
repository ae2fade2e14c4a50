"""Typed text in the one spelling in which it is compared."""

import re
import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

_UNSEEN = ("Mn", "Cc", "Cf", "Cs")
#: A character's later readings are seldom in use.
_READINGS = 2


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def plain(text: str) -> str:
    """In lower case and simplified characters, without full-width forms, tone marks or invisible signs.

    Compare it only with text that went the same way: the simplifier turns 乾安 into 干安.
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    kept = "".join(c for c in letters if c.isspace() or unicodedata.category(c) not in _UNSEEN).casefold()
    return kept if kept.isascii() else _simplifier().convert(kept)


def sound_of(text: str) -> tuple[str, ...]:
    """The toneless pinyin of each Chinese character, and each run of other characters as it is."""
    from pypinyin import lazy_pinyin  # its dictionaries take a quarter of a second to load

    return tuple(lazy_pinyin(text))


def sound_alike(typed: str, word: str, *, loosely: bool = True) -> bool:
    """Character by character. Loosely, zh is z, ch is c, sh is s and -ng is -n, as in the north-east."""
    pairs = zip(typed, word, strict=False)
    return len(typed) == len(word) and all(
        a == b or _sounds(a, loosely) & _sounds(b, loosely) for a, b in pairs
    )


@lru_cache(maxsize=8192)
def _sounds(character: str, loosely: bool) -> frozenset[str]:
    if not "\u4e00" <= character <= "\u9fff":
        return frozenset()
    from pypinyin import Style, pinyin

    readings = pinyin(character, style=Style.NORMAL, heteronym=True)[0][:_READINGS]
    return frozenset(re.sub(r"(?<=[zcs])h|(?<=[ie]n)g", "", each) if loosely else each for each in readings)
