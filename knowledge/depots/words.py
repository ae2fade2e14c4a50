"""The words of the chat about a project, from `data/depots/words.toml`, and their keys."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from ..text.spelling import name_key, plain

#: A class is known by its digits up to here, whether or not a project has it.
_MOST_CLASSES = 50


@cache
def words() -> dict[str, Any]:
    return tomllib.loads(files("grainsage.data").joinpath("depots", "words.toml").read_text(encoding="utf-8"))


def phrases(listed: str) -> Iterator[str]:
    """Each phrase of a list, with its alternatives spelt out."""
    for phrase in listed.split(","):
        parts = (part.split("|") for part in re.split(r"[()]", phrase.strip()))
        yield from (" ".join("".join(choice).split()) for choice in product(*parts))


def numbered(phrase: str) -> Iterator[tuple[str, int | None]]:
    """The phrase with each number in place of its N or NTH, if it has one."""
    mark, spelt = ("NTH", words()["ordinals"]) if "NTH" in phrase else ("N", words()["numbers"])
    if mark not in phrase:
        yield phrase, None
        return
    for number, forms in enumerate(spelt, start=1):
        yield from ((phrase.replace(mark, form), number) for form in phrases(forms))
    if mark == "N":
        yield from ((phrase.replace(mark, str(number)), number) for number in range(_MOST_CLASSES + 1))


@cache
def roles() -> dict[str, tuple[str, int | None]]:
    """Each phrase's role and any number in it, by its key. Of two roles, the earlier in the file stands."""
    return {
        name_key(form): (role, number)
        for role, listed in reversed(words()["roles"].items())
        for phrase in phrases(listed)
        for form, number in numbered(phrase)
    }


@cache
def keys_in(name: str) -> set[str]:
    """Those of one of the file's plain lists, such as `provinces`."""
    return set(map(name_key, phrases(words()[name])))


@cache
def other_names() -> dict[str, list[str]]:
    """What else a place or a class is called, by the key of its usual name."""
    return {name_key(name): list(phrases(listed)) for name, listed in words()["also_called"].items()}


@cache
def depot_words() -> re.Pattern[str]:
    forms = (form for phrase in phrases(words()["about_depots"]) for form, _ in numbered(phrase))
    found = map(re.escape, map(plain, forms))
    return re.compile("|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in found))


def is_about_depots(message: str) -> bool:
    return bool(depot_words().search(plain(message)))
