"""Tries a pack by running it: cases, dead ends, traces, and what a change does to advice."""
