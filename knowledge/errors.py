"""Mistakes that a user can mend. They are shown as messages, never as tracebacks."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from .wording import Text, listed, verbatim


class Refusal(Exception):
    """Input that cannot be used, and why."""

    def __init__(self, text: Text | str) -> None:
        self.text = text if isinstance(text, Text) else verbatim(text)
        super().__init__(self.text.en)


class Mistake(Exception):
    """A fault in a pack, raised where its file and line are not known."""

    def __init__(self, kind: str, text: Text | str) -> None:
        self.kind, self.text = kind, text if isinstance(text, Text) else verbatim(text)
        super().__init__(self.text.en)


@dataclass(frozen=True, order=True)
class Problem:
    """A fault in a pack, with its place. `rule` is the id of the rule, question or other entry."""

    file: str
    line: int
    rule: str
    kind: str
    text: Text
    severity: Literal["error", "warning"] = "error"
    #: Answers that show the fault: question ids, with values spelt as for `ask --set`.
    example: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.text, str):
            object.__setattr__(self, "text", verbatim(self.text))

    @property
    def message(self) -> str:
        return self.text.en

    @property
    def located(self) -> Text:
        place = f"{self.file}:{self.line}: {self.rule + ': ' if self.rule else ''}"
        return Text(place + self.text.en, place + self.text.zh)

    def __str__(self) -> str:
        return self.located.en


class BrokenPack(Refusal):
    """A pack that is refused on load."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = sorted(set(problems))
        super().__init__(listed((problem.located for problem in self.problems), en="\n", zh="\n"))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or all when they are few."""
    words = sorted(known)
    if near := get_close_matches(word, words, n=1):
        return f"; did you mean {near[0]!r}?"
    return f"; choose from {', '.join(words)}" if 0 < len(words) <= 16 else ""
