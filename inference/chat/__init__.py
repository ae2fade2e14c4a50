"""Typed messages: what both chats share, and a grammar for each in `field/` and `depot/`."""
