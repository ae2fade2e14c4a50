"""A consultation after typed messages, as JSON. It adds to the keys of inference/advice/report.py."""

from collections.abc import Sequence

from ....knowledge.pack.answers import UNKNOWN, spell_answer
from ....knowledge.wording import Language, Text, paragraph, say
from ...advice import profile
from ...advice.comparison import compare, comparison_json
from ...advice.consultation import Consultation
from ...advice.report import Json, plain, question_json, report, result_sentences, verdict_sentences
from .dialogue import question_to_put
from .explaining import answer_to, for_the_place, read_back
from .state import Doubt, FieldTurn, Request


def talk_report(
    now: Consultation,
    turns: Sequence[FieldTurn],
    language: Language,
    top: int,
    why_not: str | None,
    aside: Sequence[Text] = (),
) -> Json:
    """`reply` answers the last message, with `aside` if that was about depots."""
    last = turns[-1] if turns else None
    request = last and last.request
    one = request.varieties[0] if request and request.kind in ("verdict", "about") else None
    found = report(now, language, top, why_not or (one if now.has_place else None))
    found |= {
        "understood": [
            {"question": id_, "value": plain(value), "text": echo[language]}
            for turn in turns
            for (id_, value), echo in zip(turn.understood.items(), turn.echoes, strict=True)
        ],
        "unread": [part for turn in turns for part in turn.unread],
        "comparison": _comparison(now, request, language),
        "about": _about(now, one, language) if one and request and request.kind == "about" else None,
        "what_if": _what_if(now, last, top),
        "depots": None,
    }
    if last is None:
        return found
    doubt, question = last.state.doubt, question_to_put(now, last.state)
    found["question"] = question and question_json(now, question, language)
    if doubt and doubt.text:
        found["question"] = _asked_back(doubt, found["question"] if doubt.question else None, language)
    sentences = [*read_back(last), *aside, *answer_to(request, now)]
    asks_back = doubt and (doubt.replies or doubt.question == now.pack.place_question)
    if now.has_place and not last.state.between_fields and (last.understood or not (sentences or asks_back)):
        before = now.grown_before if now.grown_before and now.grown_before.variety.name != one else None
        sentences += result_sentences(now)
        sentences += [*for_the_place(now), *verdict_sentences(before)] if before else []
    if why_not and why_not != one:
        sentences += [*for_the_place(now), *verdict_sentences(now.verdict(why_not))]
    asking = doubt.in_words if doubt and doubt.text else question and question.ask.fill(now.values)
    return found | {"reply": paragraph(dict.fromkeys(filter(None, [*sentences, asking])))[language]}


def _asked_back(doubt: Doubt, question: Json | None, language: Language) -> Json:
    assert doubt.text
    options = [{"id": spell_answer(value), "text": text[language]} for value, text in doubt.options.items()]
    options += [{"id": UNKNOWN, "text": say("dont_know")[language]}] if question else []
    field, kind = ("say", "choice") if doubt.replies else ("why_not", "variety")
    return (question or {"id": field, "type": kind, "why": "", "rules": []}) | {
        "text": doubt.text[language],
        "options": options,
    }


def _comparison(now: Consultation, request: Request | None, language: Language) -> Json | None:
    wanted = request is not None and request.kind == "compare"
    return comparison_json(compare(now, request.varieties), language) if request and wanted else None


def _about(now: Consultation, name: str, language: Language) -> Json:
    variety = now.screening.variety(now.pack.varieties.positions[name])
    traits = (trait for _, traits in profile.sections(variety) for trait in traits if trait.recorded)
    return {
        "name": name,
        "traits": [{"label": t.label[language], "value": t.value[language]} for t in traits],
    }


def _what_if(now: Consultation, turn: FieldTurn | None, top: int) -> Json | None:
    if turn is None or turn.supposed is None:
        return None
    then = Consultation(now.adviser, turn.supposed)
    answers = {id_: plain(value) for id_, value in turn.supposed.items() if value is not None}
    return {"answers": answers, "passing": len(then.ranks), "shortlist": [o.name for o in then.offers(top)]}
