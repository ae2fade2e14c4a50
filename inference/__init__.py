"""Online reasoning: from a version of the knowledge and some answers to explained advice."""
