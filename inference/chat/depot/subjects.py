"""Finds the member, place and class that a message names."""

import re
from dataclasses import dataclass, field, replace

from ....knowledge.depots.lookup import find_tier
from ....knowledge.errors import Refusal
from ....knowledge.text.spelling import name_key
from ....knowledge.text.word_lists import DEPOT_WORDS
from ....knowledge.wording import listed, say
from ...depots.guide import Guide
from ..tokens import Token, merged
from .sentence import Sentence

#: In letters: the shortest part of a name that is looked for, in Chinese and in Latin letters.
_LEAST_PART, _LEAST_LATIN = 2, 4
#: Each search passes over all names, so a message gets few.
_MOST_SEARCHES = 3
_PADDED = re.compile("0+[1-9]")


@dataclass
class Named:
    member: str | None = None
    region: str | None = None
    tiers: list[int] = field(default_factory=list)
    #: A name that fits several things, or nothing exactly.
    unclear: str | None = None
    #: What followed "not": member, region or tier.
    denied: set[str] = field(default_factory=set)

    @property
    def tier(self) -> int | None:
        return self.tiers[0] if self.tiers else None


def _gathered(sentence: Sentence, first: Token, last: Token, kind: str) -> Sentence:
    """The sentence with these tokens, and those between, as one."""
    start, end = sentence.tokens.index(first), sentence.tokens.index(last)
    whole = merged(sentence.tokens[start : end + 1]).read_as(kind, name_key(sentence.words(first, last)))
    return replace(sentence, tokens=(*sentence.tokens[:start], whole, *sentence.tokens[end + 1 :]))


def with_ids(guide: Guide, sentence: Sentence, *, figure_wanted: bool) -> Sentence:
    """Reads a number as an id beside a word such as "depot", or where nothing makes it a figure.

    The 044 of CA044 stands for it if no other id or name has that number, and it is plainly no figure.
    """
    free = not (figure_wanted or sentence.of("column", "new", "suppose"))
    for token in sentence.of("figure"):
        if token.value.unit:
            continue
        left, right = (sentence.kind_beside(token, step, skipping=()) for step in (-1, 1))
        typed = sentence.words(token)
        marked = left == "name" or sentence.text[token.end :].lstrip().startswith(
            tuple(DEPOT_WORDS.keys("after_ids"))
        )
        is_id = guide.members.exactly(typed) and (free or left in ("depot", "name") or right == "depot")
        is_county_code = free and guide.places.is_site(name_key(typed))
        if is_id or is_county_code:
            sentence = _gathered(sentence, token, token, "named")
        elif typed.isdigit() and (marked or _PADDED.match(typed) or (free and left == "depot")):
            found = guide.members.numbered(typed)
            # In 沈阳粮库134 (Shenyang depot 134) the number is part of some other name.
            if len(found) == 1 and all(word.start > token.start for word in sentence.of("strange")):
                sentence = sentence.with_(token, kind="named", value=name_key(found.pop()))
            elif free or marked:
                sentence = _gathered(sentence, token, token, "part")
    return sentence


def with_parts_of_names(guide: Guide, sentence: Sentence) -> Sentence:
    """Joins strange words that stand in some member's name with as many of their neighbours as do too."""
    holds = guide.members.names.holds
    for token in sentence.of("strange")[:_MOST_SEARCHES]:
        if token not in sentence.tokens or not holds(sentence.words(token)):
            continue
        ends = {-1: token, 1: token}
        for step in (1, -1):
            while (other := sentence.beside(ends[step], step, skipping=())) and holds(
                sentence.words(*(ends | {step: other}).values())
            ):
                ends[step] = other
        key = name_key(sentence.words(ends[-1], ends[1]))
        # Among other strange words, "field" is hardly Crossfield.
        latin = len(key) >= _LEAST_LATIN and len(sentence.of("strange")) == 1
        if latin if key.isascii() and key.isalpha() else len(key) >= _LEAST_PART:
            if (
                (after := sentence.beside(ends[1], 1, skipping=()))
                and after.kind == "figure"
                and not after.value.unit
            ):
                ends[1] = after
            sentence = _gathered(sentence, ends[-1], ends[1], "part")
    return sentence


def strange_name(sentence: Sentence) -> str:
    """From the first strange word to the last of its clause, with the places and numbers that touch them."""
    first = sentence.of("strange")[0]
    last = [token for token in sentence.of("strange") if sentence.same_clause(token, first)][-1]
    if (before := sentence.beside(first, -1, skipping=())) and before.kind == "named":
        first = before
    while (after := sentence.beside(last, 1, skipping=())) and (
        after.kind == "figure" or (after.kind in ("depot", "named") and after.start == last.end)
    ):
        last = after
    return sentence.words(first, last)


def is_province(guide: Guide, key: str) -> bool:
    """Whether it is a province that may stand for the whole project."""
    places = guide.places
    own = key in places.names.by_key or key in guide.members.names.by_key
    leads = not own and key.startswith(tuple(places.provinces))
    return key in places.provinces or (leads and not (places.is_site(key) or places.is_address(key)))


def read_names(guide: Guide, sentence: Sentence, prefer: str | None) -> Named:
    """What the sentence names. `prefer` is "member" or "region", for a name that is both."""
    (named, kept), spellings = _classes_and_names(guide, sentence), guide.members.names.by_key
    kept = [token for token in kept if not is_province(guide, token.value)] or kept[:1]
    if not kept:
        return named
    if parts := [token for token in kept if token.kind == "part"]:
        if len(parts) == len(kept) or not any(token.value in spellings for token in kept):
            return replace(named, unclear=sentence.words(parts[0]))
        kept = [token for token in kept if token not in parts]
    if is_province(guide, kept[0].value):
        return replace(named, unclear=sentence.words(kept[0]))
    return _member_or_place(guide, sentence, named, kept, prefer)


def _classes_and_names(guide: Guide, sentence: Sentence) -> tuple[Named, list[Token]]:
    """The classes that are named and what is denied; and the tokens of the names that are not denied."""
    named, project, spellings = Named(), guide.project, guide.members.names.by_key
    kept = list[Token]()
    for token in sentence.of("tier", "top", "bottom", "named", "part"):
        denied = sentence.kind_beside(token, -1, skipping=("filler", "it", "depot")) == "not"
        # In "why isn't X in class 1", it is the class that is denied.
        if denied and token.value in spellings and sentence.kind_beside(token, 1) in ("tier", "top", "up"):
            named.denied.add("tier")
            kept.append(token)
        elif denied:
            of_name = "member" if token.kind == "part" or token.value in spellings else "region"
            named.denied.add(of_name if token.kind in ("named", "part") else "tier")
        elif token.kind == "tier":
            if sentence.kind_beside(token, -1) != "from" or not sentence.of("up", "to"):
                named.tiers.append(find_tier(project, str(token.value)))
        elif token.kind in ("top", "bottom"):
            if not project.ranked:
                raise Refusal(say("depot_no_rank"))
            named.tiers.append(1 if token.kind == "top" else len(project.result.tiers))
        else:
            kept.append(token)
    named.tiers = list(dict.fromkeys(named.tiers))
    return named, kept


def _member_or_place(
    guide: Guide, sentence: Sentence, named: Named, kept: list[Token], prefer: str | None
) -> Named:
    """The one member or place that all these names fit, as in "Aberdeen in Saskatchewan"."""
    project, spellings = guide.project, guide.members.names.by_key
    places = {token: guide.places.called(token.value) for token in kept}
    for token in kept:
        if not (places[token] or token.value in spellings):  # `find` says that the project has none there
            places[token] = [guide.places.find(sentence.words(token))]
    members = [t for t in kept if t.value in spellings and not (places[t] and prefer == "region")]
    members = [token for token in members if not places[token]] or members[:1]
    if len(kept) == 1 and members and places[kept[0]] and not prefer:
        return replace(named, unclear=sentence.words(kept[0]))

    def rows(token: Token) -> set[str]:
        if token in members:
            return set(spellings[token.value])
        return {id_ for place in places[token] for id_ in project.members_in(place)["id"].tolist()}

    if not (common := set.intersection(*map(rows, kept))):
        joint = say("depot_between_names")
        names = listed(map(sentence.words, kept), en=joint.en, zh=joint.zh)
        raise Refusal(say("depot_one_at_a_time", names=names))
    if members:
        one = len(common) == 1
        return (
            replace(named, member=min(common)) if one else replace(named, unclear=sentence.words(members[0]))
        )
    narrowest = min(kept, key=lambda token: len(rows(token)))
    found = places[narrowest]
    if len(kept) > 1:
        found = [place for place in found if set(project.members_in(place)["id"].tolist()) == common] or found
    return (
        replace(named, region=found[0])
        if len(found) == 1
        else replace(named, unclear=sentence.words(narrowest))
    )
