"""Finds the name or option that was meant, from a misspelling, a label or a part of it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache

from ..wording import Text

_NEAR = 0.6
#: Many Chinese words have two characters, so one wrong is half of them.
_NEAR_IN_CHINESE = 0.5
#: A part of a name, such as `height` in plant_height_cm, counts for less than the whole.
_PART = 0.8
#: A column of another table, or a fact in place of a column, must be nearer.
_NEAR_ELSEWHERE = 0.75
_MOST = 3


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold()) or text


def _spellings(name: str, label: Text | None) -> Iterator[tuple[str, float]]:
    yield _letters(name), 1
    for whole in (re.sub(r"^(variety|site)\.", "", name), *((label.en, label.zh) if label else ())):
        yield _letters(whole), 1
        yield from ((_letters(part), _PART) for part in re.findall(r"[A-Za-z]{3,}|[^\W\d_A-Za-z]{2,}", whole))


@lru_cache(maxsize=2048)
def _likeness(typed: str, name: str, label: Text | None) -> float:
    """From 0 to 1, with 0 for all that is not near. A renamed column brings the same word from many rules."""
    least, shortest = (_NEAR, 3) if typed.isascii() else (_NEAR_IN_CHINESE, 2)
    best = 0.0
    for spelling, weight in set(_spellings(name, label)):
        if len(typed) >= shortest and typed in spelling:
            best = max(best, least)
        shared = sum(letter in spelling for letter in typed)
        if 2 * shared * weight >= least * (len(typed) + len(spelling)):
            best = max(best, SequenceMatcher(a=spelling, b=typed).ratio() * weight)
    return best if best >= least else 0


def nearest_names(word: str, known: Iterable[str], labels: Mapping[str, Text]) -> tuple[list[str], bool]:
    """The nearest known name, or the few that tie; and whether the word is exactly a spelling of theirs."""
    table, _, rest = word.rpartition(".")
    table = table if table.isidentifier() else ""
    typed = _letters(rest if table else word)

    def score(name: str) -> tuple[float, bool]:
        at_home = not table or name.startswith(f"{table}.")
        likeness = _likeness(typed, name, labels.get(name))
        return likeness if at_home or likeness >= _NEAR_ELSEWHERE else 0, at_home

    scores = {name: score(name) for name in known}
    top = max(scores.values(), default=(0, False))
    tied = [name for name in scores if top[0] and scores[name] == top]
    return sorted(tied, key=lambda name: (name not in labels, name))[:_MOST], top[0] == 1


def meant(word: str, known: Iterable[str], labels: Mapping[str, Text]) -> tuple[str | None, bool]:
    """As `nearest_names`, with the one best name."""
    names, exact = nearest_names(word, known, labels)
    return next(iter(names), None), exact
