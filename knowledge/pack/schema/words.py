"""The words that users type in the chat, and that their files hold in headers and cells."""

from typing import Literal

from .scalars import Source, Spec, Words


class HeaderSpec(Spec):
    """How files head a column; under `variety` or `site`, what holds for all of that table's headers."""

    words: list[str] = []
    by_id: bool = False
    spans: list[str] = []
    vague: list[str] = []
    vague_within: float | None = None
    fillers: list[str] = []
    foreign: list[str] = []
    template: list[str] = []


class CellSpec(Spec):
    """What files hold in the cells of a column, or of every column of a scale."""

    options: dict[str, list[str]] = {}
    fillers: list[str] = []
    blanks: list[str] = []
    units: list[str] = []
    stored_in: list[str] = []
    safe_end: Literal["low", "high"] | None = None


class WordsSpec(Spec):
    """Words that users type, and what they mean; docs/reference/messages.md explains the keys."""

    question: str | None = None
    means: Source | None = None
    denied: Source | None = None
    role: str | None = None
    say: Source = ""
    in_context: Source = ""
    vague: Source = ""
    reply: Words | None = None
