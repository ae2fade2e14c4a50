"""The loop that runs either chat in the terminal: put a question, read a line, print the reply."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, TypeVar

import click

from ...inference.chat.short_replies import bare_numbers
from ...inference.chat.turn import Chat
from ...knowledge.language.types import Value
from ...knowledge.pack.answers import UNKNOWN
from ...knowledge.wording import Language, Text
from .console import echo_lines

AnyChat = TypeVar("AnyChat", bound=Chat[Any])


@dataclass(frozen=True)
class Menu:
    """A question as the terminal puts it."""

    lines: Sequence[Text]
    options: Mapping[Value, Text] = field(default_factory=dict)
    hints: Sequence[Text] = ()
    #: Where a digit could be the answer itself, the options get letters in place of numbers.
    lettered: bool = False
    #: Whether several options may be given at once, as 1,3.
    several: bool = False

    @property
    def marks(self) -> dict[str, Value]:
        """Each option, by what is typed to choose it."""
        marks = ascii_lowercase if self.lettered else map(str, range(1, len(self.options) + 1))
        return {
            "?" if value == UNKNOWN else mark: value for mark, value in zip(marks, self.options, strict=False)
        }

    def chosen(self, typed: str) -> list[Value]:
        """The options that a line gives by their marks; none if it says anything else."""
        marks = self.marks
        given = [typed] if typed in marks else [str(number) for number in bare_numbers(typed)]
        fits = all(mark in marks for mark in given) and (self.several or len(given) == 1)
        return [marks[mark] for mark in given] if fits else []

    def shown(self, language: Language) -> list[str]:
        return [
            "",
            *(line[language] for line in self.lines),
            *(f"  {mark}. {self.options[value][language]}" for mark, value in self.marks.items()),
            *(f"  {hint[language]}" for hint in self.hints),
        ]


def run_chat(
    chat: AnyChat,
    language: Language,
    menu_of: Callable[[AnyChat], Menu],
    reply_of: Callable[[AnyChat, AnyChat, Any], Iterable[str]],
) -> AnyChat:
    """Goes on until an empty line, and gives the chat as it then stands.

    `reply_of` gives the lines that answer a turn, from the chat before it, the chat after it and the turn.
    """
    while True:
        menu = menu_of(chat)
        echo_lines(menu.shown(language))
        if not (typed := _typed_line()):
            return chat
        options = menu.chosen(typed)
        turn = chat.pick(options) if options else chat.hear(typed)
        before, chat = chat, chat.after(turn)
        echo_lines(reply_of(before, chat, turn))


def _typed_line() -> str:
    """The next line. It is empty at the end of piped input too."""
    try:
        return click.prompt("", default="", show_default=False, prompt_suffix="> ").strip()
    except click.Abort:
        return ""
