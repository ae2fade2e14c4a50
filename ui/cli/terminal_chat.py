"""Asks a consultation's questions one by one in the terminal."""

import click

from ...inference.adviser import Adviser
from ...inference.consultation import Consultation
from ...knowledge.answers import answered, read_answer, show_option, spell_answer
from ...knowledge.errors import Refusal
from ...knowledge.pack import Question
from ...knowledge.values import Value, split_list
from ...knowledge.wording import Language, listed, say

BACK, WHY = ("back", "返回"), ("why", "为什么")


def typed_line() -> str:
    """Empty at the end of piped input too."""
    try:
        return click.prompt("", default="", show_default=False, prompt_suffix="> ").strip()
    except click.Abort:
        return ""


def chat(adviser: Adviser, language: Language) -> Consultation:
    click.echo(say("terminal_help")[language])
    consultation = Consultation(adviser, {})
    while consultation.question or consultation.causes:
        question, answers = consultation.question and consultation.question.question, consultation.answers
        if question:
            _put(consultation, question, language)
        else:
            lines = [
                consultation.headline,
                *(cause.text for cause in consultation.causes),
                say("terminal_empty"),
            ]
            click.echo("\n".join(line[language] for line in lines))
        typed = typed_line()
        if typed.casefold() in BACK:
            consultation = Consultation(adviser, dict(list(answers.items())[:-1]))
        elif not typed or not question:
            break
        elif typed.casefold() in WHY:
            click.echo(consultation.why_asked(question)[language])
        else:
            try:
                value = _read(consultation, question, typed)
            except Refusal as refusal:
                click.echo(refusal.text[language])
                continue
            consultation = Consultation(adviser, answered(adviser.pack, answers, question.id, value))
            if consultation.shortlist:
                names = listed(offer.name for offer in consultation.shortlist)
                click.echo(say("terminal_so_far", names=names)[language])
    click.echo()
    return consultation


def _numbered(question: Question) -> dict[str, Value]:
    """A number question has no numbered options, since a typed digit is its answer."""
    options = () if question.type.kind == "number" else question.offer
    return {str(number): value for number, value in enumerate(options, start=1)}


def _put(consultation: Consultation, question: Question, language: Language) -> None:
    click.echo(f"\n{question.ask.fill(consultation.values)[language]}")
    for number, value in _numbered(question).items():
        click.echo(f"  {number}. {show_option(question, value)[language]}")
    if question.type.kind == "choices":
        click.echo(f"  {say('terminal_several')[language]}")
    if question.type.measures:
        click.echo(f"  {say('terminal_unit', unit=question.type.measures[0].name)[language]}")
    click.echo(f"  ?. {say('dont_know')[language]}")


def _read(consultation: Consultation, question: Question, typed: str) -> Value:
    options, parts = _numbered(question), split_list(typed.replace(" ", ","))
    if parts and all(part in options for part in parts):
        typed = ",".join(spell_answer(options[part]) for part in parts)
    unit = question.type.measures[0] if question.type.measures else None
    return read_answer(consultation.pack, question, typed, unit)
