"""The clustering methods that a project can choose, and the settings that only some of them take."""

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
