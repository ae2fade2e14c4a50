"""`grainsage ask` about a project's classes."""

import click

from ...knowledge.errors import Refusal
from ...knowledge.wording import Language, paragraph, say
from .options import echo_json, echo_lines, pair_of, shell_user


def ask_project(
    name: str,
    settings: tuple[str, ...],
    messages: tuple[str, ...],
    language: Language,
    *,
    as_json: bool,
    of_varieties: bool,
) -> None:
    from ...inference.chat.depot.answers import reply_to
    from ...inference.chat.depot.report import chat_report
    from ...inference.chat.depot.state import DepotTurn
    from ...inference.depots.inquiry import MEANING, read_inquiry
    from ..actions import projects
    from .terminal_project import chat_about, reply_lines, talk_lines, talked

    guide = projects.guide(shell_user(), name)
    if of_varieties:
        raise Refusal(say("why_not_is_for_varieties"))
    if waiting := projects.waiting(shell_user(), name):
        behind = say("changes_waiting", count=waiting), say("import_then_mine", name=name)
        click.echo(paragraph(behind)[language], err=True)
    if not (settings or messages or as_json):
        chat_about(guide, language)
        return
    turn = talked(guide, DepotTurn((read_inquiry(guide, map(pair_of, settings)),)), messages)
    if as_json:
        echo_json(chat_report(guide, turn, language).as_dict())
        return
    reply = reply_to(guide, turn.inquiry)
    echo_lines(talk_lines(turn, language))
    if settings or turn.understood or not turn.lines:
        echo_lines(reply_lines(guide.project, reply, language))
    if reply.ask:
        echo_lines([say("terminal_next", id=reply.ask.id, text=reply.ask.text)[language]])
    if reply.ask and reply.ask.id == MEANING:
        echo_lines(f"  {at}. {text[language]}" for at, text in enumerate(reply.ask.options.values(), start=1))
