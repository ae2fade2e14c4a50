"""Changing one rule, question or row of a pack, and leaving the rest of its files as they are."""
