"""The link-based cluster ensemble."""

from dataclasses import KW_ONLY
from typing import get_args

import numpy as np
import pandas as pd

from ...knowledge.depots.methods import Consensus, Members, Similarity
from ._estimator import clusterer
from ._geometry import nearest, spread
from ._kmeans import kmeans
from ._links import Links
from ._medoids import pam
from ._members import Recipe, member
from ._parallel import each
from ._partitions import MAX_SWEPT_CLUSTERS, Silhouette, first_least, numbers_to_try, renumber, resize
from ._points import Points
from ._sampling import SampleClusterer
from ._space import Space

STARTS = 5
#: The similarities between all clusters are held at once.
MAX_CLUSTERS = 5000
#: The most rows that each consensus finds its centres on.
CONSENSUS_ROWS: dict[Consensus, int] = {"spec": 20_000, "kmeans": 4000, "pam": 2000}


class TooManyLabels(ValueError):
    def __str__(self) -> str:
        return f"The members have {self.args[0]} clusters between them; the most is {MAX_CLUSTERS}."


def consensus_of(job: tuple[Links, Consensus, int], k: int) -> np.ndarray:
    """Return the rows' labels. There are fewer than k if the members tell fewer kinds of row apart."""
    links, consensus, seed = job
    rows = spread(links.n_rows, max(CONSENSUS_ROWS[consensus], k), seed)
    if consensus == "spec":
        Y = links.embedded(k)
        return nearest(Y, kmeans(Y[rows], k, seed, STARTS)[1])
    refined = links.refined(rows)
    return links.nearest(
        refined[pam(refined, k, seed)] if consensus == "pam" else kmeans(refined, k, seed, STARTS)[1]
    )


@clusterer
class LinkEnsemble(SampleClusterer):
    """A consensus of many clusterings, in which clusters that share neighbours count as partly the same.

    After a summary of the link-based cluster ensemble of Iam-On and others, with WCT as in their LinkCluE.
    Clusters are the vertices of a graph, linked by their Jaccard overlap. Two clusters of one member are
    similar by the neighbours that they share, and those similarities fill the zeros of the matrix of rows
    and clusters. The formula of CSM, the making of the members and the choice of k are our own.

    Parameters
    ----------
    n_clusters : int or None, default=None
        None chooses it by silhouette, from 2 to min(12, sqrt(n)).
    similarity : {"csm", "wct", "wtq"}, default="csm"
        Sum over the common neighbours the lesser of the two links (WCT), one over the neighbour's total
        weight (WTQ), or the product of the two (CSM).
    decay : float, default=0.9
        The similarity of the most similar pair, from 0 to 1. With 0 this is the plain binary ensemble.
    consensus : {"spec", "kmeans", "pam"}, default="spec"
        Partition the bipartite graph spectrally, or cluster the rows of the refined matrix. Their centres
        come from a sample above 20,000, 4,000 and 2,000 rows.
    members : {"kmeans", "subspaces", "subsamples", "mixed", "columns"}, default="kmeans"
        Short k-means runs on the whole table, on 80% of its columns or on 80% of its rows; k-means, three
        linkages and fuzzy c-means in turn; or your own labels, with each column of X as one member.
    n_members : int, default=20
    member_k : int or None, default=None
        The number of clusters in each member. None draws it from 2 to min(50, sqrt(n)).

    Attributes
    ----------
    member_labels_ : ndarray of shape (n_samples, n_members)
        Each member's labels, with -1 for a blank. `predict` gives the cluster of the nearest fitted row.

    Examples
    --------
    >>> labels = [["a", "s"], ["a", "t"], ["b", "s"], ["b", "t"], ["c", "t"]]
    >>> LinkEnsemble(2, members="columns").fit_predict(labels).tolist()
    [0, 0, 0, 0, 1]
    """

    _: KW_ONLY
    similarity: Similarity = "csm"
    decay: float = 0.9
    consensus: Consensus = "spec"
    members: Members = "kmeans"
    n_members: int = 20
    member_k: int | None = None

    def _learn_space(self, table: pd.DataFrame) -> Space:
        if self.members != "columns":
            return super()._learn_space(table)
        if (count := int(table.nunique().sum())) > MAX_CLUSTERS:
            raise TooManyLabels(count)
        return Space.fit(table, range(table.shape[1]), gamma=self.gamma)

    def _cluster(self, space: Space, points: Points, seed: int) -> np.ndarray:
        ks = numbers_to_try(points, self.n_clusters, MAX_SWEPT_CLUSTERS)
        self.member_labels_ = self._members(space, points, seed)
        if (count := int((self.member_labels_.max(axis=0) + 1).sum())) > MAX_CLUSTERS:
            raise TooManyLabels(count)
        k, labels = 1, np.zeros(len(points), dtype=np.intp)
        if ks[-1] > 1:
            links = Links(self.member_labels_, self.similarity, self.decay)
            found = each(consensus_of, (links, self.consensus, seed), ks)
            if len(ks) > 1:
                self.silhouettes_ = dict(zip(ks, map(Silhouette(points, seed), found), strict=True))
            best = first_least([-score for score in self.silhouettes_.values()] or [0])
            k, labels = ks[best], renumber(found[best])
            if len(points) > CONSENSUS_ROWS[self.consensus]:
                self.n_sampled_ = CONSENSUS_ROWS[self.consensus]
        if self.n_clusters and labels.max() + 1 < k:
            self.notes_.append("resized")
            labels = resize(points, labels, k)
        self._remember(points, labels, seed)
        return labels

    def _members(self, space: Space, points: Points, seed: int) -> np.ndarray:
        if not points.n_dimensions:
            return np.zeros((len(points), 1), dtype=np.int16)
        if self.members == "columns":
            return np.column_stack([space.values(points, at) for at in range(len(space.categorical))])
        recipe = Recipe(points.dense(), self.members, self.member_k, self.n_clusters or 2, seed)
        return np.column_stack(each(member, recipe, range(self.n_members)))

    def _describe(self, points: Points, places: np.ndarray, old_numbers: np.ndarray) -> None:
        super()._describe(points, places, old_numbers)
        self.member_labels_ = self.member_labels_[places]

    def _check_parameters(self) -> None:
        super()._check_parameters()
        for name, choices in (("similarity", Similarity), ("consensus", Consensus), ("members", Members)):
            self._check_choice(name, get_args(choices))
        self._check_number("decay", pd.Interval(0, 1, "both"))
        self._check_count("n_members")
        self._check_count("member_k", optional=True)
