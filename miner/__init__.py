"""Offline mining."""

from .cavm import CAVM
from .cmeans import CMeans

__all__ = ["CAVM", "CMeans"]
