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
from .apply_claims import AnswerChanges, apply_claims
from .claims import Claim
from .context import Context
from .places import nearest_places
from .quoting import quoted
from .reading import Reading, read
from .relative_days import read_shifted
from .replies import ReplyReader, message_chosen
from .requests import VarietyRequests, variety_requests
from .seeds import whose_figures
from .state import Doubt, FieldState, FieldTurn, Request
from .which_field import about_the_place, one_field, with_their_place


def question_to_put(consultation: Consultation, state: FieldState) -> Question | None:
    """That of a doubt, the one being changed, or the next. The place is asked until it is known."""
    pack = consultation.pack
    for id_ in (state.doubt and state.doubt.question, state.editing):
        if (question := pack.questions.get(id_ or "")) and holds(question.when, consultation.values):
            return question
    if not consultation.has_place:
        return pack.questions[pack.place_question or ""]
    return consultation.question.question if consultation.question else None


def converse(adviser: Adviser, answers: Answers, messages: Iterable[str]) -> list[FieldTurn]:
    turns, state = [], FieldState(answers)
    for message in messages:
        turns.append(hear(Consultation(adviser, state.answers), state, message))
        state = turns[-1].state
    return turns


def hear(now: Consultation, state: FieldState, message: str) -> FieldTurn:
    """`now` is the consultation of the talk's answers."""
    if len(message) > MAX_LENGTH:
        return FieldTurn(state, message[:MAX_LENGTH], lines=(say("heard_too_long", limit=MAX_LENGTH),))
    return _hear(now, state, message)


def _hear(now: Consultation, state: FieldState, message: str) -> FieldTurn:
    question = question_to_put(now, state)
    context = Context(now.pack, question, after_a_seed=state.of_seeds)
    latest = next(reversed(list(state.answers)), None)
    reading = read_shifted(now, context, message) or read(context, message, latest)
    if state.doubt and state.doubt.replies and (meant := message_chosen(state.doubt, reading, message)):
        return replace(pick(now, state, [meant]), message=message)
    if state.doubt and state.doubt.figure and (unit := reading.lone_unit):
        reading = read(context, f"{state.doubt.figure} {unit.text}")
    elif (
        (unit := reading.lone_unit)
        and (sense := unit.sense("unit"))
        and (
            reading.has("not", "correct")
            or (sense.question == latest and not any(c.noise or c.has("asking") for c in reading.clauses))
        )
    ):  # 不是垧是亩
        return FieldTurn(
            replace(state, doubts=(Doubt(sense.question),)), message, lines=(say("heard_say_again"),)
        )
    if is_about_depots(message) and not reading.tells_of_the_field:
        return FieldTurn(state, message, about_depots=True)
    lines = []
    if reading.commands("restart"):
        now, state, question, lines = (
            Consultation(now.adviser, {}),
            FieldState(),
            None,
            [say("heard_restart")],
        )
    elif reading.commands("back"):
        return replace(_back(now, state), message=message)
    field = one_field(reading, context, state.answers, message)
    if field.afresh:
        lines += [say("heard_new_field")] if state.answers else []
        state = FieldState(
            subject=state.subject, waiting=state.waiting, seed=state.seed, of_seeds=bool(state.seed)
        )
        now, question = Consultation(now.adviser, {}), None
    elif reading.has("same_field") and not any(reading.claims):
        lines.append(say("heard_same_field"))
    reader = ReplyReader(state, question, field.reading, message)
    reader.take_reply()
    reader.lines += lines
    return _turn(now, reader, field.doubt)


def pick(now: Consultation, state: FieldState, values: list[Value]) -> FieldTurn:
    """Takes options of the first doubt, or of the open question, that were tapped or given by number."""
    if state.doubt and state.doubt.replies:
        turn = _hear(now, replace(state, doubts=()), values[0])
        rest = () if say("heard_new_field") in turn.lines else state.doubts[1:]
        return replace(turn, state=replace(turn.state, doubts=(*turn.state.doubts, *rest)), unread=())
    reader = ReplyReader(state, question_to_put(now, state), Reading([], None), "")
    reader.choose(values)
    return _turn(now, reader)


def _back(now: Consultation, state: FieldState) -> FieldTurn:
    if not state.answers:
        return FieldTurn(FieldState(), lines=(say("heard_nothing_to_undo"),))
    *_, last = state.answers
    undone = AnswerChanges(withdrawn=[last])
    lines = (say("heard_back", label=now.pack.label(last)), *_dropped(now, undone))
    return FieldTurn(FieldState(_answers_after(now, undone), (Doubt(last),), state.subject), lines=lines)


def _turn(now: Consultation, reader: ReplyReader, of_fields: Doubt | None = None) -> FieldTurn:
    state, reading, question, pack = reader.state, reader.reading, reader.question, now.pack
    claims = with_their_place(pack, reader.claims, reader.doubt)
    if reading.has("this_seed") and not reading.has("variety") and (state.seed or not state.subject):
        # 这个种子适合岗地不 (does this seed suit hills?) needs the seed's name before all else.
        claims = [claim for claim in claims if claim.kind != "perhaps" or "asked" not in claim.marks]
    supposed = [claim for claim in claims if _is_supposed(claim, state.answers)]
    if any(claim.question == pack.place_question for claim in supposed):  # 敦化能种吗，海拔600米
        supposed = claims
    # A reply to "do you mean …?" adds to a list; one to the question itself replaces it.
    adds = reader.doubt and question and question.type.kind == "choices"
    opened = None if adds else question and question.id
    changes = apply_claims(pack, state.answers, [c for c in claims if c not in supposed], opened)
    then = _consultation_after(now, changes)
    asked = variety_requests(reading, then, state)
    request = reader.request or (None if reading.has("why_ask") else asked.request)
    lines = [*reader.lines, *_dropped(now, changes), *changes.lines, *asked.lines, *reading.out_of_scope]
    if reading.seed and reading.seed.said:
        said = (quoted(text, reader.message) for text in reading.seed.said)
        lines.append(say("heard_of_seed", typed=listed(said, zh="，")))
    choices = [*filter(None, [of_fields]), *whose_figures(pack, reading.seed, reader.message)]
    goes_on = reader.replied or changes.told or changes.doubts or asked.doubts or choices
    still_asked = state.between_fields and not goes_on
    trial = apply_claims(pack, then.answers, supposed)
    what_if = _consultation_after(then, trial) if trial.told else None
    if what_if:
        lines += explaining.what_if(then, what_if, trial.echoes, request)
    elif supposed:
        lines += [*trial.lines, say("heard_what_if_unclear")]
    elif still_asked and reading.asks_for_the_list:
        lines.append(say("heard_field_first"))
    elif not (request or asked.doubts or choices):
        lines += explaining.of_the_chat(reading, then, question, told=bool(changes.told))
    doubts = [doubt for doubt in (*changes.doubts, *asked.doubts) if _applies(doubt, then)]
    doubts = [*choices, *about_the_place(reader, claims, changes, then, doubts)]

    unread, typed = reading.unread, reader.message.strip()
    if reader.replied or changes.told or doubts or lines or request:
        lines += [explaining.not_followed(unread, typed)] if unread else []
    elif reading.brings_up_a_seed and not any(clause.asks for clause in reading.clauses):
        lines = [say("heard_seed_unnamed")]
    elif not reading.has("another_field"):
        unread, doubts = [typed], list(filter(None, [question and nearest_places(pack, question, typed)]))
        lines = [say("heard_no_such_place", typed=typed) if doubts else explaining.nothing_followed()]

    seed = _seed_in_mind(state, reading, request, asked)
    waiting = state.waiting
    if (of_fields or still_asked) and not what_if:
        lines += [say("heard_field_first")] if request and still_asked else []
        request, waiting = None, request or waiting
    elif then.has_place:
        request, waiting = request or waiting, None
    elif request and (request.kind == "verdict" or request.figure) and not what_if:
        name = next(iter(request.varieties), None)
        lines.append(say("heard_place_first", name=name) if name else say("heard_seed_place_first"))
        request, waiting = None, request
    moved_on = bool(reader.replied or changes.told or doubts)
    settled_now = {*changes.told, *(doubt.question for doubt in doubts)}
    place = pack.place_question or ""
    if is_another_place(pack, now.answers.get(place), then.answers.get(place)):
        settled_now |= {None, *(q.id for q in pack.questions.values() if q.spec.of_place)}
    doubts += [d for d in state.doubts[moved_on:] if d.question not in settled_now and _applies(d, then)]
    doubts.sort(key=lambda doubt: (not doubt.replies, doubt.question != pack.place_question))
    grown = [
        value for id_, value in changes.told.items() if value and pack.questions[id_].spec.type == "variety"
    ]
    subject = (*(() if unread else state.subject), *grown, *(request.varieties if request else ()))[-2:]
    of_seeds = bool(seed) or (state.of_seeds and not (changes.told or reading.asks_for_the_list))
    editing = None if moved_on else state.editing
    return FieldTurn(
        FieldState(then.answers, tuple(doubts), subject, waiting, editing, seed, of_seeds),
        reader.message,
        changes.told,
        tuple(changes.echoes),
        tuple(dict.fromkeys(lines)),
        None if what_if else request,
        what_if and what_if.answers,
        unread=tuple(filter(None, unread)),
        asked=question and question.id,
    )


def _seed_in_mind(
    state: FieldState, reading: Reading, request: Request | None, asked: VarietyRequests
) -> Request | None:
    """A seed that is unnamed, or not in the catalogue, stays the subject until a variety is named.

    Asking for the list ends it too.
    """
    if request:
        return request if request.kind == "seed" else None
    if reading.seed or reading.brings_up_a_seed or asked.lines or asked.doubts:
        return Request("seed", ())
    return None if reading.asks_for_the_list else state.seed


def _applies(doubt: Doubt, now: Consultation) -> bool:
    return doubt.question is None or holds(now.pack.questions[doubt.question].when, now.values)


def _is_supposed(claim: Claim, answers: Answers) -> bool:
    """Asking "can I sow on 20 May?" changes no answer that was already given."""
    answered_otherwise = answers.get(claim.question) not in (None, *claim.values)
    asked = "asked" in claim.marks and "correct" not in claim.marks and answered_otherwise
    return "suppose" in claim.marks or asked


def _dropped(now: Consultation, changes: AnswerChanges) -> list[Text]:
    place = now.pack.place_question
    if place is None or place not in (*changes.told, *changes.withdrawn):
        return []
    ids = dropped_with_place(now.pack, now.answers, changes.told.get(place))
    return show_dropped(now.pack, (id_ for id_ in ids if id_ not in changes.told))


def _answers_after(now: Consultation, changes: AnswerChanges) -> Answers:
    """What was said last comes last, so that going back undoes it. A new place drops nothing said with it."""
    answers, changed = now.answers, dict.fromkeys(changes.withdrawn) | changes.told
    for id_ in sorted(changed, key=lambda id_: id_ != now.pack.place_question):
        answers = answered(now.pack, answers, id_, changed[id_])
    kept = {id_: value for id_, value in answers.items() if id_ not in changed}
    return kept | {id_: answers[id_] for id_ in changes.told if id_ in answers}


def _consultation_after(now: Consultation, changes: AnswerChanges) -> Consultation:
    answers = _answers_after(now, changes)
    return now if list(answers.items()) == list(now.answers.items()) else Consultation(now.adviser, answers)
