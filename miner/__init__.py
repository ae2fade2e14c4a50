"""Offline mining."""

from .cavm import CAVM
from .cmeans import CMeans
from .hierarchical import Hierarchical, WardKMeans

__all__ = ["CAVM", "CMeans", "Hierarchical", "WardKMeans"]
