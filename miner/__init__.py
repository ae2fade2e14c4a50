"""Offline mining. The clustering methods are scikit-learn estimators."""

from .cluster.auto import AutoCluster
from .cluster.cavm import CAVM
from .cluster.cmeans import CMeans
from .cluster.dsom import DSOMFCM
from .cluster.ensemble import LinkEnsemble
from .cluster.fcm import FuzzyCMeans
from .cluster.hierarchical import Hierarchical, WardKMeans
from .cluster.morse import Morse
from .cluster.spectral import GAISC, ISCCLARANS

__all__ = [
    "CAVM",
    "DSOMFCM",
    "GAISC",
    "ISCCLARANS",
    "AutoCluster",
    "CMeans",
    "FuzzyCMeans",
    "Hierarchical",
    "LinkEnsemble",
    "Morse",
    "WardKMeans",
]
