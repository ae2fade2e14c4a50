"""Runs the rules: experta chains over the field, and numpy screens the catalogue."""
