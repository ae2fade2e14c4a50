"""A project in the terminal: its classes as lines of text, and the chat about it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

import click

from ...inference.projects import describing
from ...inference.projects.dialogue import about_classes, reply_to
from ...inference.projects.guide import Guide
from ...inference.projects.inquiry import Inquiry, answering, topics_of
from ...inference.projects.reply import Ask, Reply, Section
from ...knowledge.errors import Refusal
from ...knowledge.names import NoMatch
from ...knowledge.projects.project import Project
from ...knowledge.wording import Language, say
from .options import echo_lines
from .terminal_chat import BACK, WHY, typed_line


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


def chat_about(guide: Guide, language: Language) -> None:
    click.echo(say("terminal_project_help")[language])
    menu = Ask("topic", say("ask_topic"), {str(topic): text for topic, text in topics_of(guide).items()})
    history = [Inquiry()]
    while True:
        reply = reply_to(guide, history[-1])
        echo_lines(reply_lines(guide.project, reply, language))
        match _next(guide, history[-1] if reply.ask else Inquiry(), reply.ask or menu, language):
            case None:
                return
            case "back":
                history = history[:-1] or history
            case inquiry:
                history.append(inquiry)


def _next(guide: Guide, inquiry: Inquiry, ask: Ask, language: Language) -> Inquiry | Literal["back"] | None:
    """Puts the question until it is answered. None ends the chat."""
    while True:
        echo_lines(ask_lines(ask, language))
        typed = typed_line()
        if not typed or typed.casefold() in BACK:
            return "back" if typed else None
        if typed.casefold() in WHY:
            echo_lines([(ask.why or say("ask_why_topic"))[language]])
            continue
        try:
            return answering(guide, inquiry, ask.id, _marked(ask).get(typed, typed))
        except NoMatch as unmatched:
            echo_lines([unmatched.brief[language]])
            ask = replace(ask, options=unmatched.choices or ask.options)
        except Refusal as refusal:
            echo_lines([refusal.text[language]])
