"""Ward's method and k-means on a scaled matrix, within a user's constraints."""
