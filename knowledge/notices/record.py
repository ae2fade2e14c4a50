"""What is read from one notice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..language.types import Value, spell
from ..pack.model import Pack
from ..wording import Text, say


@dataclass(frozen=True)
class Reading:
    column: str
    value: Value
    #: The notice's words.
    words: str
    #: Any conversion or choice that lies between the words and the value.
    how: Text | None = None

    @property
    def cell(self) -> str:
        return ";".join(self.value) if isinstance(self.value, tuple) else spell(self.value)


@dataclass(frozen=True)
class Doubt:
    """Words that a person should look at. With no column, they bear on the whole record."""

    column: str | None
    words: str
    why: Text

    def text(self, pack: Pack) -> Text:
        return (
            say("labelled", label=pack.label(f"variety.{self.column}"), value=self.why)
            if self.column
            else self.why
        )


Finding = Reading | Doubt


@dataclass(frozen=True)
class Record:
    name: str | None
    readings: tuple[Reading, ...]
    doubts: tuple[Doubt, ...]

    @property
    def cells(self) -> dict[str, str]:
        return {reading.column: reading.cell for reading in self.readings}


def quotes(readings: Sequence[Reading]) -> str:
    return " … ".join(list(dict.fromkeys(reading.words for reading in readings))[:6])


def agreed(readings: Sequence[Reading]) -> Iterator[Finding]:
    """Joins the findings for one column.

    A column that is given twice has a value only if it is the same one.
    """
    if len({reading.value for reading in readings}) > 1:
        yield Doubt(readings[0].column, quotes(readings), say("notice_differing"))
    else:
        yield from readings[:1]


def number(written: str) -> float:
    return float(written.replace(",", "").replace(" ", ""))
