"""The automatic choice of a method and of the number of clusters."""

from .choosing import AutoCluster

__all__ = ["AutoCluster"]
