"""The forms in which a file's headers, words and names are compared with a pack's."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from ..text.spelling import name_key, plain
from .schema import TableSpec

T = TypeVar("T")

# 吉单1-2 is not 吉单12, so a gap between digits counts.
_GAP = r"[ _'·‐-―−-]"
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){_GAP}+(?=\d)")
_ELSEWHERE = re.compile(rf"(?<=.){_GAP}|[*※]+$", re.MULTILINE)


def name_forms(spec: TableSpec, names: Sequence[str]) -> list[str]:
    """Names that differ only in width, case, script, spaces or a suffix such as 号 have one form."""
    forms = _ELSEWHERE.sub("", _BETWEEN_DIGITS.sub("\t", plain("\n".join(names))))
    if spec.suffixes and not spec.name:
        endings = "|".join(re.escape(plain(suffix)) for suffix in spec.suffixes)
        forms = re.sub(rf"(?m)(?<=.)(?:{endings})$", "", forms)
    return forms.split("\n") if names else []


def same_rows(spec: TableSpec, names: Iterable[str], keys: Collection[str]) -> dict[str, str]:
    """Each name's key, as it is or spelt otherwise. A name that has none is left out."""
    found = {name: name for name in names}
    if missing := [name for name in found if name not in keys]:
        spelt = dict(zip(name_forms(spec, [*keys]), keys, strict=True))
        found |= {
            name: spelt.get(form, "") for name, form in zip(missing, name_forms(spec, missing), strict=True)
        }
    return {name: key for name, key in found.items() if key}


class Glossary(Generic[T]):
    """Finds what a text stands for: as it is, or else without filler words. Shared words mean nothing."""

    def __init__(self, ranked: Iterable[Mapping[T, Iterable[str]]], fillers: Iterable[str]) -> None:
        """The words of an earlier mapping outrank those of a later one."""
        forms = sorted(filter(None, map(name_key, fillers)), key=len, reverse=True)
        self._fillers = re.compile("|".join(forms))
        self._whole: dict[str, set[T]] = {}
        self._bare: dict[str, set[T]] = {}
        for words in ranked:
            taken = set(self._whole)
            for meaning, form in ((m, name_key(word)) for m, some in words.items() for word in some):
                if form not in taken:
                    self._whole.setdefault(form, set()).add(meaning)
                    self._bare.setdefault(self._fillers.sub("", form), set()).add(meaning)

    def find(self, text: str) -> T | None:
        form = name_key(text)
        bare = self._fillers.sub("", form)
        found = self._whole.get(form) or (bare and (self._whole.get(bare) or self._bare.get(bare)))
        return next(iter(found)) if form and found and len(found) == 1 else None
