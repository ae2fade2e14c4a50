"""One turn of a typed chat: a pure function of the knowledge, the talk so far and the message."""

from collections.abc import Iterable
from dataclasses import replace

from ....knowledge.depots.words import is_about_depots
from ....knowledge.language.types import Value
from ....knowledge.pack.answers import (
    MAX_LENGTH,
    answered,
    dropped_with_place,
    is_another_place,
    show_dropped,
)
from ....knowledge.pack.evaluator import holds
from ....knowledge.pack.model import Answers, Question
from ....knowledge.wording import Text, listed, say
from ...advice.adviser import Adviser
from ...advice.consultation import Consultation
from . import explaining
from .apply_claims import Settled, settle
from .claims import Claim
from .context import Setting
from .fields import one_field
from .new_place import about_the_place, with_their_place
from .open_question import Uptake
from .places import nearest_places
from .quoting import quoted
from .reading import Reading, read
from .relative_days import read_shifted
from .replies import message_chosen
from .requests import Asked, asked_of_varieties
from .seeds import whose_figures
from .state import Doubt, Request, Talk, Turn


def question_to_put(consultation: Consultation, talk: Talk) -> Question | None:
    """That of a doubt, the one being changed, or the next. The place is asked until it is known."""
    pack = consultation.pack
    for id_ in (talk.doubt and talk.doubt.question, talk.editing):
        if (question := pack.questions.get(id_ or "")) and holds(question.when, consultation.values):
            return question
    if not consultation.has_place:
        return pack.questions[pack.place_question or ""]
    return consultation.question.question if consultation.question else None


def converse(adviser: Adviser, answers: Answers, messages: Iterable[str]) -> list[Turn]:
    turns, talk = [], Talk(answers)
    for message in messages:
        turns.append(hear(Consultation(adviser, talk.answers), talk, message))
        talk = turns[-1].talk
    return turns


def hear(now: Consultation, talk: Talk, message: str) -> Turn:
    """`now` is the consultation of the talk's answers."""
    if len(message) > MAX_LENGTH:
        return Turn(talk, message[:MAX_LENGTH], lines=(say("heard_too_long", limit=MAX_LENGTH),))
    return _hear(now, talk, message)


def _hear(now: Consultation, talk: Talk, message: str) -> Turn:
    question = question_to_put(now, talk)
    setting = Setting(now.pack, question, after_a_seed=talk.of_seeds)
    latest = next(reversed(list(talk.answers)), None)
    reading = read_shifted(now, setting, message) or read(setting, message, latest)
    if talk.doubt and talk.doubt.replies and (meant := message_chosen(talk.doubt, reading, message)):
        return replace(pick(now, talk, [meant]), message=message)
    if talk.doubt and talk.doubt.figure and (unit := reading.lone_unit):
        reading = read(setting, f"{talk.doubt.figure} {unit.text}")
    elif (
        (unit := reading.lone_unit)
        and (sense := unit.sense("unit"))
        and (
            reading.has("not", "correct")
            or (sense.question == latest and not any(c.noise or c.has("asking") for c in reading.clauses))
        )
    ):  # 不是垧是亩
        return Turn(replace(talk, doubts=(Doubt(sense.question),)), message, lines=(say("heard_say_again"),))
    if is_about_depots(message) and not reading.tells_of_the_field:
        return Turn(talk, message, about_depots=True)
    lines = []
    if reading.commands("restart"):
        now, talk, question, lines = Consultation(now.adviser, {}), Talk(), None, [say("heard_restart")]
    elif reading.commands("back"):
        return replace(_back(now, talk), message=message)
    field = one_field(reading, setting, talk.answers, message)
    if field.afresh:
        lines += [say("heard_new_field")] if talk.answers else []
        talk = Talk(subject=talk.subject, waiting=talk.waiting, seed=talk.seed, of_seeds=bool(talk.seed))
        now, question = Consultation(now.adviser, {}), None
    elif reading.has("same_field") and not any(reading.claims):
        lines.append(say("heard_same_field"))
    uptake = Uptake(talk, question, field.reading, message)
    uptake.take_reply()
    uptake.lines += lines
    return _turn(now, uptake, field.doubt)


def pick(now: Consultation, talk: Talk, values: list[Value]) -> Turn:
    """Takes options of the first doubt, or of the open question, that were tapped or given by number."""
    if talk.doubt and talk.doubt.replies:
        turn = _hear(now, replace(talk, doubts=()), values[0])
        rest = () if say("heard_new_field") in turn.lines else talk.doubts[1:]
        return replace(turn, talk=replace(turn.talk, doubts=(*turn.talk.doubts, *rest)), unread=())
    uptake = Uptake(talk, question_to_put(now, talk), Reading([], None), "")
    uptake.choose(values)
    return _turn(now, uptake)


def _back(now: Consultation, talk: Talk) -> Turn:
    if not talk.answers:
        return Turn(Talk(), lines=(say("heard_nothing_to_undo"),))
    *_, last = talk.answers
    undone = Settled(withdrawn=[last])
    lines = (say("heard_back", label=now.pack.label(last)), *_dropped(now, undone))
    return Turn(Talk(_answers_after(now, undone), (Doubt(last),), talk.subject), lines=lines)


def _turn(now: Consultation, uptake: Uptake, of_fields: Doubt | None = None) -> Turn:
    talk, reading, question, pack = uptake.talk, uptake.reading, uptake.question, now.pack
    claims = with_their_place(pack, uptake.claims, uptake.doubt)
    if reading.has("this_seed") and not reading.has("variety") and (talk.seed or not talk.subject):
        # 这个种子适合岗地不 (does this seed suit hills?) needs the seed's name before all else.
        claims = [claim for claim in claims if claim.kind != "perhaps" or "asked" not in claim.marks]
    supposed = [claim for claim in claims if _is_supposed(claim, talk.answers)]
    if any(claim.question == pack.place_question for claim in supposed):  # 敦化能种吗，海拔600米
        supposed = claims
    # A reply to "do you mean …?" adds to a list; one to the question itself replaces it.
    adds = uptake.doubt and question and question.type.kind == "choices"
    opened = None if adds else question and question.id
    settled = settle(pack, talk.answers, [c for c in claims if c not in supposed], opened)
    then = _consultation_after(now, settled)
    asked = asked_of_varieties(reading, then, talk)
    request = uptake.request or (None if reading.has("why_ask") else asked.request)
    lines = [*uptake.lines, *_dropped(now, settled), *settled.lines, *asked.lines, *reading.out_of_scope]
    if reading.seed and reading.seed.said:
        said = (quoted(text, uptake.message) for text in reading.seed.said)
        lines.append(say("heard_of_seed", typed=listed(said, zh="，")))
    choices = [*filter(None, [of_fields]), *whose_figures(pack, reading.seed, uptake.message)]
    goes_on = uptake.replied or settled.told or settled.doubts or asked.doubts or choices
    still_asked = talk.between_fields and not goes_on
    trial = settle(pack, then.answers, supposed)
    what_if = _consultation_after(then, trial) if trial.told else None
    if what_if:
        lines += explaining.what_if(then, what_if, trial.echoes, request)
    elif supposed:
        lines += [*trial.lines, say("heard_what_if_unclear")]
    elif still_asked and reading.asks_for_the_list:
        lines.append(say("heard_field_first"))
    elif not (request or asked.doubts or choices):
        lines += explaining.of_the_chat(reading, then, question, told=bool(settled.told))
    doubts = [doubt for doubt in (*settled.doubts, *asked.doubts) if _applies(doubt, then)]
    doubts = [*choices, *about_the_place(uptake, claims, settled, then, doubts)]

    unread, typed = reading.unread, uptake.message.strip()
    if uptake.replied or settled.told or doubts or lines or request:
        lines += [explaining.not_followed(unread, typed)] if unread else []
    elif reading.brings_up_a_seed and not any(clause.asks for clause in reading.clauses):
        lines = [say("heard_seed_unnamed")]
    elif not reading.has("another_field"):
        unread, doubts = [typed], list(filter(None, [question and nearest_places(pack, question, typed)]))
        lines = [say("heard_no_such_place", typed=typed) if doubts else explaining.nothing_followed()]

    seed = _seed_in_mind(talk, reading, request, asked)
    waiting = talk.waiting
    if (of_fields or still_asked) and not what_if:
        lines += [say("heard_field_first")] if request and still_asked else []
        request, waiting = None, request or waiting
    elif then.has_place:
        request, waiting = request or waiting, None
    elif request and (request.kind == "verdict" or request.figure) and not what_if:
        name = next(iter(request.varieties), None)
        lines.append(say("heard_place_first", name=name) if name else say("heard_seed_place_first"))
        request, waiting = None, request
    moved_on = bool(uptake.replied or settled.told or doubts)
    settled_now = {*settled.told, *(doubt.question for doubt in doubts)}
    place = pack.place_question or ""
    if is_another_place(pack, now.answers.get(place), then.answers.get(place)):
        settled_now |= {None, *(q.id for q in pack.questions.values() if q.spec.of_place)}
    doubts += [d for d in talk.doubts[moved_on:] if d.question not in settled_now and _applies(d, then)]
    doubts.sort(key=lambda doubt: (not doubt.replies, doubt.question != pack.place_question))
    grown = [
        value for id_, value in settled.told.items() if value and pack.questions[id_].spec.type == "variety"
    ]
    subject = (*(() if unread else talk.subject), *grown, *(request.varieties if request else ()))[-2:]
    of_seeds = bool(seed) or (talk.of_seeds and not (settled.told or reading.asks_for_the_list))
    editing = None if moved_on else talk.editing
    return Turn(
        Talk(then.answers, tuple(doubts), subject, waiting, editing, seed, of_seeds),
        uptake.message,
        settled.told,
        tuple(settled.echoes),
        tuple(dict.fromkeys(lines)),
        None if what_if else request,
        what_if and what_if.answers,
        unread=tuple(filter(None, unread)),
        asked=question and question.id,
    )


def _seed_in_mind(talk: Talk, reading: Reading, request: Request | None, asked: Asked) -> Request | None:
    """A seed that is unnamed, or not in the catalogue, stays the subject until a variety is named.

    Asking for the list ends it too.
    """
    if request:
        return request if request.kind == "seed" else None
    if reading.seed or reading.brings_up_a_seed or asked.lines or asked.doubts:
        return Request("seed", ())
    return None if reading.asks_for_the_list else talk.seed


def _applies(doubt: Doubt, now: Consultation) -> bool:
    return doubt.question is None or holds(now.pack.questions[doubt.question].when, now.values)


def _is_supposed(claim: Claim, answers: Answers) -> bool:
    """Asking "can I sow on 20 May?" changes no answer that was already given."""
    answered_otherwise = answers.get(claim.question) not in (None, *claim.values)
    asked = "asked" in claim.marks and "correct" not in claim.marks and answered_otherwise
    return "suppose" in claim.marks or asked


def _dropped(now: Consultation, settled: Settled) -> list[Text]:
    place = now.pack.place_question
    if place is None or place not in (*settled.told, *settled.withdrawn):
        return []
    ids = dropped_with_place(now.pack, now.answers, settled.told.get(place))
    return show_dropped(now.pack, (id_ for id_ in ids if id_ not in settled.told))


def _answers_after(now: Consultation, settled: Settled) -> Answers:
    """What was said last comes last, so that going back undoes it. A new place drops nothing said with it."""
    answers, changes = now.answers, dict.fromkeys(settled.withdrawn) | settled.told
    for id_ in sorted(changes, key=lambda id_: id_ != now.pack.place_question):
        answers = answered(now.pack, answers, id_, changes[id_])
    kept = {id_: value for id_, value in answers.items() if id_ not in changes}
    return kept | {id_: answers[id_] for id_ in settled.told if id_ in answers}


def _consultation_after(now: Consultation, settled: Settled) -> Consultation:
    answers = _answers_after(now, settled)
    return now if list(answers.items()) == list(now.answers.items()) else Consultation(now.adviser, answers)
