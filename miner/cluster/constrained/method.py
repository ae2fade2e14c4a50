"""How the classes are to be found."""

from dataclasses import dataclass
from typing import Literal

Linkage = Literal["ward", "average", "complete", "single"]
Name = Literal["kmeans"] | Linkage
Metric = Literal["euclidean", "cityblock"]


@dataclass(frozen=True)
class Method:
    name: Name
    metric: Metric = "euclidean"
    ks: range = range(2, 13)  # the numbers of classes to choose from
    usual_k: int | None = None  # kept unless another number scores clearly better
    balanced: bool = False  # prefer few classes, of which none is nearly empty or has nearly all rows
    seed: int = 0
    adopted: bool = False  # the classes come from elsewhere, and the hierarchy only sums them up

    @property
    def least_squares(self) -> bool:
        """Whether the method seeks the least sum of squares within classes."""
        return self.name in ("kmeans", "ward")
