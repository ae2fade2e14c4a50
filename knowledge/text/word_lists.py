"""Reads the lists of words that users type: the files of `data/words/`, and a pack's own `words`.

Every list has one format. Commas and line ends separate phrases, and `(a|b|)` stands for a, b or nothing.
In a file, `[roles]` holds a list for each part that a word can play, and any other key is a plain list.
There, N stands for a number and NTH for its ordinal, in each of the spellings of `numbers.toml`.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from importlib.resources import files
from itertools import product
from math import prod
from typing import Any

from .spelling import name_key

_SEPARATORS = re.compile(r"[,;、\n]")
_ALTERNATIVES = re.compile(r"\(([^()|]*\|[^()]*)\)")
#: N stands for digits up to here, though fewer numbers are spelt out.
_HIGHEST_NUMBER = 50


def phrases(listed: str) -> Iterator[str]:
    """Each phrase of a list, with its alternatives spelt out.

    >>> list(phrases("undo, (go|step|) back"))
    ['undo', 'go back', 'step back', 'back']
    """
    for choices in _choices(listed):
        spelt = (" ".join("".join(choice).split()) for choice in product(*choices))
        yield from filter(None, spelt)


def count_added_by_alternatives(listed: str) -> int:
    """How many more phrases a list stands for than it writes, without spelling them out."""
    return sum(prod(map(len, choices)) - 1 for choices in _choices(listed))


def _choices(listed: str) -> Iterator[list[list[str]]]:
    """Each written phrase as its parts, and each part as what may stand there."""
    for phrase in _SEPARATORS.split(unicodedata.normalize("NFKC", listed)):
        parts = _ALTERNATIVES.split(phrase)
        yield [part.split("|") if at % 2 else [part] for at, part in enumerate(parts)]


def numbered_phrases(listed: str) -> Iterator[tuple[str, int | None]]:
    """Each phrase of a list with every number in place of its N or NTH, and with that number."""
    for phrase in phrases(listed):
        if "N" not in phrase:
            yield phrase, None
            continue
        mark = "NTH" if "NTH" in phrase else "N"
        for number, spellings in enumerate(_NUMBERS.entries[mark], start=1):
            yield from ((phrase.replace(mark, spelt), number) for spelt in phrases(spellings))
        if mark == "N":
            yield from ((phrase.replace(mark, str(number)), number) for number in range(_HIGHEST_NUMBER + 1))


class WordList:
    """One file of `data/words/`, which is read when it is first used."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._keys: dict[str, frozenset[str]] = {}

    @cached_property
    def entries(self) -> dict[str, Any]:
        """The file as it is written."""
        path = files("grainsage.data").joinpath("words", f"{self._name}.toml")
        return tomllib.loads(path.read_text(encoding="utf-8"))

    @property
    def roles(self) -> list[str]:
        return list(self.entries["roles"])

    def of_role(self, role: str) -> Iterator[tuple[str, int | None]]:
        """The phrases of a role, each with the number in it. There are none if the file lacks the role."""
        return numbered_phrases(self.entries["roles"].get(role, ""))

    def keys(self, name: str) -> frozenset[str]:
        """The `name_key` of each phrase of a plain list."""
        if name not in self._keys:
            self._keys[name] = frozenset(map(name_key, phrases(self.entries[name])))
        return self._keys[name]


_NUMBERS = WordList("numbers")
#: What both chats take as yes, no, don't know, an option, back and start again.
REPLY_WORDS = WordList("replies")
#: The words of the chat about a field that mean the same for every crop.
COMMON_WORDS = WordList("common")
#: The words of the chat about depots.
DEPOT_WORDS = WordList("depots")
