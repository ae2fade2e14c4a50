"""Answers questions about a clustering project's classes."""
