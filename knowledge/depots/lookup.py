"""Finds the row, class or region that a user typed, or the nearest ones to offer instead."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product

import pandas as pd

from ..errors import Refusal
from ..pack.names import NoMatch
from ..text.name_index import Closeness, NameIndex
from ..text.spelling import dictated, name_key, without_suffix
from ..text.word_lists import DEPOT_WORDS, numbered_phrases
from ..wording import Text, listed, say, some_of, verbatim
from .project import Project
from .words import other_names

OFFERED = 12


class Members:
    """A table's rows by id and name. The first look-up that is no exact id builds the index."""

    def __init__(
        self, ids: Sequence[str], names: Sequence[str | None], places: Sequence[str | None] = ()
    ) -> None:
        self._ids, self._names, self._places = ids, names, places
        #: An id comes before another row's name.
        self.names = NameIndex(zip(ids, ids, strict=True), zip(names, ids, strict=True))

    @cached_property
    def positions(self) -> dict[str, int]:
        return {id_: at for at, id_ in enumerate(self._ids)}

    @cached_property
    def _place_names(self) -> NameIndex[str | None]:
        return NameIndex((place, place) for place in set(self._places))

    def exactly(self, typed: str) -> list[str]:
        """The rows with this id, this name, or both. A number in it may be read out digit by digit."""
        if typed.strip() in self.positions:
            return [typed.strip()]
        found = self.names.exact(typed) or self.names.exact(dictated(typed))
        return sorted(found or self._with_name_and_id(name_key(typed)))

    def _with_name_and_id(self, key: str) -> set[str]:
        ends = (id_ for cut in range(1, len(key)) for id_ in self.names.by_key.get(key[cut:], ()))
        named = ((id_, self._names[self.positions[id_]]) for id_ in ends)
        return {id_ for id_, name in named if name and key == name_key(f"{name} {id_}")}

    def near(self, typed: str, least: Closeness = Closeness.LOOSE) -> list[str]:
        """Rows to offer: the same but for leading zeros; with the text in their name or place; or alike."""
        found = self.names.padded(typed) or self.names.holding(typed) | self._in_places_holding(typed)
        return sorted(found) or self.names.nearest(typed, least)

    def _in_places_holding(self, typed: str) -> set[str]:
        places = self._place_names.holding(typed)
        rows = zip(self._ids, self._places, strict=True) if places else ()
        return {id_ for id_, place in rows if place in places}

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
    def _by_column(self) -> list[NameIndex[str]]:
        """The regions, then the localities."""
        named = (list(self._names_in(column)) for column in ("region", "locality"))
        return [NameIndex(names, _short_names(names)) for names in named]

    def _names_in(self, column: str) -> Iterator[tuple[str, str]]:
        for value in self._project.members[column].dropna().unique().tolist():
            label = self._project.place(value)
            for name in {value, label.en, label.zh}:
                yield from ((each, value) for each in (name, *other_names().get(name_key(name), ())))

    @cached_property
    def names(self) -> NameIndex[str]:
        return NameIndex(pair for index in self._by_column for pair in index.pairs())

    def near(self, typed: str, least: Closeness = Closeness.LOOSE) -> list[str]:
        """Places to offer: those that sound the same; or else hold the text; or else look like it."""
        names = self.names
        return sorted(names.homophones(typed) or names.holding(typed)) or names.nearest(typed, least)

    def find(self, typed: str) -> str:
        """The one place of this name. A region comes before a locality of the same name."""
        project, text = self._project, name_key(typed)
        if typed in self.names.exact(typed):
            return _one_town(project, typed)
        for names in self._by_column:
            found = names.exact(text) or names.exact(_bare(text))
            if text.endswith(("省", "province")):  # 吉林省 (the province) is not 吉林市 (the city)
                found = {value for value in found if not value.endswith(("市", "县", "区"))}
            if len({name_key(value) for value in found}) == 1:
                return _one_town(project, min(found))
        if " / " in typed and len(project.members_in(typed)):
            return typed
        if len(towns := self._in_address(text)) == 1:
            return towns[0]
        if not self.names.by_key:
            raise Refusal(say("no_regions"))
        near = self.near(typed) or pd.Series(project.members["region"]).value_counts().index.tolist()
        raise _no_match("region_unknown", typed, near, [project.place(value) for value in near[:OFFERED]])

    @cached_property
    def provinces(self) -> frozenset[str]:
        """The keys of the province's names. One may be a place in it too, as 吉林 (Jilin) is."""
        return frozenset(map(_bare, self._project.result.province))

    def _in_address(self, key: str) -> list[str]:
        """The places that a key names after their region or province, as 吉林省长春市榆树市 does."""
        project, (regions, localities) = self._project, self._by_column
        provinces = [name + end for name in self.provinces for end in ("省", "province")]
        key = min((key.removeprefix(province) for province in provinces), key=len)
        alone = regions.exact(key) or localities.exact(key)
        towns = [town for place in alone for town in towns_named(project, place)]
        for cut in range(1, len(key)):
            for region, town in product(regions.exact(key[:cut]), localities.exact(key[cut:])):
                if len(project.members_in(both := f"{town} / {region}")):
                    towns.append(both if len(towns_named(project, town)) > 1 else town)
        return sorted(set(towns))


def _bare(place: str) -> str:
    """A place's key without a suffix such as 县 (county)."""
    return without_suffix(name_key(place), DEPOT_WORDS.keys("place_suffixes"), leaving=2)


def _short_names(names: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each name without its suffix. An autonomous (自治) one also goes by two characters: 前郭 or 前郭县."""
    for name, value in names:
        yield _bare(name), value
        if "自治" in name:
            yield from ((name[:2] + end, value) for end in ("", name[-1]))


def _no_match(key: str, typed: str, found: Sequence[str], labels: Sequence[Text]) -> NoMatch:
    rest = len(found) - len(labels)
    choices = some_of(labels, len(found), en="; ", zh="；")
    brief = (
        say(f"{key}_brief", typed=typed, more=say("more_not_shown", count=rest) if rest else "")
        if labels
        else None
    )
    return NoMatch(say(key, typed=typed, choices=choices), labels, found[: len(labels)], brief)


def class_names(project: Project) -> NameIndex[int]:
    """The classes' numbers by their names and labels, and by what else such a class is called."""
    texts = [
        (text, tier.number)
        for tier in project.result.tiers
        for text in (project.name_of(tier.number), project.label_of(tier.number))
    ]
    names = [(name, number) for text, number in texts for name in (text.en, text.zh)]
    others = [(other, number) for name, number in names for other in other_names().get(name_key(name), ())]
    return NameIndex(names, others)


@cache
def _class_numbers() -> NameIndex[int | None]:
    """The numbers of classes in words, as the chat knows them: 第二类, class two, second tier."""
    return NameIndex(DEPOT_WORDS.of_role("tier"), numbered_phrases(DEPOT_WORDS.entries["class_alone"]))


def find_tier(project: Project, typed: str) -> int:
    """The class of this number or name."""
    numbers = [tier.number for tier in project.result.tiers]
    signed = re.match(r"\s*[-−]\d", typed)
    found = {number for number in numbers if name_key(typed) == str(number)}
    found = found or class_names(project).exact(typed) or _class_numbers().exact(typed)
    if signed or len(meant := [number for number in numbers if number in found]) != 1:
        raise Refusal(say("class_unknown", typed=typed, choices=listed(map(project.label_of, numbers))))
    return meant[0]


def towns_named(project: Project, name: str) -> list[str]:
    """The name itself; or, for towns of one name in several regions, each with its region."""
    regions = project.members_in(name)["region"].dropna().unique().tolist()
    several = len({region.lower() for region in regions}) > 1
    return [f"{name} / {region}" for region in sorted(regions)] if several else [name]


def _one_town(project: Project, name: str) -> str:
    if len(towns := towns_named(project, name)) > 1:
        raise _no_match("member_unclear", name, towns, list(map(verbatim, towns)))
    return name
