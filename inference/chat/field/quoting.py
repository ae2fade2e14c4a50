"""Quotes a part of a message back in the user's own spelling and language."""

import re

from ....knowledge.pack.words import spelling_of
from ....knowledge.text.spelling import language_of

_MOST_CHINESE, _MOST_LATIN = 30, 70


def quoted(part: str, message: str) -> str:
    """A part of the message as it was typed. A long one is cut, but never within a word or a figure."""
    text = as_typed(part, message)
    most = _MOST_LATIN if language_of(part) == "en" else _MOST_CHINESE
    if len(text) <= most:
        return text
    whole_words = re.sub(r"[A-Za-z0-9.']*.$", "", text[: most + 1], flags=re.DOTALL).rstrip()
    return f"{whole_words or text[:most]}…"


def as_typed(part: str, message: str) -> str:
    """The stretch of the message that reads as `part`; or else `part`, as where "three" became 3."""
    wanted = "".join(filter(_counts, part))
    letters = [(at, c) for at, typed in enumerate(message) for c in spelling_of(typed) if _counts(c)]
    start = "".join(letter for _, letter in letters).find(wanted)
    if start < 0 or not wanted:
        return part
    return " ".join(message[letters[start][0] : letters[start + len(wanted) - 1][0] + 1].split())


def _counts(character: str) -> bool:
    return not (character.isspace() or character in ",，-_")
