"""The tokeniser of both chats: cuts a message into the cheapest run of known words, names and figures.

Chinese has no spaces, so the cut is a choice. A grammar finds every `Span` that it could read, overlaps
included, and says what a token costs. `tokenise` then finds the cheapest way through the text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...knowledge.language.types import Value
from ...knowledge.pack.words import Sense, common_words

_ATOM = re.compile(r"[a-z]+|[0-9]+|\S")
_ATOM_WITHOUT_MARKS = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?|[a-z]+|[^\W_]|%")

#: Where each atom starts and ends. A token starts and ends only where an atom does.
Atoms = list[tuple[int, int]]


class Span(NamedTuple):
    """A stretch of the text, and one thing that it could mean."""

    start: int
    end: int
    sense: Sense
    #: What it costs more than a word spelt rightly.
    penalty: float = 0


@dataclass(frozen=True)
class Token:
    """A word, name or figure of a message, with all that it could mean."""

    text: str
    #: Empty for what is not known.
    senses: tuple[Sense, ...]
    start: int
    end: int
    after_space: bool = False

    def sense(self, *roles: str) -> Sense | None:
        """The first of its senses that has one of these roles."""
        for sense in self.senses:
            if sense.role in roles:
                return sense
        return None

    def plays(self, *roles: str) -> bool:
        return self.sense(*roles) is not None

    def ends_in(self, role: str) -> bool:
        """Whether its text ends in a common word of this role, as 两垧地 (2 ha of land) does in 地."""
        return self.text.endswith(tuple(common_words()[role]))

    @property
    def kind(self) -> str:
        """The role of its first sense, or `strange` if it has none."""
        return self.senses[0].role if self.senses else "strange"

    @property
    def value(self) -> Value:
        """The value of its first sense."""
        return self.senses[0].value if self.senses else None

    def read_as(self, role: str, value: Value = None) -> "Token":
        """The token with this as its only sense."""
        return replace(self, senses=(Sense(role, value=value),))

    def names(self, question: str | None) -> bool:
        """Whether it is a word for this question, as 海拔 (elevation) is, or hints at an answer to it."""
        return any(
            s.question == question and (s.role == "topic" or s.strength == "vague") for s in self.senses
        )

    @property
    def names_another_figure(self) -> bool:
        """Whether it names a figure that no question asks for, as 亩产 (yield) does, but is no figure."""
        return (sense := self.sense("other_figure")) is not None and sense.value is None


def atoms_of(text: str, *, marks: bool = True) -> Atoms:
    """Each Latin word, run of digits and other character of a text in lower case.

    Without `marks`, punctuation is left out, and so a number keeps its own commas and point.
    """
    return [found.span() for found in (_ATOM if marks else _ATOM_WITHOUT_MARKS).finditer(text)]


def stretches(atoms: Atoms, longest: int) -> Iterator[tuple[int, int]]:
    """Where each run of up to `longest` atoms starts and ends."""
    for at, (start, _) in enumerate(atoms):
        for _, end in atoms[at : at + longest]:
            yield start, end


def tokenise(
    text: str, atoms: Atoms, spans: Iterable[Span], cost: Callable[[Sequence[Span]], float]
) -> list[Token]:
    """The cheapest run of tokens that covers every atom. Of equal runs, the one whose first token is longest.

    `cost` prices a token by the spans that cover exactly its stretch, or by none for an unknown atom.
    A token keeps the senses of those that have the least penalty, in the order in which they came.
    """
    choices = _choices(atoms, spans)
    costs, lasts = [0.0] * (len(atoms) + 1), [0] * len(atoms)
    for at in reversed(range(len(atoms))):
        priced = ((round(cost(found) + costs[last + 1], 6), -last) for last, found in choices[at].items())
        costs[at], last = min(priced)
        lasts[at] = -last
    tokens, at = [], 0
    while at < len(atoms):
        start, end, found = atoms[at][0], atoms[lasts[at]][1], choices[at][lasts[at]]
        least = min((span.penalty for span in found), default=0)
        senses = tuple(dict.fromkeys(span.sense for span in found if span.penalty == least))
        tokens.append(Token(text[start:end], senses, start, end, text[start - 1 : start] == " "))
        at = lasts[at] + 1
    return tokens


def _choices(atoms: Atoms, spans: Iterable[Span]) -> list[dict[int, list[Span]]]:
    """For each atom, the spans that start at it, by their last atom."""
    starts, ends = ({atom[side]: at for at, atom in enumerate(atoms)} for side in (0, 1))
    choices: list[dict[int, list[Span]]] = [{at: []} for at in range(len(atoms))]
    for span in spans:
        if span.start in starts and span.end in ends:
            choices[starts[span.start]].setdefault(ends[span.end], []).append(span)
    return choices


def joined(tokens: Iterable[Token]) -> str:
    """The text of these tokens, with the spaces between them."""
    return "".join(" " * token.after_space + token.text for token in tokens).strip()


def merged(tokens: Sequence[Token], *senses: Sense) -> Token:
    """These tokens as one, with these senses."""
    return replace(tokens[0], text=joined(tokens), senses=senses, end=tokens[-1].end)
