"""The pages on which knowledge is edited, tried and published."""
