"""A project in the terminal: its classes as lines of text, and the chat about it."""

from collections.abc import Iterable, Iterator

from ...inference.chat.depot.answers import about_classes, reply_to
from ...inference.chat.depot.dialogue import DepotChat
from ...inference.chat.depot.state import DepotTurn
from ...inference.depots import describing
from ...inference.depots.guide import Guide
from ...inference.depots.inquiry import topics_of
from ...inference.depots.reply import Reply, Section
from ...knowledge.depots.project import Project
from ...knowledge.wording import Language, Text, listed, say
from ..actions import advice
from .console import echo_lines, shell_user
from .terminal_chat import Menu, run_chat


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


def hear_all(chat: DepotChat, messages: Iterable[str]) -> DepotTurn:
    """The messages as one turn. What was not understood is listed for the engineers."""
    turns = chat.converse(messages)
    advice.note_turns(shell_user(), chat.guide.adviser, turns)
    return chat.summed(turns)


def depot_turn_lines(turn: DepotTurn, language: Language) -> Iterator[str]:
    if turn.understood:
        parts = listed((text for _, text in turn.understood.values()), en=" · ", zh=" · ")
        yield say("depot_understood", parts=parts)[language]
    yield from (line[language] for line in turn.lines)


def chat_about(guide: Guide, language: Language) -> None:
    def answer(chat: DepotChat) -> Iterator[str]:
        return reply_lines(guide.project, reply_to(guide, chat.state.inquiry), language)

    def reply(before: DepotChat, chat: DepotChat, turn: DepotTurn) -> Iterator[str]:
        advice.note_turns(shell_user(), guide.adviser, [turn])
        yield from depot_turn_lines(turn, language)
        if turn.inquiry != before.state.inquiry or not turn.lines:
            yield from answer(chat)

    chat = DepotChat(guide)
    echo_lines([say("terminal_project_help")[language], *answer(chat)])
    run_chat(chat, language, _menu, reply)


def _menu(chat: DepotChat) -> Menu:
    """The open question, or else the topics."""
    if (ask := chat.ask) is None:
        return Menu([say("ask_topic")], topics_of(chat.guide))
    hints = [Text(f"({ask.hint.en})", f"({ask.hint.zh})")] if ask.hint else []
    return Menu([ask.text], ask.options, hints, lettered=bool(ask.hint))
