"""Joins the places that one message names: a prefecture, a county in it and a township there are one."""

from dataclasses import replace

from ....knowledge.pack.answers import show_answer
from ....knowledge.pack.model import Pack, Question
from ....knowledge.pack.site_names import site_names
from ....knowledge.text.name_index import Closeness
from ....knowledge.text.spelling import name_key
from .claims import Claim
from .names import place_senses
from .state import Doubt

_LONGEST, _LONGEST_PINYIN = 4, 14
_NAMES_OFFERED = 3


def one_place(pack: Pack, claims: list[Claim]) -> Claim:
    """Joins claims that are all `is` or `perhaps` into one. Several sites are left to be asked about."""
    named = [claim for claim in claims if claim.values]
    firm = [claim for claim in named if claim.kind == "is" or "needs_region" in claim.marks] or named
    if not firm:
        return claims[0]
    keys = set(firm[0].values)
    for claim in firm[1:]:
        keys = _within(pack, keys, set(claim.values))
    sure = [claim for claim in firm if claim.kind == "is"]
    typed = "".join(claim.typed for claim in firm)
    if not keys and len(sure) == 1:
        keys = set(sure[0].values)
    elif not keys and not (keys := set(site_names(pack).named(typed))):
        narrowest = min(len(claim.values) for claim in firm)
        either = sorted({key for claim in firm if len(claim.values) == narrowest for key in claim.values})
        return replace(firm[-1], kind="perhaps", values=tuple(either), typed=typed)
    in_province = any("province" in claim.marks for claim in claims) and "needs_region" in firm[0].marks
    kind = "is" if len(keys) == 1 and (sure or in_province) else "perhaps"
    return replace(firm[-1], kind=kind, values=tuple(sorted(keys)), typed=typed)


def _within(pack: Pack, some: set[str], others: set[str]) -> set[str]:
    parents = pack.sites.parents if pack.sites else {}
    inner = {
        key for one, other in ((some, others), (others, some)) for key in one if parents.get(key) in other
    }
    return some & others | inner


def nearest_places(pack: Pack, question: Question, message: str) -> Doubt | None:
    """Offers the nearest places for a short message that was not understood, while the place is asked."""
    typed = name_key(message)
    longest, least = (_LONGEST_PINYIN, Closeness.CLOSE) if typed.isascii() else (_LONGEST, Closeness.LOOSE)
    if question.spec.type != "place" or not 1 < len(typed) <= longest or typed.isdigit():
        return None
    senses = place_senses(pack).nearest(typed, least, _NAMES_OFFERED)
    keys = [key for sense in senses for key in sorted(sense.value or ())]
    shown = {key: show_answer(question, key) for key in keys}
    return Doubt.among(question.id, pack.label(question.id), shown) if shown else None
