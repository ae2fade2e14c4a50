"""A pack: the shape of its files, loading them, and reading answers to its questions."""
