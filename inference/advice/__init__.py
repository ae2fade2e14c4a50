"""A consultation and its results: the next question, the shortlist and the reasons."""
