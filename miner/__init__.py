"""Offline mining. The clustering methods are scikit-learn estimators."""

from .auto import AutoCluster
from .cavm import CAVM
from .cmeans import CMeans
from .dsom import DSOMFCM
from .ensemble import LinkEnsemble
from .fcm import FuzzyCMeans
from .hierarchical import Hierarchical, WardKMeans
from .morse import Morse
from .spectral import GAISC, ISCCLARANS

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
