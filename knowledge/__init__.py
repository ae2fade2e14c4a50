"""What is known: the rule language, the tables and the store of versions."""
