"""Understands typed messages: from words, through clauses and claims, to a turn of the dialogue."""
