"""Groups of any shape among points in a few dimensions: the candidate that cuts the fewest links wins."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import Choice
from ._embedding import Embedding
from ._geometry import rounding_step
from ._kmeans import kmeans
from ._landscape import Landscape
from ._mixture import Mixture, Rows
from ._neighbours import SCALE_NEIGHBOUR, Neighbours, cuts
from ._parallel import each
from ._sampling import Sample
from .constrained.fitting import Fit
from .constrained.method import Method

#: Each graph's number of neighbours, and the one of them that sets the scale: near, wide and sharp.
GRAPHS = (7, 7), (15, 7), (10, 3)
#: Where groups overlap, a border that follows chance gaps cuts fewer links than the best one.
MIXTURE_ALLOWANCE = 0.7
SHORTLIST = 8
#: Floors under the three ratios that are evidence for a k, and the most that each ratio's logarithm counts.
LEAST_EIGENVALUE, LEAST_CUT, LEAST_PERSISTENCE = 2e-5, 1e-3, 0.2
MOST_EVIDENCE = 3
#: Of two clear groupings, the finer is wanted.
DETAIL = 0.3
#: Borders lie in valleys if they cut next to nothing, or pass the sparser rows of their clusters.
CLEAN_CUT, VALLEY_RANK = 0.005, 0.45


@dataclass(frozen=True, eq=False)
class Shaped:
    choice: Choice
    labels: np.ndarray
    least_cuts: np.ndarray  # among all the candidates, in the wide and the sharp graph


class Shapes:
    def __init__(self, sample: Sample, neighbours: Neighbours, most: int, seed: int) -> None:
        self.X, self.seed = sample.X / np.sqrt(sample.X.var(axis=0).mean()), seed
        self.graphs = [neighbours.affinities(count, at, sample.counts) for count, at in GRAPHS]
        self.embeddings = [Embedding.of(graph, most + 1) for graph in self.graphs]
        self.landscape = Landscape.of_rows(neighbours, self.X.shape[1], sample.counts)
        self.rounds = Fit(self.X, Method("kmeans", ks=range(1, most + 1), seed=seed))

    def best(self, k: int) -> Shaped:
        rows = Rows(self.X, self.X[:, :0])
        round_groups = self.rounds.draft(min(k, self.rounds.ks[-1]))
        candidates: list[tuple[Choice, np.ndarray]] = [
            ("mixture", Mixture.fit(rows, round_groups, 1e-4, 40).labels(rows)),
            ("morse", self.landscape.labels(k)),
        ]
        for embedding in self.embeddings:
            candidates.append(("spectral", kmeans(embedding.rows(k), k, self.seed, 2)[0]))
        candidates = [one for one in candidates if one[1].max() + 1 == k]
        cut = np.array([[cuts(graph, labels).sum() for graph in self.graphs] for _, labels in candidates])
        allowances = [MIXTURE_ALLOWANCE if choice == "mixture" else 1 for choice, _ in candidates]
        winner = (cut[:, :2].sum(axis=1) * allowances).round(9).argmin()
        choice, labels = candidates[int(winner)]
        return Shaped(choice, labels, cut[:, 1:].min(axis=0))

    def hint(self, k: int) -> float:
        """Return the evidence for k that needs no clustering: gaps in the spectra and among the peaks."""
        gap = min(max(one.gap(k, LEAST_EIGENVALUE) for one in self.embeddings[1:]), MOST_EVIDENCE)
        last, following = np.pad(self.landscape.persistences, (0, k + 1))[k - 1 : k + 1].clip(
            0, MOST_EVIDENCE
        )
        peaks = np.log((last + LEAST_PERSISTENCE) / (following + LEAST_PERSISTENCE))
        return float(gap + peaks + DETAIL * np.log(k))

    def parted_by_valleys(self, labels: np.ndarray) -> bool:
        """Tell whether the clusters are divided by gaps in the density.

        A least cut can also run through the thick of one cloud, where a mixture draws a better border.
        """
        if cuts(self.graphs[1], labels).mean() <= CLEAN_CUT:
            return True
        links, ranks = (
            self.graphs[1].tocoo(),
            pd.Series(self.landscape.density).groupby(labels).rank(pct=True),
        )
        crossing = links.data * (labels[links.row] != labels[links.col])
        return bool(np.average(ranks.to_numpy()[links.row], weights=crossing) <= VALLEY_RANK)


def leaves_sheets(X: np.ndarray, neighbours: Neighbours) -> bool:
    """Whether a column is rounded so coarsely that rows find their neighbours only among their own value."""
    reach = np.median(neighbours.distances[:, :SCALE_NEIGHBOUR][:, -1])
    return max(map(rounding_step, X.T)) > float(reach) * (1 + 1e-6)


def find_shapes(shapes: Shapes, ks: range) -> tuple[Shaped, dict[int, float]]:
    """Return the best partition, and the evidence for each k that came into question.

    To the hint it adds how much more one further cluster would cut than each of the k does.
    """
    hints = {k: shapes.hint(k) for k in ks}
    shortlist = sorted(sorted(ks, key=lambda k: -round(hints[k], 9))[:SHORTLIST])
    tried = sorted({*shortlist, *(k + 1 for k in shortlist)})
    found = dict(zip(tried, each(Shapes.best, shapes, tried), strict=True))
    evidence = {}
    for k in shortlist:
        cut, further = found[k].least_cuts, np.maximum(found[k + 1].least_cuts - found[k].least_cuts, 0)
        jumps = np.log((further + LEAST_CUT) / (cut / k + LEAST_CUT))
        evidence[k] = hints[k] + float(np.minimum(jumps, MOST_EVIDENCE).mean())
    return found[max(evidence, key=lambda k: round(evidence[k], 9))], evidence
