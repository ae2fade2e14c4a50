"""Mistakes that a user can mend. They are shown as messages, never as tracebacks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .text.suggestions import nearest_names
from .wording import Text, listed, say, verbatim

_FEW = 16


class Refusal(Exception):
    """Input that cannot be used, and why."""

    def __init__(self, text: Text | str) -> None:
        self.text = text if isinstance(text, Text) else verbatim(text)
        super().__init__(self.text.en)


class Mistake(Exception):
    """A fault in a pack, raised where its file and line are not known."""

    def __init__(self, kind: str, text: Text) -> None:
        self.kind, self.text = kind, text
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


def quoted(typed: object) -> Text:
    """What a user typed, in each language's quotes, with any invisible characters spelt out."""
    written = repr(str(typed))
    return Text(written, f"“{written[1:-1]}”")


def did_you_mean(word: str, known: Iterable[str], labels: Mapping[str, Text] | None = None) -> Text:
    """The tail of a message about an unknown word: the nearest known one, or all when they are few.

    With `labels`, a name is also found by its label in either language.
    """
    words, labels = sorted(known), labels or {}
    near, _ = nearest_names(word, words, labels)
    if not near:
        return say("fault_choose_from", names=listed(words)) if 0 < len(words) <= _FEW else verbatim("")
    names = (
        say("aside", main=quoted(name), aside=labels[name])
        if name in labels and labels[name].zh != name
        else quoted(name)
        for name in near
    )
    return say("fault_did_you_mean", name=listed(names, en=" or ", zh="或"))


def no_such(what: str, name: str, known: Iterable[str]) -> Mistake:
    """Words the fault of an unknown lookup, function, scale, unit, column or variety."""
    return Mistake("unknown_name", say(f"fault_no_{what}", name=quoted(name), hint=did_you_mean(name, known)))
