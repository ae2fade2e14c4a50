"""Put the rows of a scaled matrix into classes, and keep the classes up to date as rows change."""

from ..knowledge.depots.results import Clarity
from .cluster.constrained.constraints import Constraints, Impossible
from .cluster.constrained.fitting import fit
from .cluster.constrained.method import Method
from .cluster.constrained.micro_clusters import Classing, State, Tree, merge_tree
from .tiers.judging import clarity, outliers, stability
from .tiers.updating import Drift, update

__all__ = [
    "Clarity",
    "Classing",
    "Constraints",
    "Drift",
    "Impossible",
    "Method",
    "State",
    "Tree",
    "clarity",
    "fit",
    "merge_tree",
    "outliers",
    "stability",
    "update",
]
