"""The clustering methods that a project can choose, their settings, and what each reports of its fit."""

from typing import Annotated, Literal

from pydantic import Field

from .tables.columns import Record

MethodName = Literal[
    "auto",
    "kmeans",
    "ward",
    "average",
    "complete",
    "single",
    "cmeans",
    "cavm",
    "fcm",
    "dsom-fcm",
    "isc-clarans",
    "ga-isc",
    "morse",
    "link-ensemble",
]
Similarity = Literal["csm", "wct", "wtq"]
Consensus = Literal["spec", "kmeans", "pam"]
Members = Literal["kmeans", "subspaces", "subsamples", "mixed", "columns"]

#: The methods that take constraints, and that put a row with the nearest centre or nearly so.
CENTRED: tuple[MethodName, ...] = ("kmeans", "ward")
#: The methods that take other distances than the Euclidean.
LINKAGES: tuple[MethodName, ...] = ("average", "complete", "single")
#: The one of them that runs when such a distance is chosen, and none of them is.
USUAL_LINKAGE: MethodName = "complete"
#: The methods whose classes are updated as rows change. The others are fitted anew.
UPDATED: tuple[MethodName, ...] = (*CENTRED, "auto")


class Tuning(Record):
    """The settings that only some methods take.

    Each is the estimator's parameter of the same name. None leaves its default.
    """

    fuzziness: Annotated[float, Field(gt=1, le=10)] | None = None
    spread: Annotated[float, Field(ge=0, le=1)] | None = None
    persistence: Annotated[float, Field(ge=0, le=1000)] | None = None
    similarity: Similarity | None = None
    consensus: Consensus | None = None
    members: Members | None = None
    n_members: Annotated[int, Field(ge=1, le=100)] | None = None
    member_k: Annotated[int, Field(ge=2, le=50)] | None = None


#: The fields of Tuning that each method reads.
TUNABLE: dict[MethodName, tuple[str, ...]] = {
    "fcm": ("fuzziness",),
    "dsom-fcm": ("spread", "fuzziness"),
    "morse": ("persistence",),
    "link-ensemble": ("similarity", "consensus", "members", "n_members", "member_k"),
}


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


class FitDetails(Record):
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
