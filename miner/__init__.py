"""Offline mining."""
