"""A project in the terminal: its classes as lines of text, and the chat about it."""

from collections.abc import Iterable, Iterator

import click

from ...inference.chat.depot.answers import about_classes, reply_to
from ...inference.chat.depot.state import DepotTurn, talk_on
from ...inference.depots import describing
from ...inference.depots.guide import Guide
from ...inference.depots.inquiry import Inquiry, answering, topics_of
from ...inference.depots.reply import Ask, Reply, Section
from ...knowledge.depots.project import Project
from ...knowledge.wording import Language, listed, say
from ..actions.advice import note_unread
from .options import echo_lines, shell_user
from .terminal_chat import typed_line


def section_lines(sections: Iterable[Section], language: Language) -> Iterator[str]:
    for section in sections:
        if section.points:
            yield from ("", section.title[language], *(f"  - {point[language]}" for point in section.points))


def reply_lines(project: Project, reply: Reply, language: Language) -> Iterator[str]:
    yield from (text[language] for text in (project.notice, reply.headline) if text)
    yield from (f"  ! {text[language]}" for text in reply.warnings)
    yield from section_lines(reply.sections, language)


def summary_lines(project: Project, language: Language) -> Iterator[str]:
    """The classes in brief."""
    return reply_lines(project, about_classes(project), language)


def full_lines(project: Project, language: Language) -> Iterator[str]:
    sections = [Section(say("how_classed"), describing.basis(project))]
    for number in (tier.number for tier in project.result.tiers):
        rules = [
            say("labelled", label=say("rule"), value=rule) for rule in describing.rule_points(project, number)
        ]
        sections.append(Section(project.label_of(number), [*describing.tier_points(project, number), *rules]))
    sections += [
        Section(say("which_influence"), describing.influence_points(project)),
        Section(say("last_update"), describing.change_points(project)),
        Section(say("settings"), describing.setting_points(project)),
    ]
    yield from reply_lines(
        project, Reply(describing.count_line(project), describing.caveats(project), sections), language
    )
    if project.result.credit:
        yield from ("", project.result.credit[language])


def ask_lines(ask: Ask, language: Language) -> Iterator[str]:
    yield from ("", ask.text[language])
    for mark, value in _marked(ask).items():
        yield f"  {mark}. {ask.options[value][language]}"
    if ask.hint:
        yield f"  ({ask.hint[language]})"


def _marked(ask: Ask) -> dict[str, str]:
    """Where an answer may be typed, a digit could be that answer, so the options get letters instead."""
    marks = "abcdefghijklmnopqrstuvwxyz" if ask.hint else map(str, range(1, len(ask.options) + 1))
    return {
        "?" if value == "unknown" else mark: value for mark, value in zip(marks, ask.options, strict=False)
    }


def talked(guide: Guide, turn: DepotTurn, messages: Iterable[str]) -> DepotTurn:
    turn = talk_on(guide, turn, messages)
    for message, question in turn.unread:
        note_unread(shell_user(), guide.project.settings.name, message, question)
    return turn


def talk_lines(turn: DepotTurn, language: Language) -> Iterator[str]:
    if turn.understood:
        parts = listed((text for _, text in turn.understood.values()), en=" · ", zh=" · ")
        yield say("depot_understood", parts=parts)[language]
    yield from (line[language] for line in turn.lines)


def chat_about(guide: Guide, language: Language) -> None:
    click.echo(say("terminal_project_help")[language])
    menu = Ask("topic", say("ask_topic"), {str(topic): text for topic, text in topics_of(guide).items()})
    turn, news = DepotTurn(), True
    while True:
        before, reply = turn.inquiry, reply_to(guide, turn.inquiry)
        ask = reply.ask or menu
        echo_lines(
            [*(reply_lines(guide.project, reply, language) if news else ()), *ask_lines(ask, language)]
        )
        if not (typed := typed_line()):
            return
        if option := _marked(ask).get(typed):
            turn, news = turn.at(answering(guide, before if reply.ask else Inquiry(), ask.id, option)), True
        else:
            turn = talked(guide, turn, [typed])
            echo_lines(talk_lines(turn, language))
            news = turn.inquiry != before or not turn.lines
