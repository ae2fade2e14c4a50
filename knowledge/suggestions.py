"""Finds the name or option that was meant, from a misspelling, a label or a part of it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher

from .wording import Text

_NEAR = 0.6
#: Many Chinese words have two characters, so one wrong is half of them.
_NEAR_IN_CHINESE = 0.5
#: A part of a name, such as `height` in plant_height_cm, counts for less than the whole.
_PART = 0.8


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold()) or text


def _spellings(name: str, label: Text | None) -> Iterator[tuple[str, float]]:
    yield _letters(name), 1
    for whole in (re.sub(r"^(variety|site)\.", "", name), *((label.en, label.zh) if label else ())):
        yield _letters(whole), 1
        yield from ((_letters(part), _PART) for part in re.findall(r"[A-Za-z]{3,}|[^\W\d_A-Za-z]{2,}", whole))


def meant(word: str, known: Iterable[str], labels: Mapping[str, Text]) -> tuple[str | None, bool]:
    """The nearest known name, if any is near, and whether the word is exactly one of its spellings."""
    table, _, rest = word.rpartition(".")
    typed = _letters(rest if table.isidentifier() else word)
    least = _NEAR if typed.isascii() else _NEAR_IN_CHINESE
    matcher = SequenceMatcher(b=typed)

    def likeness(spelling: str) -> float:
        matcher.set_seq1(spelling)
        within = len(typed) > (2 if typed.isascii() else 1) and typed in spelling
        return max(matcher.ratio() if matcher.quick_ratio() >= least else 0, least if within else 0)

    def score(name: str) -> tuple[float, bool]:
        ratios = ((likeness(spelling), weight) for spelling, weight in _spellings(name, labels.get(name)))
        best = max((ratio * weight for ratio, weight in ratios if ratio * weight >= least), default=0)
        return best, name.rpartition(".")[0] == table

    scores = {name: score(name) for name in sorted(known)}
    name = max(scores, key=scores.__getitem__, default=None)
    return (name, scores[name][0] == 1) if name is not None and scores[name][0] else (None, False)
