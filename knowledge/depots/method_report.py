"""How a method came to its classes, at the last full fit."""

from typing import Literal

from .tables.columns import Record

Note = Literal["fewer", "pieces", "resized", "capped", "no_structure", "one_member"]
#: What `auto` can choose. The first three are its reasons for taking k-means or complete linkage.
Choice = Literal["tiers", "demands", "distance", "consensus", "mixture", "spectral", "morse"]


class Disk(Record):
    centre: float
    radius: float
    #: Before the next disk; the last has none.
    room: float | None


class Indices(Record):
    """The validity indices of one fuzzy partition. Xie-Beni has no value where two centres coincide."""

    entropy: float
    relative_entropy: float
    xie_beni: float | None


class Peak(Record):
    """A peak of a density. The highest in each piece of the graph has no persistence, as it never dies."""

    height: float
    persistence: float | None
    kept: bool


class Account(Record):
    choice: Choice | None = None
    #: By k: the evidence by which `auto` chose it.
    evidence: dict[int, float] = {}
    #: How many rows, or summaries of rows, stood for the table.
    sampled: int | None = None
    notes: list[Note] = []
    disks: list[Disk] = []
    indices: dict[int, Indices] = {}
    eigenvalues: list[float] = []
    #: The most persistent ones.
    peaks: list[Peak] = []
