"""Finds the row, class or region that a user typed, or the nearest ones to offer instead."""

import re
from collections.abc import Callable, Sequence

import pandas as pd

from ..errors import Refusal
from ..names import NoMatch, Spellings, letters_of, nearest
from ..wording import Text, listed, say, some_of, verbatim
from .project import Project

_OFFERED = 12
_SUFFIX = re.compile(
    "(朝鲜族自治州|满族自治县|朝鲜族自治县|蒙古族自治县|省|市|州|县|区|province|state|county|city)$"
)
_ZEROS = re.compile(r"(?<!\d)0+(?=\d)")
_NUMERALS = "一二三四五六七八九"


def _spelt(pairs: Sequence[tuple[str | None, str]]) -> Spellings:
    spellings: Spellings = {}
    for spelling, key in pairs:
        if spelling:
            spellings.setdefault(letters_of(spelling), set()).add(key)
    return spellings


def _near(typed: str, spellings: Spellings) -> list[str]:
    """Those that hold the text, or else those that look like it."""
    holding = {key for spelling, keys in spellings.items() if typed and typed in spelling for key in keys}
    return sorted(holding) or nearest(typed, spellings, loosest=0.5)


def _no_match(key: str, typed: str, found: Sequence[str], labels: Sequence[Text]) -> NoMatch:
    rest = len(found) - len(labels)
    choices = some_of(labels, len(found), en="; ", zh="；")
    brief = (
        say(f"{key}_brief", typed=typed, more=say("more_not_shown", count=rest) if rest else "")
        if labels
        else None
    )
    return NoMatch(say(key, typed=typed, choices=choices), labels, found[: len(labels)], brief)


def find_member(
    ids: Sequence[str],
    names: Sequence[str | None],
    typed: str,
    label: Callable[[str], Text] = verbatim,
    places: Sequence[str | None] = (),
) -> str:
    """The id of the one row with this id or name. Rows are also offered by their `places`."""
    if typed.strip() in ids:
        return typed.strip()
    text, name_of = letters_of(typed), dict(zip(ids, names, strict=True))
    by_id, by_name = (
        _spelt([(id_, id_) for id_ in ids]),
        _spelt([(name, id_) for id_, name in name_of.items()]),
    )
    exact = sorted(by_id.get(text) or by_name.get(text, ()))
    exact = exact or [
        id_ for id_, name in name_of.items() if name and name in typed and text == letters_of(name + id_)
    ]
    if len(exact) == 1:
        return exact[0]
    by_place = _spelt(list(zip(places, ids, strict=False)))
    unpadded = _spelt(
        [
            (_ZEROS.sub("", spelling), id_)
            for spelling, keys in (by_name | by_id).items()
            if "0" in spelling
            for id_ in keys
        ]
    )
    found = exact or sorted(unpadded.get(_ZEROS.sub("", text), ())) or _near(text, by_place | by_name | by_id)
    key = "member_unclear" if exact else "member_unknown_near" if found else "member_unknown"
    raise _no_match(key, typed, found, [label(id_) for id_ in found[:_OFFERED]])


def find_tier(project: Project, typed: str) -> int:
    """Takes a class's number or name."""
    text, numbers = letters_of(typed), [tier.number for tier in project.result.tiers]
    bare = re.sub("^(class|tier|第)|(类库?|档|级)$", "", text)
    bare = str(_NUMERALS.index(bare) + 1) if len(bare) == 1 and bare in _NUMERALS else bare
    found = [number for number in numbers if bare == str(number)] or [
        number
        for number in numbers
        for name in (project.name_of(number), project.label_of(number))
        if text in (letters_of(name.en), letters_of(name.zh))
    ]
    if len(set(found)) != 1:
        raise Refusal(say("class_unknown", typed=typed, choices=listed(map(project.label_of, numbers))))
    return found[0]


def find_region(project: Project, typed: str) -> str:
    """A value of the members' region or locality. A region comes before a locality of the same name."""
    text, everywhere = letters_of(typed), {}
    for column in ("region", "locality"):
        values = project.members[column].dropna().unique().tolist()
        if typed in values:
            return _one_town(project, typed)
        names = [
            (name, value)
            for value in values
            for name in (value, project.place(value).en, project.place(value).zh)
        ]
        spellings = _spelt([(_SUFFIX.sub("", letters_of(name)), value) for name, value in names]) | _spelt(
            names
        )
        found = spellings.get(text) or spellings.get(_SUFFIX.sub("", text), set())
        if text.endswith(("省", "province")):  # 吉林省 is not 吉林市
            found = {value for value in found if not value.endswith(("市", "县", "区"))}
        if len({letters_of(value) for value in found}) == 1:
            return _one_town(project, min(found))
        everywhere |= spellings
    if " / " in typed and len(project.members_in(typed)):
        return typed
    if not everywhere:
        raise Refusal(say("no_regions"))
    near = _near(text, everywhere) or pd.Series(project.members["region"]).value_counts().index.tolist()
    raise _no_match("region_unknown", typed, near, [project.place(value) for value in near[:_OFFERED]])


def _one_town(project: Project, name: str) -> str:
    """Towns of one name in several regions are asked back."""
    regions = project.members_in(name)["region"].dropna().unique().tolist()
    if len({region.lower() for region in regions}) > 1:
        towns = [f"{name} / {region}" for region in sorted(regions)]
        raise _no_match("member_unclear", name, towns, list(map(verbatim, towns)))
    return name
