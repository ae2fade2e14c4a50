"""Did you mean: finds the name or option that a rule file misspells, or gives by its label or in part."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from ..wording import Text
from .name_index import Closeness, likeness
from .spelling import name_key

#: A part of a name, such as `height` in plant_height_cm, counts for less than the whole.
_PART = 0.8
_MOST = 3


def _letters(text: str) -> str:
    return name_key(text) or text


def _spellings(name: str, label: Text | None) -> Iterator[tuple[str, float]]:
    yield _letters(name), 1
    for whole in (re.sub(r"^(variety|site)\.", "", name), *((label.en, label.zh) if label else ())):
        yield _letters(whole), 1
        yield from ((_letters(part), _PART) for part in re.findall(r"[A-Za-z]{3,}|[^\W\d_A-Za-z]{2,}", whole))


@lru_cache(maxsize=2048)
def _nearness(typed: str, name: str, label: Text | None) -> float:
    """How near a word is to a name, its label or a part of either: from 0 to 1, and 0 for all that is far.

    It is kept, as a renamed column brings the same word from many rules.
    """
    least, shortest = (Closeness.NEAR, 3) if typed.isascii() else (Closeness.LOOSE, 2)
    best = 0.0
    for spelling, weight in set(_spellings(name, label)):
        if len(typed) >= shortest and typed in spelling:
            best = max(best, least)
        best = max(best, likeness(typed, spelling, least) * weight)
    return best if best >= least else 0


def nearest_names(word: str, known: Iterable[str], labels: Mapping[str, Text]) -> tuple[list[str], bool]:
    """The nearest known name, or the few that tie; and whether the word is exactly a spelling of theirs."""
    table, _, rest = word.rpartition(".")
    table = table if table.isidentifier() else ""
    typed = _letters(rest if table else word)

    def score(name: str) -> tuple[float, bool]:
        at_home = not table or name.startswith(f"{table}.")
        near = _nearness(typed, name, labels.get(name))
        # A column of another table, or a fact in place of a column, must be nearer.
        return near if at_home or near >= Closeness.CLOSE else 0, at_home

    scores = {name: score(name) for name in known}
    top = max(scores.values(), default=(0, False))
    tied = [name for name in scores if top[0] and scores[name] == top]
    return sorted(tied, key=lambda name: (name not in labels, name))[:_MOST], top[0] == 1


def meant(word: str, known: Iterable[str], labels: Mapping[str, Text]) -> tuple[str | None, bool]:
    """As `nearest_names`, with the one best name."""
    names, exact = nearest_names(word, known, labels)
    return next(iter(names), None), exact
