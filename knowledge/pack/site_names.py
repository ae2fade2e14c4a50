"""Finds the site that a user means by a name, a code or an address.

A site is a county here, a site inside another a township, and a group of sites a region. A pack may call
them anything: its table of sites gives the names, the suffixes such as 县 (county) and the province.
"""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property, lru_cache
from itertools import chain

from ..language.types import TEXT, Scale, Type, show
from ..text.name_index import NameIndex
from ..text.spelling import name_key, without_suffix
from ..wording import Text, listed, say
from .model import Pack
from .names import NoMatch
from .tables import Table

_OFFERED = 5
#: In letters: the longest name of a township that the pack does not hold, without its suffix.
_LONGEST_TOWNSHIP = 6
#: In letters: how far into an address its site is looked for. The search grows with the square of this.
_LONGEST_HEAD = 100


def _forms(name: str, suffixes: Sequence[str]) -> set[str]:
    """A place's keys: with and without its suffix, as 榆树市 and 榆树; or luyuan, lvyuan and luyuanqu."""
    keys = {name_key(name), name_key(name.replace("ü", "v"))}
    if all(key.isascii() for key in keys):
        return keys | {key + name_key(suffix) for key in keys for suffix in suffixes if suffix.isascii()}
    return keys | {without_suffix(key, [suffix], leaving=2) for key in keys for suffix in suffixes}


@lru_cache(maxsize=4)
def township_names(sites: Table) -> NameIndex[str]:
    """The townships by their codes, and by their names without their counties'."""
    spec = sites.spec

    def names() -> Iterator[tuple[str, str]]:
        for column in (sites.columns[f"site.{column}"] for column in (spec.name, spec.name_en) if column):
            for key, parent in sites.parents.items():
                name, county = (column[sites.positions[each]] or "" for each in (key, parent))
                own = name.removeprefix(county) or name
                yield from ((form, key) for form in (_forms(own, spec.inner_suffixes) if own else ()))

    return NameIndex(((key, key) for key in sites.parents), names())


class SiteNames:
    """The names of a pack's sites and regions, for every box that takes one."""

    def __init__(self, sites: Table, scale: Scale, region_type: Type) -> None:
        self.sites, self.labels, self._region_type = sites, scale.options, region_type
        self.townships = township_names(sites)
        #: The keys of the province's names, which may lead or follow any other.
        self.provinces = [name_key(word) for word in sites.spec.prefixes]
        self._suffixes = [name_key(suffix) for suffix in sites.spec.suffixes]

    def _aliases(self) -> list[tuple[str, str]]:
        return [(alias, key) for alias, key in self.sites.spec.aliases.items() if key in self.sites.positions]

    @cached_property
    def _counties(self) -> NameIndex[str]:
        keys = [key for key in self.sites.keys if key not in self.sites.parents]
        names = ((form, key) for key in keys for form in self._forms_of(self.labels[key]))
        return NameIndex(self._aliases(), chain(zip(keys, keys, strict=True), names))

    @cached_property
    def _regions(self) -> NameIndex[str]:
        """The counties by the names of their regions."""
        sites, pairs = self.sites, []
        regions = sites.columns[f"site.{sites.spec.region}"] if sites.spec.region else ()
        for key, region in zip(sites.keys, regions, strict=False):
            if region and key not in sites.parents:
                label = show(self._region_type, region)
                pairs += [(form, key) for form in self._forms_of(label) | self._in_full(label.zh)]
        return NameIndex(pairs)

    def _forms_of(self, label: Text) -> set[str]:
        return _forms(label.zh, self.sites.spec.suffixes) | _forms(label.en, self.sites.spec.suffixes)

    def _in_full(self, name: str) -> set[str]:
        """A region's brief label with a long suffix, as an address has it: 延边朝鲜族自治州 for 延边州."""
        key = name_key(name)
        return {
            key.removesuffix(short) + long
            for short in self._suffixes
            for long in self._suffixes
            if key.endswith(short) and long.endswith(short)
        }

    @cached_property
    def outer(self) -> NameIndex[str]:
        """The counties by their own names and by their regions'."""
        return NameIndex(self._aliases(), chain(self._counties.pairs(), self._regions.pairs()))

    @cached_property
    def every(self) -> NameIndex[str]:
        """All sites by a single name. A township's never takes the place of a county's or a region's."""
        return NameIndex(self.outer.pairs(), self.townships.pairs())

    def is_province(self, typed: str) -> bool:
        return name_key(typed) in self.provinces

    def named(self, typed: str) -> Set[str]:
        """The sites that the whole text means: one, several of one name, or those of a region.

        It takes a name, short name, pinyin or code, alone or with its county, region and province.
        """
        if typed in self.sites.parents:
            return {typed}
        return self.counties_named(typed) or _first(map(self._townships_named, self._readings(typed)))

    def counties_named(self, typed: str) -> Set[str]:
        """As `named`, but never a township."""
        return _first(map(self._outer_named, self._readings(typed)))

    def _readings(self, typed: str) -> list[str]:
        """The text's key; that without the province; and a code as Excel gives it or as typed in groups."""
        key = name_key(typed)
        bare = [rest for word in self.provinces for rest in (key.removeprefix(word), key.removesuffix(word))]
        return list(dict.fromkeys([key, *bare, key.removesuffix(".0"), key.replace(".", "")]))

    def _outer_named(self, key: str) -> Set[str]:
        found = set(self.outer.by_key.get(key, ()))
        for county, region in _splits(key, self._counties.by_key):
            found |= county & self._regions.by_key.get(region, set())
        return found

    def _townships_named(self, key: str) -> Set[str]:
        return self.townships.by_key.get(key) or {
            township
            for townships, around in _splits(key, self.townships.by_key)
            for county in self._outer_named(around)
            for township in townships
            if self.sites.parents[township] == county
        }

    def county_in_address(self, address: str) -> Set[str]:
        """The county that an address starts with, under its full name.

        All before that name counts, so 北京市朝阳区 (Chaoyang in Beijing) is not Changchun's 朝阳区.
        """
        named = (self.counties_named(head) for head, _ in self._heads(address))
        return _first(found for found in named if len(found) == 1)

    def site_at_address(self, address: str) -> str | None:
        """The site that an address lies in, where the rest of it could not change that.

        So 榆树市五棵树镇合发村 is the township 五棵树镇 if the pack has it, and the county 榆树市 if the pack
        has none of its townships. It is neither if the rest names another county.
        """
        parents = self.sites.parents
        for head, rest in self._heads(address):
            if len(found := self.named(head)) == 1:
                county = parents.get(site := min(found), site)
                others = (self.outer.by_key[each.key] for each in self.outer.within(rest))
                final = site in parents or self._is_as_near_as_known(site, rest)
                return site if final and all(county in keys for keys in others) else None
        return None

    def _is_as_near_as_known(self, county: str, rest: str) -> bool:
        """Whether a township follows, and the pack holds none in this county and none of that name."""
        township = self._some_township.match(rest)
        return (
            bool(township and not self.townships.exact(township[0]))
            and county not in self.sites.parents.values()
        )

    def _heads(self, address: str) -> list[tuple[str, str]]:
        """The address cut after each suffix such as 县 or 镇, the longest head first."""
        key = name_key(address)
        ends = [found.end() for found in self._any_suffix.finditer(key, 0, _LONGEST_HEAD)]
        return [(key[:end], key[end:]) for end in reversed(ends)]

    @cached_property
    def _any_suffix(self) -> re.Pattern[str]:
        return re.compile(_one_of([*self.sites.spec.suffixes, *self.sites.spec.inner_suffixes]))

    @cached_property
    def _some_township(self) -> re.Pattern[str]:
        return re.compile(rf".{{1,{_LONGEST_TOWNSHIP}}}?(?:{_one_of(self.sites.spec.inner_suffixes)})")

    def nearest(self, typed: str) -> list[str]:
        """Sites to offer: the county of an address, those that sound alike, and those that look alike."""
        offers = [*self.county_in_address(typed), *sorted(self.every.homophones(typed))]
        return list(dict.fromkeys([*offers, *self.every.nearest(typed)]))[:_OFFERED]


def _one_of(suffixes: list[str]) -> str:
    """A pattern for the Chinese ones. The xian of pinyin ends too many names to cut an address at."""
    keys = sorted((name_key(suffix) for suffix in suffixes if not suffix.isascii()), key=len, reverse=True)
    return "|".join(keys) or "(?!)"


def _first(found: Iterator[Set[str]]) -> Set[str]:
    return next(filter(None, found), frozenset())


def _splits(key: str, names: Mapping[str, Set[str]]) -> Iterator[tuple[Set[str], str]]:
    """The sites of each name that starts or ends the key, with the rest of the key."""
    for cut in range(1, len(key)) if names else ():
        for own, rest in ((key[cut:], key[:cut]), (key[:cut], key[cut:])):
            if own in names:
                yield names[own], rest


_site_names = lru_cache(maxsize=4)(SiteNames)


def site_names(pack: Pack) -> SiteNames:
    """Gives the names of the sites of a pack that asks for a place. Cached, as every page view reads one."""
    sites, types = pack.sites, pack.scope.types
    scale = types[pack.place_question or ""].scale
    assert sites and scale
    return _site_names(sites, scale, types.get(f"site.{sites.spec.region}", TEXT))


def find_place(pack: Pack, typed: str) -> str:
    """The key of the one site that the text names, or whose address it is. A refusal offers the nearest."""
    names = site_names(pack)
    if len(found := names.named(typed)) == 1:
        return min(found)
    if not found and (site := names.site_at_address(typed)):
        return site
    keys = sorted(found) or names.nearest(typed)
    labels = [names.labels[key] for key in keys]
    key = "place_unclear" if found else "place_unknown_near" if keys else "place_unknown"
    examples = labels or list(names.labels.values())[:: max(1, len(names.labels) // _OFFERED)]
    raise NoMatch(say(key, pack=pack.settings.title, typed=typed, choices=listed(examples)), labels, keys)
