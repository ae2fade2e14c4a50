"""Mines a pack's variety table for groups, similar varieties and rules."""

from .findings import Findings, mine, reads_of

__all__ = ["Findings", "mine", "reads_of"]
