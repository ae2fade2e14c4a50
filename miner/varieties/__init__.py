"""Mines a pack's variety table for groups, similar varieties and rules."""

from .findings import MINED_FOLDER, Findings, mine

__all__ = ["MINED_FOLDER", "Findings", "mine"]
