"""The result of a fit or an update."""

from dataclasses import dataclass, field, replace

import numpy as np
from pydantic import BaseModel, ConfigDict

from .micro_clusters import Summaries


class MicroClusters(BaseModel):
    """Summaries as they are stored, with one entry in each list for each micro-cluster."""

    model_config = ConfigDict(frozen=True)

    counts: list[int]
    sums: list[list[float]]
    squares: list[float]
    classes: list[int]

    @classmethod
    def of(cls, summaries: Summaries) -> "MicroClusters":
        return cls(**{name: values.tolist() for name, values in vars(summaries).items()})


class State(BaseModel):
    """What an update needs to know besides the rows. Its size does not depend on their number."""

    model_config = ConfigDict(frozen=True)

    micro_clusters: MicroClusters
    radius: float  # a new row farther than this from every micro-cluster opens one of its own
    fitted_rows: int
    usual_slack: float  # what Summaries.slack gave at the fit; a rise shows that a new fit would do better
    changes: int = 0  # since the fit
    centres: list[list[float]] | None = None  # k-means only
    merges: list[tuple[int, int]] | None = None  # of the micro-clusters; not for k-means, Ward or updates

    @property
    def summaries(self) -> Summaries:
        return Summaries(**{name: np.array(values) for name, values in self.micro_clusters})

    @property
    def prototypes(self) -> np.ndarray:
        """A new row belongs to the class of the nearest of these points."""
        return self.summaries.means if self.centres is None else np.array(self.centres)

    @property
    def prototype_labels(self) -> np.ndarray:
        return self.summaries.classes if self.centres is None else np.arange(len(self.centres))


@dataclass(frozen=True, eq=False)
class Classing:
    labels: np.ndarray  # each row's class, from 0; no class is empty
    micro: np.ndarray  # each row's micro-cluster
    state: State
    scores: dict[int, float] = field(default_factory=dict)  # the silhouette of each k that the fit tried
    summaries_linked: int | None = None  # how many, if the hierarchy is not of the rows themselves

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
            "micro_clusters": MicroClusters.of(replace(summaries, classes=new_of_old[summaries.classes])),
            "centres": centres and [centres[old] for old in np.argsort(new_of_old)],
        }
        return replace(self, labels=new_of_old[self.labels], state=self.state.model_copy(update=changed))
