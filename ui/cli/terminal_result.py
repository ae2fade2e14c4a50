"""A consultation's result as lines of plain text."""

from collections.abc import Iterable, Iterator

from ...inference.advice.consultation import Consultation, Verdict
from ...inference.advice.shortlist import Offer
from ...inference.chat.field.dialogue import question_to_put
from ...inference.chat.field.state import FieldState
from ...knowledge.pack.answers import show_answers
from ...knowledge.wording import Language, Text, listed, say


def result_lines(
    consultation: Consultation, state: FieldState, language: Language, top: int, why_not: str | None
) -> Iterator[str]:
    pack = consultation.pack

    def bullets(mark: str, texts: Iterable[Text]) -> list[str]:
        return [f"  {mark} {text[language]}" for text in texts]

    def section(key: str, texts: list[Text]) -> list[str]:
        return ["", say(key)[language], *bullets("-", texts)] if texts else []

    def offer_lines(offer: Offer) -> Iterator[str]:
        yield from ("", f"{offer.rank[language]}  {offer.name}")
        for mark, notes in (("+", offer.reasons), ("!", offer.cautions), ("-", offer.planting)):
            yield from bullets(mark, (note.text for note in notes))

    def verdict_lines(verdict: Verdict) -> Iterator[str]:
        yield verdict.summary[language]
        yield from bullets("!", (note.text for note in verdict.notes))
        if verdict.substitutes:
            names = listed(offer.name for offer in verdict.substitutes)
            yield f"  {say('labelled', label=say('substitutes'), value=names)[language]}"
            yield from bullets("!", verdict.substitute_cautions)
        yield ""

    yield from (show_answers(pack, consultation.answers)[language], "") if consultation.answers else ()
    if state.between_fields and state.doubt and state.doubt.in_words:
        yield state.doubt.in_words[language]
        return
    for verdict in filter(
        None, (consultation.verdict(why_not) if why_not else None, consultation.grown_before)
    ):
        yield from verdict_lines(verdict)
    yield consultation.headline[language]
    yield from bullets(
        "!", [*(c.text for c in consultation.causes), *(w.text for w in consultation.warnings)]
    )
    for offer in consultation.offers(top):
        yield from offer_lines(offer)
    if more := consultation.equals_beyond(top):
        yield from ("", more[language])
    yield from section("field_advice", consultation.field_points)
    yield from section("how_read", [note.text for note in consultation.chain])
    yield from section("assumed", [assumption.text for assumption in consultation.assumptions])
    doubt, question = state.doubt, question_to_put(consultation, state)
    if doubt and doubt.in_words:
        yield from ("", doubt.in_words[language])
    elif question:
        text = question.ask.fill(consultation.values)
        yield from ("", say("terminal_next", id=question.id, text=text)[language])
    if pack.settings.notice:
        yield from ("", pack.settings.notice[language])
