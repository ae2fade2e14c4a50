"""A pack's settings, and what it shows: its maps, a variety's page, and the places and weights of depots."""

from typing import Annotated

from pydantic import Field, StringConstraints

from .scalars import Source, Spec, Words

_FileStem = Annotated[str, StringConstraints(pattern=r"^[\w-]+$", to_lower=True)]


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


class UsesSpec(Spec):
    """The packs that this one borrows from, by what it borrows."""

    sites: str | None = None
    words: str | None = None
    notices: str | None = None


class PackSpec(Spec):
    name: Annotated[str, StringConstraints(pattern=r"^[\p{Ll}\p{Lo}\p{Nd}][\w-]*$")]
    title: Words
    notice: Words | None = None
    front_page: int = Field(1, ge=0)
    uses: UsesSpec = UsesSpec()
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
    outlines: _FileStem
    regions: _FileStem | None = None
    answers: dict[str, str] = {}
    shades: list[ShadeSpec]


class SectionSpec(Spec):
    title: Words
    columns: list[str]


class GazetteerSpec(Spec):
    """Offers the pack's sites as the places of depots."""

    latitude: str
    longitude: str
    outlines: _FileStem | None = None
    regions: _FileStem | None = None


class DepotWeightSpec(Spec):
    """The default weight of the depot columns of one role."""

    each: float = Field(gt=0, le=1000)
    together: float = Field(gt=0, le=1000)
