"""Tries a pack by running it: cases, dead ends, traces, and what a change does to advice.

The checks that only read a pack are in knowledge/checker. All are listed in knowledge/checker/checks.py.
"""
