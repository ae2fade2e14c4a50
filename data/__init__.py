"""What ships: the packs, the map outlines and the wording. No logic."""
