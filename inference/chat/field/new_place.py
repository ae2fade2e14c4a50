"""A new place in a message: which answers belong with it, and whether it is a correction."""

from dataclasses import replace

from ....knowledge.pack.answers import is_another_place, show_answer
from ....knowledge.pack.model import Pack
from ....knowledge.text.spelling import language_of
from ....knowledge.wording import say
from ...advice.consultation import Consultation
from .apply_claims import AnswerChanges
from .claims import Claim
from .fields import is_it_the_same
from .open_question import ReplyReader
from .state import Doubt


def with_their_place(pack: Pack, claims: list[Claim], doubt: Doubt | None) -> list[Claim]:
    """Adds what came with a place that was in doubt, and doubts what came with one that is then corrected.

    In 蛟河，海拔300米，不对，是敦化 (Jiaohe, 300 m, no, Dunhua), the height may be either's.
    """
    places = [at for at, claim in enumerate(claims) if claim.question == pack.place_question and claim.values]
    if not places:
        return claims
    first, last = claims[places[0]], claims[places[-1]]
    moves = all(is_another_place(pack, old, new) for old in first.values for new in last.values)
    corrected = range(places[0], places[-1]) if moves and "correct" in last.marks else ()
    claims = [
        claim.doubted()
        if at in corrected and claim is not first and pack.questions[claim.question].spec.of_place
        else claim
        for at, claim in enumerate(claims)
    ]
    told = {claim.question for claim in claims}
    return [*claims, *(claim for claim in (doubt.held if doubt else ()) if claim.question not in told)]


def about_the_place(
    reader: ReplyReader, claims: list[Claim], changes: AnswerChanges, then: Consultation, doubts: list[Doubt]
) -> list[Doubt]:
    """The doubts, with one more where a new place may be another field's, and would inherit answers."""
    pack, state, place = then.pack, reader.state, then.pack.place_question or ""
    if (old := state.answers.get(place)) is None:
        return doubts
    corrects = (
        state.editing == place
        or reader.reading.has("same_field")
        or any(
            claim.question == place and ("correct" in claim.marks or claim.kind == "is_not")
            for claim in claims
        )
    )
    message, new = "" if corrects else reader.message, changes.told.get(place)
    if new and reader.doubt and reader.doubt.question == place:
        message = reader.doubt.message
        chosen = say("said_place", place=show_answer(pack.questions[place], new))
        message = message and say("said_and", first=message, second=chosen)[language_of(message)]
    held = tuple(
        claim for claim in claims if claim.question != place and pack.questions[claim.question].spec.of_place
    )
    doubts = [replace(d, held=held, message=message) if d.question == place else d for d in doubts]
    kept = {id_: value for id_, value in then.answers.items() if id_ not in changes.told}
    kept |= {
        id_: old_list
        for id_ in changes.told
        if isinstance(old_list := state.answers.get(id_), tuple) and old_list
    }
    unclear = message and kept and new and is_another_place(pack, old, new)
    return [is_it_the_same(pack, kept, message), *doubts] if unclear else doubts
