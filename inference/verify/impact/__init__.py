"""What a change to a pack does to advice. `preview.compare` is the way in."""
