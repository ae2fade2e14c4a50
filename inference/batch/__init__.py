"""Advises on a whole sheet of fields at once."""
