"""The usual tools, as their users run them, and the labelled tables that the benchmarks share."""

import warnings

import numpy as np
import pandas as pd
from sklearn.cluster import DBSCAN, HDBSCAN, AgglomerativeClustering, KMeans, SpectralClustering
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def labelled_files(folder):
    """The CSV files under the folder that have a `label` column. A file's family is the folder it is in."""
    return [path for path in sorted(folder.rglob("*.csv")) if "label" in pd.read_csv(path, nrows=0)]


def shuffled(path, seed):
    """A file's table and its answers."""
    table = pd.read_csv(path).dropna(subset="label").sample(frac=1, random_state=seed, ignore_index=True)
    return table, table.pop("label")


def one_hot(table):
    """Standardised numbers and one-hot categories, with the median or the commonest value for a blank."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    texts = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(sparse_output=False))
    encoder = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (texts, make_column_selector(dtype_exclude="number")),
    )
    return encoder.fit_transform(table)


def kmeans(table, k, seed):
    return KMeans(k, n_init=10, random_state=seed).fit_predict(one_hot(table))


def kmeans_by_silhouette(table, k, seed):
    X, most = one_hot(table), min(35, int(len(table) ** 0.5))
    sweep = [KMeans(each, n_init=3, random_state=seed).fit_predict(X) for each in range(2, most + 1)]
    return max(sweep, key=lambda labels: silhouette_score(X, labels, sample_size=1500, random_state=seed))


def prototypes_input(table):
    numbers, texts = table.select_dtypes("number"), table.select_dtypes(exclude="number")
    numbers = one_hot(numbers) if numbers.size else np.empty((len(table), 0))
    codes = np.column_stack([pd.factorize(texts[name].fillna("blank"))[0] for name in texts])
    return np.hstack([numbers, codes]), list(range(numbers.shape[1], table.shape[1]))


def kprototypes(table, k, seed):
    """kmodes with its defaults: k-modes if there are no numbers, and k-means if there is nothing else."""
    from kmodes.kmodes import KModes
    from kmodes.kprototypes import KPrototypes

    if not table.select_dtypes(exclude="number").size:
        return kmeans(table, k, seed)
    X, categorical = prototypes_input(table)
    if len(categorical) == X.shape[1]:
        return KModes(k, random_state=seed).fit_predict(X)
    return KPrototypes(k, random_state=seed).fit_predict(X, categorical=categorical)


def genie(table, k, seed):
    from genieclust import Genie

    return Genie(n_clusters=k).fit_predict(one_hot(table))


def spectral(table, k, seed):
    model = SpectralClustering(k, affinity="nearest_neighbors", random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # that the graph is not connected
        return model.fit_predict(one_hot(table))


def dbscan(table, k, seed):
    """With eps at the knee of the sorted distances to the fourth neighbour. Noise counts as one cluster."""
    X = one_hot(table)
    reach = np.sort(NearestNeighbors(n_neighbors=4).fit(X).kneighbors()[0][:, -1])
    knee = np.argmax(np.linspace(reach[0], reach[-1], len(reach)) - reach)
    return DBSCAN(max(reach[knee], 1e-9)).fit_predict(X)


WITH_K = {
    "KMeans": kmeans,
    "Ward": lambda table, k, seed: AgglomerativeClustering(k).fit_predict(one_hot(table)),
    "Spectral": spectral,
    "Mixture": lambda table, k, seed: GaussianMixture(k, n_init=5, random_state=seed).fit_predict(
        one_hot(table)
    ),
    "Genie": genie,
    "KPrototypes": kprototypes,
}
WITHOUT_K = {
    "KMeans+silhouette": kmeans_by_silhouette,
    "HDBSCAN": lambda table, k, seed: HDBSCAN(copy=True).fit_predict(one_hot(table)),
    "DBSCAN": dbscan,
}
