"""The grammar of typed questions about depots and their classes."""
