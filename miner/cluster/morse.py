"""Density clustering after discrete Morse theory."""

from dataclasses import KW_ONLY

import numpy as np
import pandas as pd

from ._estimator import clusterer
from ._landscape import BANDWIDTH_NEIGHBOURS, Landscape
from ._neighbours import Neighbours
from ._partitions import numbers_to_try, resize
from ._points import Points
from ._sampling import Sample, SampleClusterer
from ._space import Space

#: The bandwidth is a fixed number of neighbours, so more rows would only add false peaks.
MAX_ROWS = 5000


@clusterer
class Morse(SampleClusterer):
    """Clusters as the hills of a density, merged level by level.

    After the abstract of a thesis on clustering by computational intelligence. It gives the steps: estimate
    a kernel density; let a discrete gradient field give a basin to each maximum; merge basins by cancelling
    critical cells; and let a parameter set how many are left. The rest is our own:

    - The density's bandwidth adapts to each row's ten nearest neighbours, and the complex is the graph of
      the seven nearest. Each row climbs along its steepest edge.
    - A peak's persistence is its height above the saddle that joins it to a higher one, in the logarithm of
      the density. Cancelling it attaches its basin to the one across that saddle.
    - If cancelling cannot give k clusters, they are merged or split as for `CMeans`, with a warning.

    It is strong on shapes in a few dimensions when k is given, and often finds one cluster in a wide table.
    Above 5,000 distinct rows it clusters a sample, as `ISCCLARANS` does.

    Parameters
    ----------
    persistence : float, default=0.5
        Without `n_clusters`, peaks no more persistent than this are cancelled. At most min(35, sqrt(n)) stay.

    Attributes
    ----------
    peaks_ : DataFrame
        The `height` and `persistence` of each peak, and whether it was `kept`; the most persistent first.
        The highest peak of each piece of the graph has an infinite persistence.

    Examples
    --------
    >>> Morse().fit([[x] for start in (0, 20, 50) for x in range(start, start + 8)]).n_clusters_
    3
    """

    _: KW_ONLY
    persistence: float = 0.5

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        sample = Sample.of(points, seed, self.n_clusters, MAX_ROWS)
        if len(sample) == 1:
            self.peaks_ = pd.DataFrame({"height": [0.0], "persistence": np.inf, "kept": True})
            return self._extend(sample, np.zeros(1, dtype=np.intp), points)
        neighbours = Neighbours.of(sample.X, BANDWIDTH_NEIGHBOURS)
        landscape = Landscape.of_rows(neighbours, points.n_dimensions, sample.counts)
        lasting = int(np.sum(landscape.persistences > self.persistence))
        k = self.n_clusters or min(lasting, numbers_to_try(points, None)[-1])
        labels = landscape.labels(k)
        if labels.max() + 1 != k:
            self.notes_.append("resized")
        elif not self.n_clusters and k < lasting:
            self.notes_.append("capped")
        kept = np.arange(len(landscape.peaks)) < k
        self.peaks_ = pd.DataFrame(
            {
                "height": landscape.density[landscape.peaks],
                "persistence": landscape.persistences,
                "kept": kept,
            }
        )
        return self._extend(sample, resize(sample.points, labels, k), points)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        self._check_number("persistence", pd.Interval(0, np.inf, "left"))
