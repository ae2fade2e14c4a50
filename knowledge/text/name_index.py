"""The one index of names: what a name means exactly, which names stand in a text, and which are nearest.

Sites, varieties, depots, regions, classes, columns and options are all looked up through it. Only `exact` and
`within` say what was meant. What the other methods find is for a user to choose from.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from difflib import SequenceMatcher
from enum import Enum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from .spelling import name_key, sound_alike

T = TypeVar("T")

#: Likeness is measured for this many keys at most: those that share most pieces with the text.
_MOST_COMPARED = 1000
_MOST_PIECES = 20
#: A name starts and ends only where a Latin word, a number or some other letter does.
_PIECE = re.compile(r"[a-z]+|\d+|[^\W_]")
_NUMBER = re.compile(r"\d+")
_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
#: No name runs across the end of a clause.
_CLAUSE_END = re.compile(r"[,;:!?。、\n]|\. ")


class Closeness(float, Enum):
    """How alike two keys must be, as the share of their letters that match."""

    #: One of two Chinese characters is wrong: 榆数 for 榆树.
    LOOSE = 0.5
    #: One of three is wrong.
    NEAR = 0.6
    #: One of four is wrong. Latin words that are less alike are often so by chance.
    CLOSE = 0.75
    #: One slip in a long word: capacty for capacity.
    SLIP = 0.85


def likeness(typed: str, key: str, least: float) -> float:
    """How alike two keys are, from 0 to 1; and 0 for anything under `least`."""
    shared = min(sum(map(key.__contains__, typed)), len(key))
    if 2 * shared < least * (len(typed) + len(key)):
        return 0
    ratio = SequenceMatcher(a=key, b=typed).ratio()
    return ratio if ratio >= least else 0


class Occurrence(NamedTuple):
    """Where a name stands in a text."""

    start: int
    end: int
    key: str


class NameIndex(Generic[T]):
    """Things by their names. A thing may have many names, and a name may mean many things.

    Each argument holds pairs of a name and a thing. A name in an earlier argument hides the same name in a
    later one. Nothing is read before the first look-up, so give generators where there are many names.
    """

    def __init__(self, *ranks: Iterable[tuple[str | None, T]]) -> None:
        self._ranks = ranks

    @cached_property
    def by_key(self) -> Mapping[str, Set[T]]:
        """The things under the `name_key` of each of their names."""
        things: dict[str, set[T]] = {}
        for pairs in reversed(self._ranks):
            rank: dict[str, set[T]] = {}
            for name, thing in pairs:
                if name and (key := name_key(name)):
                    rank.setdefault(key, set()).add(thing)
            things |= rank
        return things

    def pairs(self) -> Iterator[tuple[str, T]]:
        """Each key with each of its things, to build another index from."""
        for key, things in self.by_key.items():
            yield from ((key, thing) for thing in things)

    def exact(self, typed: str) -> Set[T]:
        """The things of this name, however it is spelt."""
        return self.by_key.get(name_key(typed), frozenset())

    def within(self, text: str) -> Iterator[Occurrence]:
        """Every name that stands in a text in plain spelling, overlapping ones too, from left to right."""
        pieces, known = list(_PIECE.finditer(text)), self.by_key
        for at, first in enumerate(pieces):
            key, end = "", first.start()
            for piece in pieces[at : at + self._longest]:
                if piece.start() > end and _CLAUSE_END.search(text, end, piece.start()):
                    break
                key += f".{piece[0]}" if key[-1:].isdecimal() and piece[0].isdecimal() else piece[0]
                if len(key) > self._longest:
                    break
                end = piece.end()
                if key in known:
                    yield Occurrence(first.start(), end, key)

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.by_key), default=0)

    def holds(self, part: str) -> bool:
        """Whether some name has this text in it."""
        return bool(key := name_key(part)) and key in self._all_keys

    @cached_property
    def _all_keys(self) -> str:
        return "\n".join(self.by_key)

    def holding(self, part: str) -> set[T]:
        """The things with this text in one of their names."""
        return set(self._things(self._keys_holding(name_key(part))))

    def numbered(self, digits: str) -> set[T]:
        """The things with this whole number in one of their names: 044 is in CA044, but not in CA0441."""
        whole = re.compile(rf"(?<![\d.]){re.escape(digits)}(?![\d.])")
        return set(self._things(filter(whole.search, self._keys_holding(digits))))

    def padded(self, typed: str) -> set[T]:
        """The things of this name but for leading zeros: CA044 for ca44."""
        key = _ZEROS.sub("", name_key(typed))
        pattern = re.compile(_NUMBER.sub(r"0*\g<0>", re.escape(key)))
        number = max(_NUMBER.findall(key), key=len, default="")
        return set(self._things(filter(pattern.fullmatch, self._keys_holding(number))))

    def homophones(self, typed: str) -> set[T]:
        """The things with a Chinese name that sounds the same: 于树 for 榆树."""
        text = name_key(typed)
        rivals = () if text.isascii() else (key for key in self.by_key if len(key) == len(text))
        return set(self._things(key for key in rivals if sound_alike(text, key)))

    def nearest(self, typed: str, least: Closeness = Closeness.LOOSE, most: int = 5) -> list[T]:
        """The things whose names look most like the typed one. Those that start alike come first."""
        text = name_key(typed)
        scores = {key: score for key in self._rivals(text) if (score := likeness(text, key, least))}
        # Where some names are near, those that are only loosely alike would be noise.
        keys = [key for key in scores if scores[key] >= Closeness.NEAR] or list(scores)
        likest = sorted(keys, key=lambda key: (scores[key], key), reverse=True)[: 4 * most]
        likest.sort(key=lambda key: key[0] != text[0])
        return list(dict.fromkeys(self._things(likest)))[:most]

    def _rivals(self, text: str) -> Iterable[str]:
        """The keys worth comparing: those that share most pairs of letters with the text."""
        if len(self.by_key) <= _MOST_COMPARED:
            return self.by_key
        pieces = [text[at : at + 2] for at in range(len(text) - 1)]
        if len(text) <= 3:  # one wrong character may spoil every pair
            pieces += text
        shared = Counter[str]()
        for piece in list(dict.fromkeys(pieces))[:_MOST_PIECES]:
            shared.update(self._keys_holding(piece))
        return [key for key, _ in shared.most_common(_MOST_COMPARED)]

    def _keys_holding(self, part: str) -> list[str]:
        return [key for key in self.by_key if part in key] if part and part in self._all_keys else []

    def _things(self, keys: Iterable[str]) -> Iterator[T]:
        """Those that share a key come in the order of their texts, so that no run differs from another."""
        for key in keys:
            things = self.by_key[key]
            yield from sorted(things, key=str) if len(things) > 1 else things
