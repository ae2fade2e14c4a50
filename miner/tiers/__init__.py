"""Mines a project: tiers, profiles and class rules from a table of depots, kept up to date."""
