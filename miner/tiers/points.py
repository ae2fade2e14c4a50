"""A project's members as points, and its settings as the clustering takes them."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
import pandas as pd

from ...knowledge.depots.method_report import Choice
from ...knowledge.depots.methods import MethodName
from ...knowledge.depots.project import among
from ...knowledge.depots.scaling import Scaling
from ..cluster.constrained.constraints import Constraints
from ..cluster.constrained.method import Method
from ..cluster.constrained.state import Classing
from .members import Plan
from .naming import magnitudes

_DEPOT_TIERS = 3, 7
_MOST_CLASSES = 12
#: A fit caps at most 2% of the rows at each end.
_MOST_CAPPED = 0.06


@dataclass(frozen=True, eq=False)
class Placed:
    """A project's members as points in the scaled space.

    `points` have extreme values capped, and are the ones clustered.
    """

    plan: Plan
    members: pd.DataFrame
    scaling: Scaling
    uncapped: np.ndarray
    points: np.ndarray

    @classmethod
    def of(cls, plan: Plan, members: pd.DataFrame, scaling: Scaling) -> "Placed":
        uncapped = scaling.encode(members)
        return cls(plan, members, scaling, uncapped, scaling.capped(uncapped))

    @property
    def settled(self) -> tuple[MethodName, Choice | None]:
        return self.plan.settings.settled(self.plan.layout.subject)

    def method(self, usual_k: int | None = None) -> Method:
        settings, rows, depots = self.plan.settings, len(self.members), self.plan.layout.subject == "depots"
        if (name := self.settled[0]) not in ("kmeans", "ward", "average", "complete", "single"):
            return Method("ward", ks=range(1, 2), seed=settings.seed, adopted=True)
        least, most = _DEPOT_TIERS if depots else (2, _MOST_CLASSES)
        if not settings.k and len(np.unique(self.points[:100], axis=0)) < least == _DEPOT_TIERS[0]:
            least = 2 if len(np.unique(self.points, axis=0)) < least else least
        most = min(most, max(least, isqrt(rows), *(len(group) + 1 for group in settings.apart)))
        ks = range(settings.k, settings.k + 1) if settings.k else range(least, most + 1)
        return Method(name, self.scaling.metric, ks, usual_k, balanced=depots, seed=settings.seed)

    def constraints(self) -> Constraints:
        """Turn the settings' ids into constraints on rows.

        A row that has left the project constrains nothing.
        """
        settings, ids = self.plan.settings, self.members["id"]
        named = [id_ for group in (*settings.together, *settings.apart) for id_ in group]
        places = {ids.iloc[row]: int(row) for row in (np.flatnonzero(among(ids, named)) if named else ())}
        together, apart = (
            [rows for group in groups if len(rows := [places[id_] for id_ in group if id_ in places]) > 1]
            for groups in (settings.together, settings.apart)
        )
        return Constraints(together, apart, settings.least_size)

    def sizes(self, found: Classing) -> np.ndarray:
        axes = [axis.id for axis in self.scaling.axes]
        size_axis = axes.index(self.plan.size) if self.plan.size in axes else None
        return magnitudes(self.points[:, : len(axes)], size_axis, found.labels)

    @property
    def outgrown(self) -> bool:
        """Whether the scaling no longer suits: many rows are capped, or an indicator has begun to vary."""
        capped = np.bincount(
            np.flatnonzero(self.uncapped != self.points) % max(1, self.points.shape[1]), minlength=1
        )
        left_out = self.plan.indicators.keys() - self.scaling.weights.keys()
        return capped.max() > 2 + _MOST_CAPPED * len(self.members) or any(
            self.members[id_].nunique() > 1 for id_ in left_out
        )

    def sinks_the_largest(self, found: Classing) -> bool:
        """Whether the largest depot is in the bottom tier, under weights and constraints that we chose."""
        plan, settings = self.plan, self.plan.settings
        chosen = settings.together or settings.apart or any(each.weight for each in settings.indicators)
        if plan.layout.subject != "depots" or plan.size not in self.scaling.weights or chosen:
            return False
        sizes = self.sizes(found)
        return (
            len(sizes) > 1
            and found.labels[self.members[plan.size].fillna(-np.inf).argmax()] == sizes.argmin()
        )
