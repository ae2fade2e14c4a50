"""Finds the row, class or region that a user typed, or the nearest ones to offer instead."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import Refusal
from ..pack.names import NoMatch, Spellings, letters_of, nearest
from ..text.spelling import name_key, sound_of
from ..wording import Text, listed, say, some_of, verbatim
from .project import Project
from .words import other_names

OFFERED = 12
#: Likeness is measured for this many spellings at most: those that share most pairs of letters with the text.
_COMPARED = 300
_SUFFIX = re.compile(
    "(朝鲜族自治州|满族自治县|朝鲜族自治县|蒙古族自治县|省|市|州|县|区|province|state|county|city)$"
)
_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_NUMERALS = "一二三四五六七八九"


def _spelt(pairs: Iterable[tuple[str | None, str]]) -> Spellings:
    spellings: Spellings = {}
    for spelling, key in pairs:
        if spelling:
            spellings.setdefault(name_key(spelling), set()).add(key)
    return spellings


class Names:
    """Spellings, and a quick search among many."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = spellings

    @cached_property
    def _keys(self) -> pa.Array:
        return pa.array(list(self.spellings), pa.string())

    def _holds(self, text: str) -> np.ndarray:
        return np.asarray(pc.match_substring(self._keys, text))  # pyright: ignore[reportAttributeAccessIssue]

    def any_holds(self, text: str) -> bool:
        return bool(text and self._holds(text).any())

    def numbered(self, digits: str) -> set[str]:
        """Those with exactly this number in a spelling."""
        holding = self._keys.filter(self._holds(digits)).to_pylist()
        whole = re.compile(rf"(?<![\d.]){re.escape(digits)}(?![\d.])")
        return {key for spelling in filter(whole.search, holding) for key in self.spellings[spelling]}

    def near(self, text: str, loosest: float = 0.5) -> list[str]:
        """Those that hold the text, or else those that look like it."""
        if text and (holding := self._keys.filter(self._holds(text)).to_pylist()):
            return sorted({key for spelling in holding for key in self.spellings[spelling]})
        compared = self.spellings
        if len(compared) > _COMPARED:
            pairs = {text[at : at + 2] for at in range(min(len(text) - 1, 20))}
            shared = sum(map(self._holds, pairs), np.zeros(len(compared), int))
            likest = self._keys.take(np.argsort(-shared, kind="stable")[:_COMPARED]).to_pylist()
            compared = {spelling: compared[spelling] for spelling in likest}
        close = get_close_matches(text, compared, _COMPARED, loosest)
        return nearest(text, {spelling: compared[spelling] for spelling in close}, loosest)


class Members:
    """Rows by id and name. The first look-up that is no exact id builds the index."""

    def __init__(
        self, ids: Sequence[str], names: Sequence[str | None], places: Sequence[str | None] = ()
    ) -> None:
        self._ids, self._names, self._places = ids, names, places

    @cached_property
    def positions(self) -> dict[str, int]:
        return {id_: at for at, id_ in enumerate(self._ids)}

    @cached_property
    def names(self) -> Names:
        """An id comes before another row's name."""
        by_name, by_id = (_spelt(zip(cells, self._ids, strict=True)) for cells in (self._names, self._ids))
        return Names(by_name | by_id)

    @cached_property
    def _unpadded(self) -> Spellings:
        found: Spellings = {}
        for spelling, ids in self.names.spellings.items():
            if (short := _ZEROS.sub("", spelling)) != spelling:
                found[short] = found[short] | ids if short in found else ids
        return found

    def exactly(self, typed: str) -> list[str]:
        """The rows with this id, this name, or both."""
        if typed.strip() in self.positions:
            return [typed.strip()]
        text = name_key(typed)
        return sorted(self.names.spellings.get(text, ())) or [
            id_
            for id_, name in zip(self._ids, self._names, strict=True)
            if name and name in typed and text == name_key(f"{name} {id_}")
        ]

    def near(self, typed: str, loosest: float = 0.5) -> list[str]:
        """Those that differ only in leading zeros; or else lie in such a place, or have such a name."""
        text = name_key(typed)
        short = _ZEROS.sub("", text)
        if unpadded := self._unpadded.get(short) or self.names.spellings.get(short):
            return sorted(unpadded)
        places = {place for place in set(self._places) if place and text and text in name_key(place)}
        there = {id_ for id_, place in zip(self._ids, self._places, strict=False) if place in places}
        named = self.names.near(text, loosest) if not there or self.names.any_holds(text) else []
        return sorted(there.union(named)) if there else named

    def find(self, typed: str, label: Callable[[str], Text] = verbatim) -> str:
        """The id of the one row with this id or name."""
        if len(exact := self.exactly(typed)) == 1:
            return exact[0]
        found = exact or self.near(typed)
        key = "member_unclear" if exact else "member_unknown_near" if found else "member_unknown"
        raise _no_match(key, typed, found, [label(id_) for id_ in found[:OFFERED]])


class Places:
    """A project's regions and localities, by their full and short names in either language."""

    def __init__(self, project: Project) -> None:
        self._project = project

    @cached_property
    def by_column(self) -> list[Spellings]:
        """Those of the regions, then those of the localities."""
        found = []
        for column in ("region", "locality"):
            values = self._project.members[column].dropna().unique().tolist()
            labels = zip(values, map(self._project.place, values), strict=True)
            names = [(name, value) for value, label in labels for name in (value, label.en, label.zh)]
            names += [
                (other, value) for name, value in names for other in other_names().get(name_key(name), ())
            ]
            short = [(_SUFFIX.sub("", name_key(name)), value) for name, value in names]
            short += [
                (name[:2] + end, value) for name, value in names if "自治" in name for end in ("", name[-1])
            ]
            found.append(_spelt((name, value) for name, value in short if len(name) > 1) | _spelt(names))
        return found

    @cached_property
    def names(self) -> Names:
        regions, localities = self.by_column
        none = set[str]()
        return Names(
            {key: regions.get(key, none) | localities.get(key, none) for key in regions | localities}
        )

    def near(self, typed: str, loosest: float = 0.5) -> list[str]:
        """Those that sound the same; or else hold the text or look like it."""
        text, spellings = name_key(typed), self.names.spellings
        rivals = [key for key in spellings if len(key) == len(text) and not (key.isascii() or text.isascii())]
        same = {value for key in rivals if sound_of(key) == sound_of(text) for value in spellings[key]}
        return sorted(same) or self.names.near(text, loosest)

    def find(self, typed: str) -> str:
        """A region comes before a locality of the same name."""
        project, text = self._project, name_key(typed)
        if typed in self.names.spellings.get(text, ()):
            return _one_town(project, typed)
        for spellings in self.by_column:
            found = spellings.get(text) or spellings.get(_SUFFIX.sub("", text), set())
            if text.endswith(("省", "province")):  # 吉林省 is not 吉林市
                found = {value for value in found if not value.endswith(("市", "县", "区"))}
            if len({letters_of(value) for value in found}) == 1:
                return _one_town(project, min(found))
        if " / " in typed and len(project.members_in(typed)):
            return typed
        if not self.names.spellings:
            raise Refusal(say("no_regions"))
        near = self.near(typed) or pd.Series(project.members["region"]).value_counts().index.tolist()
        raise _no_match("region_unknown", typed, near, [project.place(value) for value in near[:OFFERED]])


def _no_match(key: str, typed: str, found: Sequence[str], labels: Sequence[Text]) -> NoMatch:
    rest = len(found) - len(labels)
    choices = some_of(labels, len(found), en="; ", zh="；")
    brief = (
        say(f"{key}_brief", typed=typed, more=say("more_not_shown", count=rest) if rest else "")
        if labels
        else None
    )
    return NoMatch(say(key, typed=typed, choices=choices), labels, found[: len(labels)], brief)


def find_tier(project: Project, typed: str) -> int:
    """Takes a class's number or name."""
    text, numbers = letters_of(typed), [tier.number for tier in project.result.tiers]
    bare = re.sub("^(class|tier|第)|(类库?|档|级)$", "", text)
    bare = str(_NUMERALS.index(bare) + 1) if len(bare) == 1 and bare in _NUMERALS else bare
    signed = re.search(r"^\s*[-−]\d|\d\W\d", typed)
    found = [number for number in numbers if bare == str(number) and not signed] or [
        number
        for number in numbers
        for name in (project.name_of(number), project.label_of(number))
        if text in (letters_of(name.en), letters_of(name.zh))
    ]
    if len(set(found)) != 1:
        raise Refusal(say("class_unknown", typed=typed, choices=listed(map(project.label_of, numbers))))
    return found[0]


def towns_named(project: Project, name: str) -> list[str]:
    """The name itself; or, for towns of one name in several regions, each with its region."""
    regions = project.members_in(name)["region"].dropna().unique().tolist()
    several = len({region.lower() for region in regions}) > 1
    return [f"{name} / {region}" for region in sorted(regions)] if several else [name]


def _one_town(project: Project, name: str) -> str:
    if len(towns := towns_named(project, name)) > 1:
        raise _no_match("member_unclear", name, towns, list(map(verbatim, towns)))
    return name
