"""Clustering projects: their settings, their results, and where the store keeps them."""
