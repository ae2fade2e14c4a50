"""Looks up a header or a cell among known words, with or without words that add nothing to it."""

import re
from collections.abc import Iterable, Set
from typing import Generic, TypeVar

from .name_index import NameIndex
from .spelling import name_key

T = TypeVar("T")


class Glossary(Generic[T]):
    """Things by their words. With the filler 玉米 (maize), 糯玉米 (waxy maize) and 糯 (waxy) are one word.

    Each of `ranks` holds pairs of a word and a thing, and hides the same words in the later ones.
    """

    def __init__(self, ranks: Iterable[Iterable[tuple[str, T]]], fillers: Iterable[str]) -> None:
        keys = sorted(filter(None, map(name_key, fillers)), key=len, reverse=True)
        self._fillers = re.compile("|".join(map(re.escape, keys)))
        self._whole = NameIndex(*ranks)
        self._bare = NameIndex(
            (self._fillers.sub("", key), thing)
            for key, things in self._whole.by_key.items()
            for thing in things
        )

    def meanings(self, text: str) -> Set[T]:
        """All that the text stands for: as it is, or else without fillers."""
        if found := self._whole.exact(text):
            return found
        bare = self._fillers.sub("", name_key(text))
        return self._whole.exact(bare) or self._bare.exact(bare)

    def find(self, text: str) -> T | None:
        """What the text stands for, if that is one thing."""
        return next(iter(found)) if len(found := self.meanings(text)) == 1 else None
