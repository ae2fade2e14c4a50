"""Brings together the places that one message names: 长春, 榆树 and 五棵树镇 are one place."""

from dataclasses import replace
from difflib import get_close_matches

from ....knowledge.pack.answers import show_answer
from ....knowledge.pack.model import Pack, Question
from ....knowledge.pack.names import letters_of, places_named
from ....knowledge.text.spelling import plain
from .claims import Claim
from .names import place_senses
from .state import Doubt

_LONGEST, _LONGEST_PINYIN = 4, 14


def one_place(pack: Pack, claims: list[Claim]) -> Claim:
    """Of claims that are all `is` or `perhaps`. Several sites are left to be asked about."""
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
    elif not keys and not (keys := places_named(pack, typed)):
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
    """For a short message that was not understood, while the place is asked."""
    typed = letters_of(plain(message))
    if question.spec.type != "place" or not 1 < len(typed) <= (
        _LONGEST_PINYIN if typed.isascii() else _LONGEST
    ):
        return None
    spellings = {name: sense.value for name, sense in place_senses(pack).items() if sense.value}
    cutoff = 0.8 if typed.isascii() else 0.5
    close = [] if typed.isdigit() else get_close_matches(typed, spellings, cutoff=cutoff)
    keys = [key for name in close for key in sorted(spellings[name])]
    shown = {key: show_answer(question, key) for key in keys}
    return Doubt.among(question.id, pack.label(question.id), shown) if shown else None
