"""The checker: finds errors and warnings in a pack before it is published.

checks.py lists every check, and says how to add one.
"""
