"""`grainsage ask`: a consultation from options, or as a chat in the terminal."""

import click

from ...inference.advice.consultation import Consultation
from ...inference.chat.field.dialogue import hear
from ...inference.chat.field.state import FieldState
from ...knowledge.pack.answers import read_answers
from ...knowledge.pack.names import find_variety
from ...knowledge.wording import Language
from ..actions.consulting import consult
from ..actions.store import find_adviser
from .ask_project import ask_project
from .options import echo_json, json_option, language_option, pack_option, pair_of, shell_user
from .terminal_chat import chat, tell
from .terminal_result import result_lines


@click.command()
@pack_option
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="ID=VALUE",
    help="An answer. Takes lists with commas, yes, no and unknown.",
)
@click.option("--say", "messages", multiple=True, metavar="TEXT", help="A message in your own words.")
@click.option("--why-not", metavar="NAME", help="Explain where this variety stands.")
@click.option("--top", type=click.IntRange(min=0), help="How many varieties to list; 0 lists all that pass.")
@language_option
@json_option
def ask(
    pack: str,
    settings: tuple[str, ...],
    messages: tuple[str, ...],
    why_not: str | None,
    top: int | None,
    language: Language,
    as_json: bool,
) -> None:
    """Get advice, or ask about a project's classes. With no --set, --say or --json, this is a chat."""
    if (current := find_adviser(pack)) is None:
        ask_project(
            pack, settings, messages, language, as_json=as_json, of_varieties=(why_not, top) != (None, None)
        )
        return
    answers = read_answers(current.pack, map(pair_of, settings))
    variety = None if why_not is None else find_variety(current.pack, why_not)
    top = current.pack.settings.shortlist if top is None else top
    if as_json:
        echo_json(
            consult(shell_user(), current, answers, messages, language, top, variety, noting=True).as_dict()
        )
        return
    consultation = Consultation(current, answers) if settings or messages else chat(current, language)
    state = FieldState(consultation.answers)
    for message in messages:
        turn = hear(consultation, state, message)
        state, consultation = turn.state, Consultation(current, turn.state.answers)
        tell(consultation, turn, language)
        click.echo()
    click.echo("\n".join(result_lines(consultation, state, language, top, variety)))
