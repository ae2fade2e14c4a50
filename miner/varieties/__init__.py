"""Mines a pack's variety table for groups, similar varieties and rules."""

from .findings import Findings, mine

__all__ = ["Findings", "mine"]
