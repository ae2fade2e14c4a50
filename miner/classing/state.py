"""The result of a fit or an update."""

from dataclasses import dataclass, field, replace

import numpy as np
from pydantic import BaseModel, ConfigDict

from .summaries import Summaries


class MicroCluster(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: int
    count: int
    sum: list[float]
    sum_of_squares: float


class State(BaseModel):
    """What an update needs to know besides the rows. Its size does not depend on their number."""

    model_config = ConfigDict(frozen=True)

    micro_clusters: list[MicroCluster]
    radius: float  # a new row farther than this from every micro-cluster opens one of its own
    fitted_rows: int
    fitted_slack: float  # see Summaries.slack
    changes: int = 0  # since the fit
    centres: list[list[float]] | None = None  # k-means only
    merges: list[tuple[int, int]] | None = None  # of the micro-clusters; not for k-means, Ward or updates

    @property
    def summaries(self) -> Summaries:
        each = self.micro_clusters
        return Summaries(
            np.array([micro.count for micro in each], dtype=float),
            np.array([micro.sum for micro in each]),
            np.array([micro.sum_of_squares for micro in each]),
            np.array([micro.label for micro in each]),
        )

    @property
    def prototypes(self) -> np.ndarray:
        """A new row belongs to the class of the nearest of these points."""
        return self.summaries.means if self.centres is None else np.array(self.centres)

    @property
    def prototype_labels(self) -> np.ndarray:
        return self.summaries.classes if self.centres is None else np.arange(len(self.centres))


def micro_clusters(summaries: Summaries) -> list[MicroCluster]:
    """Return summaries in the form that is stored."""
    columns = summaries.classes, summaries.counts, summaries.sums, summaries.squares
    return [
        MicroCluster(label=label, count=count, sum=total, sum_of_squares=squares)
        for label, count, total, squares in zip(*(column.tolist() for column in columns), strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Classing:
    labels: np.ndarray  # each row's class, from 0; no class is empty
    micro: np.ndarray  # each row's micro-cluster
    state: State
    scores: dict[int, float] = field(default_factory=dict)  # the silhouette of each k that the fit tried

    @property
    def prototypes(self) -> np.ndarray:
        return self.state.prototypes

    @property
    def prototype_labels(self) -> np.ndarray:
        return self.state.prototype_labels

    def renumbered(self, new_of_old: np.ndarray) -> "Classing":
        """Return the same classes under other numbers."""
        new_of_old, summaries, centres = np.asarray(new_of_old), self.state.summaries, self.state.centres
        changed = {
            "micro_clusters": micro_clusters(replace(summaries, classes=new_of_old[summaries.classes])),
            "centres": centres and [centres[old] for old in np.argsort(new_of_old)],
        }
        return replace(self, labels=new_of_old[self.labels], state=self.state.model_copy(update=changed))
