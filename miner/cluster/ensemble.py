"""The link-based cluster ensemble: its base clusterings, their similarity, and the consensus."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, sqrt
from typing import get_args

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import eigh
from sklearn.preprocessing import normalize

from ...knowledge.depots.methods import Consensus, Members, Similarity
from . import _fuzzy
from ._estimator import clusterer
from ._geometry import means, nearest, spread
from ._kmeans import kmeans
from ._medoids import pam
from ._parallel import each
from ._partitions import MAX_SWEPT_CLUSTERS, Silhouette, first_least, numbers_to_try, renumber, resize
from ._points import Points
from ._sampling import SampleClusterer
from ._space import Space
from .constrained.fitting import Fit
from .constrained.method import Method, Name

LEAST_EIGENVALUE = 1e-12


class Links:
    """An ensemble, given as a column of labels for each member. They count from 0, and -1 is a blank.

    The refined matrix has a row for each row and a column for each cluster. It is only made for some rows at
    a time, as the sparse matrix of their labels times a `basis` with a row for each label. There a blank
    counts as the mean of its member's other rows.
    """

    def __init__(self, labels: np.ndarray, similarity: Similarity, decay: float) -> None:
        self.n_rows, m = labels.shape
        self.edges = np.concatenate([[0], np.cumsum(labels.max(axis=0) + 1)])
        p = self.edges[-1]
        codes = np.where(labels >= 0, labels + self.edges[:-1], p + np.arange(m)).ravel()
        cells = np.ones(len(codes)), codes, np.arange(self.n_rows + 1) * m
        self.members = sparse.csr_array(cells, (self.n_rows, p + m))
        shared = (self.members.T @ self.members).toarray()[:p, :p]
        sizes = shared.diagonal()
        self.weights = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
        np.fill_diagonal(self.weights, 0)
        self.scores = self._scores(similarity)
        similarities = decay * self.scores / (self.scores.max() or 1) + np.eye(p)
        usual = np.add.reduceat(sizes[:, None] * similarities, self.edges[:-1])
        self.basis = np.vstack([similarities, usual / np.add.reduceat(sizes, self.edges[:-1])[:, None]])

    def _scores(self, similarity: Similarity) -> np.ndarray:
        """Score each pair of clusters of one member by the neighbours that they have in common."""
        totals = self.weights.sum(axis=0)
        rarity = np.ones(len(totals)) if similarity == "wct" else 1 / np.where(totals > 0, totals, 1)
        links = (self.weights > 0).astype(float) if similarity == "wtq" else self.weights
        scores = np.zeros_like(self.weights)
        for first, end in pairwise(self.edges):
            for cluster in range(first, end):
                scores[cluster, first:end] = np.minimum(links[cluster], links[first:end]) @ rarity
        np.fill_diagonal(scores, 0)
        return scores

    def refined(self, rows: np.ndarray) -> np.ndarray:
        return self.members[rows] @ self.basis

    def nearest(self, centres: np.ndarray) -> np.ndarray:
        """Return the index of the centre that is nearest to each row of the refined matrix."""
        scores = self.members @ (self.basis @ (-2 * centres.T)) + (centres**2).sum(axis=1)
        return scores.round(9).argmin(axis=1)

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """The squared singular values of the normalised refined matrix, falling, and the map from a row's
        memberships to its singular vectors, short of a factor for the whole row."""
        row_sums = self.members @ self.basis.sum(axis=1)
        column_sums = self.members.sum(axis=0) @ self.basis
        scaled = self.basis / np.sqrt(column_sums)
        weighted = sparse.diags_array(1 / row_sums) @ self.members
        values, vectors = eigh(scaled.T @ (self.members.T @ weighted).toarray() @ scaled)
        values, vectors = values[::-1], vectors[:, ::-1]
        # A vector without an eigenvalue holds only rounding errors.
        usable = values > LEAST_EIGENVALUE
        return np.maximum(values, 0), scaled @ vectors[:, usable] / np.sqrt(values[usable])

    @property
    def singular_values(self) -> np.ndarray:
        return np.sqrt(self._spectrum[0])

    def embedded(self, k: int) -> np.ndarray:
        """Return the rows in the first k singular vectors of the bipartite graph, each at unit length."""
        return np.asarray(normalize(self.members @ self._spectrum[1][:, :k]))


ROUNDS = 20
MAX_MEMBER_CLUSTERS = 50
#: The share of the columns in a subspace, and of the rows in a subsample.
SHARE = 0.8
ALGORITHMS: tuple[Name | None, ...] = "kmeans", "ward", "average", "complete", None  # None is fuzzy c-means
MIXED_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Recipe:
    X: np.ndarray
    kind: Members
    member_k: int | None
    k: int  # of the consensus, as far as it is known
    seed: int


def member(recipe: Recipe, number: int) -> np.ndarray:
    """Return one member's label for every row. Those that it was not fitted on take the nearest centre."""
    X, random = recipe.X, np.random.default_rng([recipe.seed, number])
    (n, d), seed = X.shape, int(random.integers(2**31))
    most = max(min(ceil(sqrt(n)), MAX_MEMBER_CLUSTERS), recipe.k + 1)
    k, rows = recipe.member_k or int(random.integers(2, most + 1)), np.arange(n)
    algorithm = ALGORITHMS[number % len(ALGORITHMS)] if recipe.kind == "mixed" else "kmeans"
    if recipe.kind == "subspaces":
        X = X[:, np.sort(random.choice(d, max(1, int(SHARE * d)), replace=False))]
    if recipe.kind == "subsamples":
        rows = np.sort(random.choice(n, ceil(SHARE * n), replace=False))
    if algorithm != "kmeans":
        rows = spread(n, MIXED_ROWS, seed)
    fitted = X if len(rows) == n else X[rows]
    k = min(k, len(rows))
    if algorithm == "kmeans":
        centres = kmeans(fitted, k, seed, 1, ROUNDS)[1]
    elif algorithm:
        fit = Fit(fitted, Method(algorithm, ks=range(1, k + 1)))
        labels = fit.draft(fit.ks[-1])
        if len(rows) == n:
            return renumber(labels).astype(np.int16)
        centres = means(fitted, labels)
    else:
        centres = _fuzzy.refine(fitted, _fuzzy.start(fitted, k, seed), _fuzzy.usual_fuzziness(d))[0]
    return renumber(nearest(X, centres)).astype(np.int16)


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
