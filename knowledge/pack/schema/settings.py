"""A pack's settings, and what it shows: its maps and the sections of a variety's page."""

from typing import Annotated

from pydantic import Field, StringConstraints

from .scalars import Source, Spec, Words


class GaugeSpec(Spec):
    have: str
    need: str
    cushion: str | None = None
    label: Words | None = None


class MixSpec(Spec):
    size: str
    weakness: str | None = None


class AmountSpec(Spec):
    label: Words
    digits: int = Field(0, ge=0, le=6)


class TotalsSpec(Spec):
    """What a batch adds up: columns that give an amount for each unit of the number question `per`."""

    per: str
    amounts: dict[str, AmountSpec] = {}


class PackSpec(Spec):
    name: Annotated[str, StringConstraints(pattern=r"^[\p{Ll}\p{Lo}\p{Nd}][\w-]*$")]
    title: Words
    notice: Words | None = None
    shortlist: int = Field(5, ge=1)
    equal_within: float = Field(0, ge=0)
    questions_at_most: int = Field(8, ge=1)
    gauge: GaugeSpec | None = None
    summary: list[str] = []
    mix: MixSpec | None = None
    totals: TotalsSpec | None = None
    substitutes_for: str | None = None
    quick_search: list[str] = []
    #: Set in a project's pack, which has no varieties: the fact that holds the class.
    classifies: str | None = None


class ShadeSpec(Spec):
    when: Source = "true"
    label: Words
    colour: Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class MapSpec(Spec):
    title: Words
    outlines: Annotated[str, StringConstraints(pattern=r"^[a-z_]+$")]
    regions: Annotated[str, StringConstraints(pattern=r"^[a-z_]+$")]
    answers: dict[str, str] = {}
    shades: list[ShadeSpec]


class SectionSpec(Spec):
    title: Words
    columns: list[str]
