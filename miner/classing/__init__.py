"""Classes from a matrix of scaled rows."""
