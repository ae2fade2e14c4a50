"""A consultation as JSON. Users' scripts depend on these keys: add to them, and change none."""

from collections.abc import Iterable
from typing import Any

from ...knowledge.language.types import Value
from ...knowledge.pack.answers import show_option, spell_answer
from ...knowledge.pack.model import Question
from ...knowledge.wording import Language, Text, listed, paragraph, say
from .consultation import Consultation, Verdict
from .explanations import Note, why_asked
from .shortlist import Offer

Json = dict[str, Any]


def report(consultation: Consultation, language: Language, top: int, why_not: str | None = None) -> Json:
    pack, answers = consultation.pack, consultation.answers
    offers = consultation.offers(top)
    verdict = consultation.verdict(why_not) if why_not else None
    question = consultation.question and question_json(consultation, consultation.question.question, language)
    facts = (name for name in pack.field_names if name not in pack.questions)
    sentences = [
        *result_sentences(consultation),
        *verdict_sentences(verdict),
        *verdict_sentences(consultation.grown_before),
    ]
    if consultation.question:
        sentences.append(consultation.question.question.ask.fill(consultation.values))
    return {
        "pack": pack.settings.name,
        "version": consultation.adviser.version,
        "answers": {id_: plain(value) for id_, value in answers.items() if value is not None},
        "unknown": [id_ for id_, value in answers.items() if value is None],
        "assumed": [{"question": a.question, "text": a.text[language]} for a in consultation.assumptions],
        "facts": {name: plain(value) for name in facts if (value := consultation.values[name]) is not None},
        "trace": _notes(consultation.chain, language),
        "reply": paragraph(sentences)[language],
        "question": question,
        "open_questions": [other.id for other in consultation.open_questions],
        "passing": len(consultation.ranks),
        "shortlist": [_offer(offer, language) for offer in offers],
        "warnings": _notes(consultation.warnings, language),
        "advice": _notes(consultation.advice, language),
        "mix": list(consultation.mix.names) if consultation.mix else [],
        "causes": [
            {
                "questions": list(cause.questions),
                "text": cause.text[language],
                "relaxable": cause.relaxed is not None,
                "would_offer": list(cause.varieties),
            }
            for cause in consultation.causes
        ],
        "grown_before": _verdict(consultation.grown_before, language),
        "why_not": _verdict(verdict, language),
        "notice": pack.settings.notice[language] if pack.settings.notice else None,
    }


def result_sentences(consultation: Consultation) -> list[Text]:
    sentences = [consultation.headline, *(cause.text for cause in consultation.causes)]
    if consultation.shortlist:
        sentences.append(say("best_are", names=listed(offer.name for offer in consultation.shortlist)))
    return [*sentences, *(note.text for note in consultation.warnings)]


def verdict_sentences(verdict: Verdict | None) -> list[Text]:
    return [verdict.summary, *(note.text for note in (*verdict.reasons, *verdict.notes))] if verdict else []


def plain(value: Value) -> Value:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 6)
    return list(value) if isinstance(value, tuple) else value


def _notes(notes: Iterable[Note], language: Language) -> list[Json]:
    return [{"rule": n.rule.id, "text": n.text[language], "basis": n.rule.spec.basis} for n in notes]


def _offer(offer: Offer, language: Language) -> Json:
    return {
        "name": offer.name,
        "place": offer.place,
        "gauge": offer.gauge and {"have": plain(offer.gauge.have), "need": plain(offer.gauge.need)},
        "reasons": _notes(offer.reasons, language),
        "cautions": _notes(offer.cautions, language),
        "planting": _notes(offer.planting, language),
    }


def _verdict(verdict: Verdict | None, language: Language) -> Json | None:
    return verdict and {
        "name": verdict.variety.name,
        "passes": verdict.passes,
        "text": verdict.summary[language],
        "reasons": _notes(verdict.notes, language),
        "in_favour": _notes(verdict.reasons, language),
        "substitutes": [_offer(offer, language) for offer in verdict.substitutes],
    }


def question_json(consultation: Consultation, question: Question, language: Language) -> Json:
    effect, before = consultation.tried(question)
    values = [*(question.offer or (question.type.scale.options if question.type.scale else ())), None]
    return {
        "id": question.id,
        "type": question.spec.type,
        "text": question.ask.fill(consultation.values)[language],
        "why": why_asked(effect, before)[language],
        "rules": [rule.id for rule in effect.rules],
        "options": [
            {"id": spell_answer(value), "text": show_option(question, value)[language]} for value in values
        ],
    }
