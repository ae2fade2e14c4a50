"""Put the rows of a scaled matrix into classes, and keep the classes up to date as rows change."""

from .clarity import Clarity, clarity
from .constraints import Constraints, Impossible
from .fitting import fit
from .method import Method
from .outliers import outliers
from .stability import stability
from .state import Classing, State
from .tree import Tree, merge_tree
from .updating import Drift, update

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
