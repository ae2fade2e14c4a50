"""Other names of places and classes, and the words that show a message to be about depots."""

import re
from functools import cache

from ..text.spelling import name_key, plain
from ..text.word_lists import DEPOT_WORDS, numbered_phrases, phrases


@cache
def other_names() -> dict[str, list[str]]:
    """What else a place or a class is called, by the key of its usual name."""
    return {
        name_key(name): list(phrases(listed)) for name, listed in DEPOT_WORDS.entries["also_called"].items()
    }


@cache
def depot_words() -> re.Pattern[str]:
    """Finds a word such as 粮库 (grain depot) in a text in plain spelling."""
    forms = (form for form, _ in numbered_phrases(DEPOT_WORDS.entries["about_depots"]))
    found = map(re.escape, map(plain, forms))
    return re.compile("|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in found))


def is_about_depots(message: str) -> bool:
    """Whether the chat about a field should hand this message over."""
    return bool(depot_words().search(plain(message)))
