"""Asks a consultation's questions one by one in the terminal."""

import click

from ...inference.advice.adviser import Adviser
from ...inference.advice.consultation import Consultation
from ...inference.chat.field.dialogue import hear, pick, question_to_put
from ...inference.chat.field.state import FieldState, FieldTurn
from ...inference.chat.short_replies import bare_numbers
from ...knowledge.language.types import Value
from ...knowledge.pack.answers import show_option
from ...knowledge.pack.model import Question
from ...knowledge.wording import Language, Text, listed, say
from ..actions import advice
from .options import echo_lines, shell_user


def typed_line() -> str:
    """Empty at the end of piped input too."""
    try:
        return click.prompt("", default="", show_default=False, prompt_suffix="> ").strip()
    except click.Abort:
        return ""


def chat(adviser: Adviser, language: Language) -> Consultation:
    """Goes on until an empty line, as the user may ask about the list after the last question."""
    click.echo(say("terminal_help")[language])
    state, now = FieldState(), Consultation(adviser, {})
    while True:
        options = _put(now, state, language)
        if not (typed := typed_line()):
            click.echo()
            return now
        numbers = bare_numbers(typed)
        if numbers and max(numbers) <= len(options):
            turn = pick(now, state, [options[number - 1] for number in numbers])
        else:
            turn = hear(now, state, typed)
        state, now = turn.state, Consultation(adviser, turn.state.answers)
        tell(now, turn, language)
        if turn.understood and now.shortlist:
            echo_lines(
                [say("terminal_so_far", names=listed(offer.name for offer in now.shortlist))[language]]
            )


def tell(now: Consultation, turn: FieldTurn, language: Language) -> None:
    advice.note(shell_user(), now.adviser, [turn])
    echo_lines(line[language] for line in advice.said_back(shell_user(), now, turn))


def _put(now: Consultation, state: FieldState, language: Language) -> list[Value]:
    """Gives the options that it numbered."""
    doubt, question = state.doubt, question_to_put(now, state)
    options: dict[Value, Text] = {}
    if doubt and doubt.text:
        lines, options = [doubt.text], dict(doubt.options)
    elif question:
        lines = [question.ask.fill(now.values)]
        if question.type.kind != "number":  # there a typed digit is the answer
            options = {value: show_option(question, value) for value in question.offer}
    elif now.causes:
        lines = [now.headline, *(cause.text for cause in now.causes), say("terminal_empty")]
    else:
        lines = [say("terminal_done")]
    echo_lines(["", *(line[language] for line in lines)])
    echo_lines(f"  {number}. {text[language]}" for number, text in enumerate(options.values(), start=1))
    echo_lines(
        f"  {hint[language]}"
        for hint in (_hints(question) if question and not (doubt and doubt.text) else ())
    )
    return list(options)


def _hints(question: Question) -> list[Text]:
    hints = [say("terminal_several")] if question.type.kind == "choices" else []
    if units := [measure.offered_as or measure.name for measure in question.type.measures]:
        hints.append(say("terminal_unit", unit=listed(units, en=" or ", zh="或")))
    return [*hints, listed(["?.", say("dont_know")], en=" ", zh=" ")]
