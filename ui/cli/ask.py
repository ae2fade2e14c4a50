"""`grainsage ask`: a consultation from options, or as a chat in the terminal."""

import re

import click

from ...inference.consultation import Consultation
from ...inference.report import report
from ...knowledge.answers import read_answers
from ...knowledge.errors import Refusal
from ...knowledge.names import find_variety
from ...knowledge.wording import Language, paragraph, say
from ..actions.knowledge import find_adviser
from .options import echo_json, echo_lines, json_option, language_option, pack_option, shell_user
from .terminal_chat import chat
from .terminal_result import result_lines


def _pair(setting: str) -> tuple[str, str]:
    parts = re.split("[=＝]", setting, maxsplit=1)
    if len(parts) < 2:
        raise Refusal(say("set_needs_equals", typed=setting))
    return parts[0], parts[1]


@click.command()
@pack_option
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="ID=VALUE",
    help="An answer. Takes lists with commas, yes, no and unknown.",
)
@click.option("--why-not", metavar="NAME", help="Explain where this variety stands.")
@click.option("--top", type=click.IntRange(min=0), help="How many varieties to list; 0 lists all that pass.")
@language_option
@json_option
def ask(
    pack: str,
    settings: tuple[str, ...],
    why_not: str | None,
    top: int | None,
    language: Language,
    as_json: bool,
) -> None:
    """Get advice, or ask about a project's classes. With no --set and no --json, this is a chat."""
    if (current := find_adviser(pack)) is None:
        _ask_project(pack, settings, language, as_json=as_json, of_varieties=(why_not, top) != (None, None))
        return
    answers = read_answers(current.pack, map(_pair, settings))
    variety = None if why_not is None else find_variety(current.pack, why_not)
    chatting = not settings and not as_json
    consultation = chat(current, language) if chatting else Consultation(current, answers)
    top = current.pack.settings.shortlist if top is None else top
    if as_json:
        echo_json(report(consultation, language, top, variety))
    else:
        click.echo("\n".join(result_lines(consultation, language, top, variety)))


def _ask_project(
    name: str, settings: tuple[str, ...], language: Language, *, as_json: bool, of_varieties: bool
) -> None:
    from ...inference.projects.dialogue import reply_to
    from ...inference.projects.inquiry import read_inquiry
    from ...inference.projects.report import chat_report
    from ..actions import projects
    from .terminal_project import chat_about, reply_lines

    guide = projects.guide(shell_user(), name)
    if of_varieties:
        raise Refusal(say("why_not_is_for_varieties"))
    if waiting := projects.waiting(shell_user(), name):
        behind = say("changes_waiting", count=waiting), say("import_then_mine", name=name)
        click.echo(paragraph(behind)[language], err=True)
    if not settings and not as_json:
        chat_about(guide, language)
        return
    inquiry = read_inquiry(guide, map(_pair, settings))
    reply = reply_to(guide, inquiry)
    if as_json:
        echo_json(chat_report(guide, inquiry, reply, language))
        return
    echo_lines(reply_lines(guide.project, reply, language))
    if reply.ask:
        echo_lines([say("terminal_next", id=reply.ask.id, text=reply.ask.text)[language]])
